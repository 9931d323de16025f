#include "target/packed/columns.h"

typedef struct Element {
    Field field; // with no word if the element is undefined
    int lane;
} Element;

int run_within(const Packer *packer, LLVMValueRef vector, int most)
{
    while (column_count(packer, vector) % most != 0)
        most /= 2;
    return most;
}

Columns *columns_define(const Packer *packer, LLVMValueRef member, int run, int count)
{
    Columns *columns = g_malloc0(sizeof *columns + count * sizeof(Field));
    columns->run = run;
    columns->count = count;
    g_hash_table_insert(packer->values, member, columns);
    return columns;
}

const Columns *columns_find(const Packer *packer, LLVMValueRef value)
{
    return g_hash_table_lookup(packer->values, value);
}

// A field that holds all of a value from outside the web.
static Field outside_field(Packer *packer, LLVMValueRef value, LLVMValueRef part)
{
    if (element_bits(value) == 1)
        return (Field){words_extend(&packer->words, part, true), 0, WORD_BYTES, true};
    const int if_signed = interval_bytes(range_of(packer->ranges, value, true), true);
    const int if_unsigned = interval_bytes(range_of(packer->ranges, value, false), false);
    const bool is_signed = if_signed < if_unsigned;
    return (Field){words_extend(&packer->words, part, is_signed), 0, MIN(if_signed, if_unsigned),
                   is_signed};
}

static LLVMValueRef register_of(Packer *packer, LLVMValueRef vector, int index)
{
    int64_t place;
    while (ir_is(vector, LLVMInsertElement) && !web_facts(packer->web, LLVMGetOperand(vector, 0)) &&
           ir_constant_value(LLVMGetOperand(vector, 2), &place) && place / packer->lanes != index)
        vector = LLVMGetOperand(vector, 0);
    if (packer->lanes == 1)
        return words_element(&packer->words, vector, index);
    int picks[MAX_LANES];
    for (int lane = 0; lane < packer->lanes; lane++)
        picks[lane] = index * packer->lanes + lane;
    return words_shuffle(&packer->words, vector, NULL, picks, packer->lanes);
}

static Element element_of(Packer *packer, LLVMValueRef vector, int index)
{
    while (ir_is(vector, LLVMShuffleVector) && web_facts(packer->web, vector)) {
        const int length = element_count(LLVMGetOperand(vector, 0));
        index = LLVMGetMaskValue(vector, index);
        if (index < 0)
            return (Element){0};
        vector = LLVMGetOperand(vector, index / length);
        index %= length;
    }
    const Columns *columns = columns_find(packer, vector);
    if (columns) {
        const int tile = index / columns->run / packer->lanes;
        return (Element){columns->fields[tile * columns->run + index % columns->run],
                         index / columns->run % packer->lanes};
    }
    if (LLVMIsUndef(vector))
        return (Element){0};
    LLVMValueRef scalar = splatted_scalar(vector);
    LLVMValueRef part = scalar ? scalar : register_of(packer, vector, index / packer->lanes);
    return (Element){outside_field(packer, vector, part), index % packer->lanes};
}

static Element element_in_column(Packer *packer, LLVMValueRef vector, int run, int index, int lane)
{
    return element_of(packer, vector, (index / run * packer->lanes + lane) * run + index % run);
}

Field column_of(Packer *packer, LLVMValueRef vector, int run, int index)
{
    Element elements[MAX_LANES];
    Field column = {NULL, 0, 1, false};
    bool is_even = true; // all its elements have the same place in their lanes
    for (int lane = 0; lane < packer->lanes; lane++) {
        elements[lane] = element_in_column(packer, vector, run, index, lane);
        const Field *field = &elements[lane].field;
        if (!column.word && field->word)
            column = *field;
        is_even &=
            !field->word || (field->offset == column.offset && field->bytes == column.bytes &&
                             field->is_signed == column.is_signed);
    }
    LanePick picks[MAX_LANES] = {0};
    for (int lane = 0; lane < packer->lanes; lane++) {
        const Field *field = &elements[lane].field;
        picks[lane] = (LanePick){is_even || !field->word ? field->word
                                                         : field_extract(&packer->words, *field),
                                 elements[lane].lane};
    }
    column.word = words_gather(&packer->words, picks);
    return is_even ? column : field_of_word(column.word);
}

