#include "target/packed/fields.h"

// A byte of a word, written as `perm` selects it: the bytes of a, then those of b, and these flags.
enum { SECOND = 4, SIGN = 8, ZERO = 16, ANY = 32, MAX_DEPTH = 8 };

typedef struct Byte {
    LLVMValueRef word; // NULL for ZERO and ANY
    int selector;
} Byte;

// A move that needs no register for its selectors.
typedef struct FixedMove {
    int selectors[WORD_BYTES];
    const char *name;
    Computation computation; // with this constant, if it has no name
    uint32_t constant;
} FixedMove;

static const FixedMove fixed_moves[] = {
    {{0, ZERO, ZERO, ZERO}, NULL, COMPUTES_AND, UINT8_MAX},
    {{0, 1, ZERO, ZERO}, NULL, COMPUTES_AND, UINT16_MAX},
    {{1, 2, 3, ZERO}, NULL, COMPUTES_LSHR, 8},
    {{2, 3, ZERO, ZERO}, NULL, COMPUTES_LSHR, 16},
    {{3, ZERO, ZERO, ZERO}, NULL, COMPUTES_LSHR, 24},
    {{2, 3, SIGN | 3, SIGN | 3}, NULL, COMPUTES_ASHR, 16},
    {{3, SIGN | 3, SIGN | 3, SIGN | 3}, NULL, COMPUTES_ASHR, 24},
    {{ZERO, 0, 1, 2}, NULL, COMPUTES_SHL, 8},
    {{ZERO, ZERO, 0, 1}, NULL, COMPUTES_SHL, 16},
    {{0, SIGN, SIGN, SIGN}, NULL, COMPUTES_SEXT, 8},
    {{0, 1, SIGN | 1, SIGN | 1}, NULL, COMPUTES_SEXT, 16},
    {{0, SIGN, 1, SIGN | 1}, "widenlo", COMPUTES_OTHER, 0},
    {{2, SIGN | 2, 3, SIGN | 3}, "widenhi", COMPUTES_OTHER, 0},
    {{0, ZERO, 1, ZERO}, "widenlou", COMPUTES_OTHER, 0},
    {{2, ZERO, 3, ZERO}, "widenhiu", COMPUTES_OTHER, 0},
    {{0, 2, SECOND, SECOND | 2}, "packlo8", COMPUTES_OTHER, 0},
    {{0, 1, SECOND, SECOND | 1}, "packlo16", COMPUTES_OTHER, 0},
    {{2, 3, SECOND | 2, SECOND | 3}, "packhi16", COMPUTES_OTHER, 0},
};

static bool bytes_equal(Byte left, Byte right)
{
    return left.word == right.word && left.selector == right.selector;
}

static Byte sign_of(Byte byte)
{
    return (Byte){byte.word, byte.word ? byte.selector | SIGN : byte.selector};
}

// What byte `place` of a word is known to be, where the word only extends a narrower value.
static Byte extended_byte(LLVMValueRef word, int place)
{
    const bool extends = ir_is(word, LLVMZExt) || ir_is(word, LLVMSExt);
    const int bits = extends ? element_bits(LLVMGetOperand(word, 0)) : 0;
    if (bits < BYTE_BITS || place * BYTE_BITS < bits)
        return (Byte){word, place};
    return ir_is(word, LLVMZExt) ? (Byte){NULL, ZERO} : (Byte){word, SIGN | (bits / BYTE_BITS - 1)};
}

static bool is_whole_word(const Byte *bytes, LLVMValueRef word)
{
    for (int i = 0; i < WORD_BYTES; i++)
        if (bytes[i].selector != ANY && !bytes_equal(bytes[i], (Byte){word, i}) &&
            !bytes_equal(bytes[i], extended_byte(word, i)))
            return false;
    return true;
}

static Byte selected_byte(int selector, LLVMValueRef a, LLVMValueRef b)
{
    return selector & ZERO ? (Byte){NULL, ZERO}
                           : (Byte){selector & SECOND ? b : a, selector & ~SECOND};
}

static bool move_gives(const FixedMove *move, const Byte *bytes, LLVMValueRef a, LLVMValueRef b)
{
    for (int i = 0; i < WORD_BYTES; i++)
        if (bytes[i].selector != ANY &&
            !bytes_equal(bytes[i], selected_byte(move->selectors[i], a, b)))
            return false;
    return true;
}

