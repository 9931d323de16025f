#include "target/packed/parts.h"

Step step_begin(Packer *packer, LLVMValueRef member)
{
    const int run = run_within(packer, member, packer->run);
    return (Step){packer, member, run, WORD_BYTES / run, false};
}

int bytes_for_bits(int bits)
{
    return bits <= BYTE_BITS ? 1 : bits <= 2 * BYTE_BITS ? 2 : WORD_BYTES;
}

int step_operand_bytes(const Step *step, LLVMValueRef operand)
{
    if (LLVMIsAConstant(operand) || splatted_scalar(operand) || !ir_is_vector(LLVMTypeOf(operand)))
        return 0;
    const Field first = column_of(step->packer, operand, step->run, 0);
    const bool is_alone =
        step->run == 1 || column_of(step->packer, operand, step->run, 1).word != first.word;
    return is_alone ? WORD_BYTES : first.bytes;
}

void step_follow_operands(Step *step, const LLVMValueRef *operands, int count)
{
    int narrowest = 0;
    for (int i = 0; i < count; i++) {
        const int bytes = step_operand_bytes(step, operands[i]);
        narrowest = narrowest && bytes ? MIN(narrowest, bytes) : MAX(narrowest, bytes);
    }
    step->bytes = MAX(step->bytes, narrowest);
}

LLVMValueRef step_low_bits(const Step *step, LLVMValueRef operand, int index)
{
    const int count = WORD_BYTES / step->bytes;
    const int needed = element_bits(operand) == 1 ? WORD_BYTES : element_bytes(operand);
    return columns_to_register(step->packer, operand, step->run, index * count, count, step->bytes,
                               needed);
}

LLVMValueRef step_number(const Step *step, LLVMValueRef operand, int index, bool is_signed)
{
    if (step->bytes <= element_bytes(operand))
        return step_low_bits(step, operand, index);
    const int count = WORD_BYTES / step->bytes;
    Field fields[WORD_BYTES];
    for (int i = 0; i < count; i++)
        fields[i] =
            column_as_number(step->packer, operand, step->run, index * count + i, is_signed);
    return fields_assemble(&step->packer->words, fields, step->bytes, step->bytes);
}

LLVMValueRef step_constant(const Step *step, int64_t value)
{
    const uint32_t mask = UINT32_MAX >> (WORD_BYTES - step->bytes) * BYTE_BITS;
    return words_constant(&step->packer->words, ((uint32_t)value & mask) * (UINT32_MAX / mask));
}

LLVMValueRef step_apply(const Step *step, Computation computation, LLVMValueRef left,
                        LLVMValueRef right)
{
    static const char *const stems[] = {
        [COMPUTES_ADD] = "add",       [COMPUTES_SUB] = "sub",        [COMPUTES_MUL] = "mul",
        [COMPUTES_SHL] = "shl",       [COMPUTES_LSHR] = "shr",       [COMPUTES_ASHR] = "sra",
        [COMPUTES_UMIN] = "minu",     [COMPUTES_UMAX] = "maxu",      [COMPUTES_SMIN] = "min",
        [COMPUTES_SMAX] = "max",      [COMPUTES_UADD_SAT] = "addus", [COMPUTES_USUB_SAT] = "subus",
        [COMPUTES_SADD_SAT] = "adds", [COMPUTES_SSUB_SAT] = "subs"};
    WordBuilder *words = &step->packer->words;
    return step->bytes == WORD_BYTES || !stems[computation]
               ? words_plain(words, computation, left, right)
               : words_by_part(words, stems[computation], step->bytes, left, right);
}

LLVMValueRef step_apply_named(const Step *step, const char *stem, bool is_signed, LLVMValueRef left,
                              LLVMValueRef right)
{
    g_autofree char *name = g_strconcat(stem, is_signed ? "" : "u", NULL);
    return words_by_part(&step->packer->words, name, step->bytes, left, right);
}

void step_define(const Step *step, int index, LLVMValueRef word)
{
    Columns *columns = g_hash_table_lookup(step->packer->values, step->member);
    if (!columns)
        columns = columns_define(step->packer, step->member, step->run,
                                 column_count(step->packer, step->member));
    const int count = WORD_BYTES / step->bytes;
    for (int i = 0; i < count; i++)
        columns->fields[index * count + i] =
            (Field){word, i * step->bytes, step->bytes, step->is_signed};
}