Field column_as_number(Packer *packer, LLVMValueRef vector, int run, int index, bool is_signed)
{
    Field column = column_of(packer, vector, run, index);
    const int bytes = element_bytes(vector);
    if (column.bytes < bytes && (is_signed || !column.is_signed))
        return column;
    if (column.bytes < bytes)
        column = field_of_word(field_extract(&packer->words, column));
    return (Field){column.word, column.offset, bytes, is_signed};
}

// Where the parts of each lane come from one lane, they are put together there and moved as one.
// That takes fewer shuffles, unless the parts grow.
LLVMValueRef columns_to_register(Packer *packer, LLVMValueRef vector, int run, int first, int count,
                                 int bytes, int needed)
{
    const int parts = WORD_BYTES / bytes;
    Field fields[MAX_LANES][WORD_BYTES];
    LanePick picks[MAX_LANES];
    bool moves_as_one = true;
    for (int lane = 0; lane < packer->lanes; lane++) {
        for (int i = 0; i < parts; i++) {
            const Element element = element_in_column(packer, vector, run, first + i % count, lane);
            moves_as_one &= element.field.word && element.field.bytes >= MIN(bytes, needed) &&
                            (i == 0 || element.lane == picks[lane].lane);
            fields[lane][i] = element.field;
            picks[lane].lane = element.lane;
        }
    }
    if (moves_as_one && parts > 1) {
        for (int lane = 0; lane < packer->lanes; lane++)
            picks[lane].word = fields_assemble(&packer->words, fields[lane], bytes, needed);
        return words_gather(&packer->words, picks);
    }
    for (int i = 0; i < parts; i++)
        fields[0][i] = column_of(packer, vector, run, first + i % count);
    return fields_assemble(&packer->words, fields[0], bytes, needed);
}

static LLVMValueRef join(Packer *packer, LLVMValueRef vector, LLVMValueRef part, int index)
{
    WordBuilder *words = &packer->words;
    if (packer->lanes == 1)
        return LLVMBuildInsertElement(words->builder, vector, part, words_constant(words, index),
                                      "");
    const int count = element_count(vector);
    g_autofree int *picks = g_new(int, count);
    for (int i = 0; i < count; i++)
        picks[i] = i / packer->lanes == index ? i % packer->lanes : -1;
    part = words_shuffle(words, part, NULL, picks, count);
    for (int i = 0; i < count; i++)
        picks[i] = i / packer->lanes == index ? count + i : i;
    return index == 0 ? part : words_shuffle(words, vector, part, picks, count);
}

LLVMValueRef columns_to_vector(Packer *packer, LLVMValueRef member)
{
    WordBuilder *words = &packer->words;
    LLVMTypeRef type = LLVMTypeOf(member);
    LLVMValueRef all = LLVMGetPoison(
        LLVMVectorType(ir_builder_int_type(words->builder, WORD_BITS), element_count(member)));
    for (int index = 0; index < column_count(packer, member); index++) {
        const Field column = column_of(packer, member, 1, index);
        const int needed = element_bits(member) == 1 ? WORD_BYTES : element_bytes(member);
        LLVMValueRef word = fields_assemble(words, &column, WORD_BYTES, needed);
        all = join(packer, all, words_spread(words, word, packer->lanes), index);
    }
    return element_bits(member) == 1 ? LLVMBuildIsNotNull(words->builder, all, "")
                                     : LLVMBuildTrunc(words->builder, all, type, "");
}