static LLVMValueRef build_move(WordBuilder *words, const FixedMove *move, LLVMValueRef a,
                               LLVMValueRef b)
{
    if (move->name)
        return words_packed(words, move->name, a, b, NULL);
    if (move->computation != COMPUTES_SEXT)
        return words_plain(words, move->computation, a, words_constant(words, move->constant));
    LLVMValueRef count = words_constant(words, WORD_BITS - move->constant);
    return words_plain(words, COMPUTES_ASHR, words_plain(words, COMPUTES_SHL, a, count), count);
}

// The bytes come from a and b, which may be one word.
static LLVMValueRef assemble_from(WordBuilder *words, const Byte *bytes, LLVMValueRef a,
                                  LLVMValueRef b)
{
    if (is_whole_word(bytes, a))
        return a;
    for (size_t i = 0; i < G_N_ELEMENTS(fixed_moves); i++)
        if (move_gives(&fixed_moves[i], bytes, a, b))
            return build_move(words, &fixed_moves[i], a, b);
    uint32_t control = 0;
    for (int i = 0; i < WORD_BYTES; i++) {
        const uint32_t side = bytes[i].word == a ? 0 : SECOND;
        control |= (bytes[i].word ? bytes[i].selector | side : ZERO) << i * BYTE_BITS;
    }
    return words_packed(words, "perm", a, b, words_constant(words, control));
}

// Makes all the bytes that come from numbers come from one.
static void join_constants(const WordBuilder *words, Byte *bytes)
{
    uint32_t joined = 0;
    bool is_constant[WORD_BYTES];
    for (int i = 0; i < WORD_BYTES; i++) {
        int64_t number = 0;
        is_constant[i] = bytes[i].word && ir_constant_value(bytes[i].word, &number);
        const int8_t byte = (int8_t)(number >> bytes[i].selector % WORD_BYTES * BYTE_BITS);
        joined |= (uint32_t)(uint8_t)(bytes[i].selector & SIGN ? byte >> 7 : byte) << i * BYTE_BITS;
    }
    for (int i = 0; i < WORD_BYTES; i++)
        if (is_constant[i])
            bytes[i] = joined ? (Byte){words_constant(words, joined), i} : (Byte){NULL, ZERO};
}

static LLVMValueRef assemble_bytes(WordBuilder *words, Byte *bytes)
{
    join_constants(words, bytes);
    LLVMValueRef sources[WORD_BYTES];
    int count = 0;
    for (int i = 0; i < WORD_BYTES; i++) {
        int known = 0;
        while (known < count && sources[known] != bytes[i].word)
            known++;
        if (known == count && bytes[i].word)
            sources[count++] = bytes[i].word;
    }
    if (count == 0)
        return words_constant(words, 0);
    if (count <= 2)
        return assemble_from(words, bytes, sources[0], sources[count - 1]);
    // Each pair of bytes goes to the halves of a word, and the two words are narrowed.
    LLVMValueRef pairs[2];
    for (int i = 0; i < 2; i++)
        pairs[i] = assemble_bytes(
            words, (Byte[]){bytes[2 * i], {NULL, ANY}, bytes[2 * i + 1], {NULL, ANY}});
    return words_packed(words, "packlo8", pairs[0], pairs[1], NULL);
}

LLVMValueRef fields_assemble(WordBuilder *words, const Field *fields, int bytes, int needed)
{
    Byte all[WORD_BYTES];
    for (int i = 0; i < WORD_BYTES; i++) {
        const Field *field = &fields[i / bytes];
        const int place = i % bytes;
        if (place >= needed) {
            all[i] = (Byte){NULL, ANY};
        } else if (!field->word || (place >= field->bytes && !field->is_signed)) {
            all[i] = (Byte){NULL, ZERO};
        } else {
            LLVMValueRef word = words_extend(words, field->word, field->is_signed);
            all[i] = place < field->bytes ? (Byte){word, field->offset + place}
                                          : (Byte){word, SIGN | (field->offset + field->bytes - 1)};
        }
    }
    return assemble_bytes(words, all);
}

static void trace(const WordBuilder *words, LLVMValueRef value, Byte *bytes, int depth);

static bool trace_shift(const WordBuilder *words, LLVMValueRef value, Byte *bytes, int depth)
{
    const Computation computation = computation_of(value);
    const int size = element_bytes(value);
    int64_t count;
    if (!ir_constant_value(LLVMGetOperand(value, 1), &count) || count % BYTE_BITS != 0 ||
        count < 0 || count >= size * BYTE_BITS)
        return false;
    Byte source[WORD_BYTES];
    trace(words, LLVMGetOperand(value, 0), source, depth);
    for (int i = 0; i < size; i++) {
        const int from = i + (int)(computation == COMPUTES_SHL ? -count : count) / BYTE_BITS;
        bytes[i] = from >= 0 && from < size       ? source[from]
                   : computation == COMPUTES_ASHR ? sign_of(source[size - 1])
                                                  : (Byte){NULL, ZERO};
    }
    return true;
}

