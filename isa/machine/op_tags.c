// A word's text is `L` if it is in a library; its part and copy, if it has them; and then for each
// slot up to the last that is tagged, its purpose and perhaps its stage.
#include "isa/machine/op_tags.h"

#include <glib.h>
#include <string.h>

enum { DECIMAL = 10, MAX_DIGITS = 6, LIBRARY_LETTER = 'L' };

static const char part_letters[LOOP_PARTS + 1] = "NPKE";
static const char purpose_letters[PURPOSES + 1] = "wsmdco";

const char *loop_part_name(LoopPart part)
{
    static const char *const names[LOOP_PARTS] = {"", "prologue", "kernel", "epilogue"};
    return names[part];
}

static void append_letter(TagText *text, char letter)
{
    g_strlcat(text->text, (const char[]){letter, '\0'}, sizeof text->text);
}

static void append_number(TagText *text, int number)
{
    const size_t length = strlen(text->text);
    g_snprintf(text->text + length, sizeof text->text - length, "%d", number);
}

TagText word_tags_encode(const WordTags *tags)
{
    TagText text = {""};
    if (tags->in_library)
        append_letter(&text, LIBRARY_LETTER);
    if (tags->part != LOOP_PART_NONE)
        append_letter(&text, part_letters[tags->part]);
    if (tags->part == LOOP_PART_KERNEL)
        append_number(&text, tags->copy);
    const SlotTag *end = tags->slots + MAX_SLOTS;
    while (end > tags->slots && end[-1].purpose == PURPOSE_WORK && !end[-1].has_stage)
        end--;
    for (const SlotTag *slot = tags->slots; slot < end; slot++) {
        append_letter(&text, purpose_letters[slot->purpose]);
        if (slot->has_stage)
            append_number(&text, slot->stage);
    }
    append_letter(&text, ' ');
    return text;
}

// Steps over the letter if it is one of `letters`, and gives its place there; else -1.
static int read_letter(const char **text, const char *letters)
{
    const char *found = **text ? strchr(letters, **text) : NULL;
    *text += found != NULL;
    return found ? (int)(found - letters) : -1;
}

static bool read_number(const char **text, int *number)
{
    int digits = 0;
    for (; digits < MAX_DIGITS && g_ascii_isdigit(**text); digits++)
        *number = *number * DECIMAL + g_ascii_digit_value(*(*text)++);
    return digits > 0;
}

const char *word_tags_decode(const char *text, WordTags *tags)
{
    *tags = (WordTags){.in_library = *text == LIBRARY_LETTER};
    text += tags->in_library;
    const int part = read_letter(&text, part_letters);
    tags->part = part < 0 ? LOOP_PART_NONE : (LoopPart)part;
    read_number(&text, &tags->copy);
    for (SlotTag *slot = tags->slots; slot < tags->slots + MAX_SLOTS; slot++) {
        const int purpose = read_letter(&text, purpose_letters);
        if (purpose < 0)
            break;
        slot->purpose = (OpPurpose)purpose;
        slot->has_stage = read_number(&text, &slot->stage);
    }
    return *text == ' ' ? text + 1 : NULL;
}

TagText word_tags_describe(const WordTags *tags, const Machine *machine)
{
    TagText text = {""};
    g_strlcpy(text.text, loop_part_name(tags->part), sizeof text.text);
    if (tags->part == LOOP_PART_KERNEL) {
        append_letter(&text, ' ');
        append_number(&text, tags->copy);
    }
    bool has_stages = false;
    for (int slot = 0; slot < machine->slots; slot++)
        has_stages |= tags->slots[slot].has_stage;
    if (!has_stages)
        return text;
    g_strlcat(text.text, machine->slots == 1 ? ", stage" : ", stages", sizeof text.text);
    for (int slot = 0; slot < machine->slots; slot++) {
        append_letter(&text, ' ');
        if (tags->slots[slot].has_stage)
            append_number(&text, tags->slots[slot].stage);
        else
            append_letter(&text, '-');
    }
    return text;
}
