#include "target/packed/windows.h"

#include "target/ir/access_metadata.h"

enum { MAX_FAMILIES = 16 }; // that a load is compared with, so that the time stays linear

static void add_window(Windows *windows, Window window)
{
    pointer_index_set(&windows->numbers, window.load, windows->all.count);
    ARRAY_PUSH(&windows->all, window);
}

void windows_note(Windows *windows, LLVMValueRef instruction)
{
    if (shim_has_side_effects(instruction) && !ir_is_hint(instruction))
        windows->stores_below = windows->all.count;
    if (!ir_is(instruction, LLVMLoad) || !is_simple_access(instruction) ||
        element_bits(instruction) < (ir_is_vector(LLVMTypeOf(instruction)) ? WORD_BITS : BYTE_BITS))
        return;
    Window window = {instruction, windows->all.count, 0, element_bytes(instruction), false};
    LLVMValueRef address = LLVMGetOperand(instruction, 0);
    for (int i = windows->all.count - 1, tried = 0;
         i >= windows->stores_below && tried < MAX_FAMILIES; i--) {
        LLVMValueRef first = windows->all.items[i].load;
        int64_t offset;
        if (windows->all.items[i].family != i ||
            element_count(first) != element_count(instruction) ||
            LLVMTypeOf(LLVMGetOperand(first, 0)) != LLVMTypeOf(address))
            continue;
        tried++;
        if (shim_constant_difference(windows->analyses, address, LLVMGetOperand(first, 0),
                                     &offset)) {
            window.family = i;
            window.offset = offset;
            break;
        }
    }
    add_window(windows, window);
}

void windows_free(Windows *windows)
{
    ARRAY_FREE(&windows->all);
    pointer_index_free(&windows->numbers);
}

bool windows_locate(const Windows *windows, Field field, int *family, int64_t *offset)
{
    const bool extends = ir_is(field.word, LLVMZExt) || ir_is(field.word, LLVMSExt);
    const int number =
        pointer_index_get(&windows->numbers, extends ? LLVMGetOperand(field.word, 0) : field.word);
    if (number < 0 || field.offset + field.bytes > windows->all.items[number].bytes)
        return false;
    *family = windows->all.items[number].family;
    *offset = windows->all.items[number].offset + field.offset;
    return true;
}

// A load of the family that has the byte, and that is a word starting there if `is_word`.
static Window *window_at(const Windows *windows, int family, int64_t offset, bool is_word)
{
    for (Window *window = windows->all.items + family;
         window < windows->all.items + windows->all.count; window++)
        if (window->family == family &&
            (is_word ? window->offset == offset && window->bytes == WORD_BYTES
                     : window->offset <= offset && offset < window->offset + window->bytes))
            return window;
    return NULL;
}

// NULL unless scalar loads cover the word.
static Window *merge_loads(Windows *windows, const WordBuilder *words, int family, int64_t start)
{
    const Window *parts[WORD_BYTES];
    bool shares_facts = true;
    for (int i = 0; i < WORD_BYTES; i++) {
        parts[i] = window_at(windows, family, start + i, false);
        if (!parts[i] || ir_is_vector(LLVMTypeOf(parts[i]->load)))
            return NULL;
        shares_facts &= same_access_metadata(parts[0]->load, parts[i]->load);
    }
    LLVMBuilderRef builder = ir_builder_before(parts[0]->load);
    LLVMValueRef address = LLVMGetOperand(parts[0]->load, 0);
    if (start != parts[0]->offset)
        address =
            ir_build_byte_offset(builder, address, words_constant(words, start - parts[0]->offset));
    LLVMValueRef word =
        LLVMBuildLoad2(builder, ir_builder_int_type(builder, WORD_BITS), address, "");
    LLVMDisposeBuilder(builder);
    LLVMSetAlignment(word, 1);
    if (shares_facts)
        copy_access_metadata(parts[0]->load, word);
    add_window(windows, (Window){word, family, start, WORD_BYTES, false});
    return &windows->all.items[windows->all.count - 1];
}

bool windows_unite(Windows *windows, const WordBuilder *words, Field *fields, int count)
{
    bool is_one_word = true, is_one_family = true;
    int families[WORD_BYTES] = {0};
    int64_t offsets[WORD_BYTES] = {0};
    int64_t low = INT64_MAX, end = INT64_MIN;
    for (int i = 0; i < count; i++) {
        is_one_word &= fields[i].word == fields[0].word;
        is_one_family &= windows_locate(windows, fields[i], &families[i], &offsets[i]) &&
                         families[i] == families[0];
        low = MIN(low, offsets[i]);
        end = MAX(end, offsets[i] + fields[i].bytes);
    }
    if (is_one_word || !is_one_family)
        return is_one_word;
    // A word that others have taken may spare a load.
    Window *best = NULL;
    for (int64_t start = low; start >= end - WORD_BYTES; start -= fields[0].bytes) {
        Window *window = window_at(windows, families[0], start, true);
        if (window && (!best || (window->is_chosen && !best->is_chosen)))
            best = window;
    }
    for (int64_t start = low; start >= end - WORD_BYTES && !best; start -= fields[0].bytes)
        best = merge_loads(windows, words, families[0], start);
    if (!best)
        return false;
    best->is_chosen = true;
    for (int i = 0; i < count; i++) {
        fields[i].word = best->load;
        fields[i].offset = (int)(offsets[i] - best->offset);
    }
    return true;
}