static bool trace_cast(const WordBuilder *words, LLVMValueRef cast, Byte *bytes, int depth)
{
    LLVMValueRef source = LLVMGetOperand(cast, 0);
    const int size = element_bits(source) / BYTE_BITS;
    if (size == 0)
        return false;
    trace(words, source, bytes, depth);
    // The extended value is a word already, where its source is not.
    const bool is_source = bytes[0].word == source && element_bits(cast) == WORD_BITS;
    for (int i = 0; i < WORD_BYTES; i++) {
        if (is_source)
            bytes[i] = extended_byte(cast, i);
        else if (i >= size)
            bytes[i] = ir_is(cast, LLVMSExt) ? sign_of(bytes[size - 1]) : (Byte){NULL, ZERO};
    }
    return true;
}

// A component of a word that is seen as a short vector.
static bool trace_component(LLVMValueRef value, Byte *bytes)
{
    LLVMValueRef vector = LLVMGetOperand(value, 0);
    LLVMValueRef word = ir_is(vector, LLVMBitCast) ? LLVMGetOperand(vector, 0) : NULL;
    int64_t index;
    if (!word || ir_is_vector(LLVMTypeOf(word)) || element_bits(word) != WORD_BITS ||
        element_bits(value) == 1 || !ir_constant_value(LLVMGetOperand(value, 1), &index) ||
        index < 0 || index >= element_count(vector))
        return false;
    for (int i = 0; i < element_bytes(value); i++)
        bytes[i] = (Byte){word, (int)index * element_bytes(value) + i};
    return true;
}

static bool trace_instruction(const WordBuilder *words, LLVMValueRef value, Byte *bytes, int depth)
{
    int64_t constant;
    switch (computation_of(value)) {
    case COMPUTES_SHL:
    case COMPUTES_LSHR:
    case COMPUTES_ASHR:
        return trace_shift(words, value, bytes, depth);
    case COMPUTES_ZEXT:
    case COMPUTES_SEXT:
    case COMPUTES_TRUNC:
        return trace_cast(words, value, bytes, depth);
    case COMPUTES_AND:
        if (!ir_constant_value(LLVMGetOperand(value, 1), &constant) ||
            (constant != UINT8_MAX && constant != UINT16_MAX))
            return false;
        trace(words, LLVMGetOperand(value, 0), bytes, depth);
        for (int i = constant == UINT8_MAX ? 1 : 2; i < WORD_BYTES; i++)
            bytes[i] = (Byte){NULL, ZERO};
        return true;
    default:
        if (ir_is(value, LLVMExtractElement))
            return trace_component(value, bytes);
        if (!words_is(words, value, "perm") ||
            !ir_constant_value(LLVMGetOperand(value, 2), &constant))
            return false;
        for (int i = 0; i < WORD_BYTES; i++)
            bytes[i] = selected_byte((int)(constant >> i * BYTE_BITS) & (ANY - 1),
                                     LLVMGetOperand(value, 0), LLVMGetOperand(value, 1));
        return true;
    }
}

// Where each byte of the value comes from. Those past its type's size mean nothing.
static void trace(const WordBuilder *words, LLVMValueRef value, Byte *bytes, int depth)
{
    for (int i = 0; i < WORD_BYTES; i++)
        bytes[i] = (Byte){value, i};
    if (depth < MAX_DEPTH)
        trace_instruction(words, value, bytes, depth + 1);
}

Field field_read(const WordBuilder *words, LLVMValueRef value)
{
    const int size = element_bytes(value);
    Byte bytes[WORD_BYTES];
    trace(words, value, bytes, 0);
    for (int length = 1; length <= MIN(size, 2) && bytes[0].selector < SIGN; length++) {
        const Field field = {bytes[0].word, bytes[0].selector, length,
                             length == size || bytes[length].selector != ZERO};
        bool fits = true;
        for (int i = 0; i < size; i++)
            fits &= bytes_equal(bytes[i], i < length        ? (Byte){field.word, field.offset + i}
                                          : field.is_signed ? sign_of(bytes[length - 1])
                                                            : (Byte){NULL, ZERO});
        if (fits)
            return field;
    }
    return (Field){value, 0, size, true};
}
