#include "target/packed/accesses.h"

#include "target/ir/access_metadata.h"

// Whether it takes elements a stride apart, as one that interleaves records does.
static bool is_strided_shuffle(LLVMValueRef value)
{
    return ir_is(value, LLVMShuffleVector) && element_count(value) > 1 &&
           LLVMGetMaskValue(value, 1) != LLVMGetMaskValue(value, 0) + 1;
}

// How many elements each lane moves at once. Records are best taken as whole words, whose fields
// are then their members.
static int elements_for_lane(const Packer *packer, const VectorAccess *access)
{
    bool has_records = access->is_store && is_strided_shuffle(access->data);
    if (!access->is_store)
        FOR_EACH_USE (use, access->instruction)
            has_records |= is_strided_shuffle(LLVMGetUser(use));
    const int in_word = WORD_BYTES / element_bytes(access->data);
    const int run =
        run_within(packer, access->data, has_records ? in_word : MIN(in_word, packer->run));
    return access->mask && run < in_word ? 1 : run; // only whole words have masks for their parts
}

// One register's share of an access.
typedef struct Part {
    const VectorAccess *whole;
    int index;
    int run;
    int bytes; // of a lane
} Part;

static LLVMValueRef part_of(Packer *packer, const Part *part, LLVMValueRef vector, int needed)
{
    const int bytes = part->run == 1 ? WORD_BYTES : part->bytes / part->run;
    LLVMValueRef word = columns_to_register(packer, vector, part->run, part->index * part->run,
                                            part->run, bytes, needed);
    return words_spread(&packer->words, word, packer->lanes);
}

static LLVMTypeRef lanes_of(const Packer *packer, int bytes)
{
    LLVMTypeRef element = ir_builder_int_type(packer->words.builder, bytes * BYTE_BITS);
    return packer->lanes > 1 ? LLVMVectorType(element, packer->lanes) : element;
}

// Stores `data`, or loads if it is NULL. With several elements in a lane, it takes the form of
// target/ir/packed_access.h.
static LLVMValueRef access_under_mask(Packer *packer, const Part *part, LLVMValueRef address,
                                      LLVMValueRef data)
{
    LLVMBuilderRef builder = packer->words.builder;
    const int bytes = part->run > 1 ? 1 : part->bytes;
    const int count = packer->lanes * part->bytes / bytes;
    LLVMTypeRef types[] = {LLVMVectorType(ir_builder_int_type(builder, bytes * BYTE_BITS), count),
                           LLVMTypeOf(address)};
    LLVMTypeRef tested =
        part->run > 1 ? types[0] : LLVMVectorType(ir_builder_int_type(builder, WORD_BITS), count);
    LLVMValueRef mask = part_of(packer, part, part->whole->mask, WORD_BYTES);
    mask = LLVMBuildIsNotNull(builder, LLVMBuildBitCast(builder, mask, tested, ""), "");
    LLVMValueRef call =
        data
            ? ir_build_intrinsic(
                  builder, "llvm.masked.store", types, 2,
                  (LLVMValueRef[]){LLVMBuildBitCast(builder, data, types[0], ""), address, mask}, 3)
            : ir_build_intrinsic(builder, "llvm.masked.load", types, 2,
                                 (LLVMValueRef[]){address, mask, LLVMConstNull(types[0])}, 3);
    LLVMSetInstrParamAlignment(call, data ? 2 : 1, MIN(part->whole->alignment, (unsigned)bytes));
    return call;
}

static LLVMValueRef access_part(Packer *packer, const Part *part, LLVMValueRef data)
{
    LLVMBuilderRef builder = packer->words.builder;
    const VectorAccess *whole = part->whole;
    LLVMValueRef address = whole->address;
    if (part->index > 0)
        address = ir_build_byte_offset(builder, address,
                                       ir_i32(builder, part->index * packer->lanes * part->bytes));
    LLVMValueRef access;
    if (whole->mask) {
        access = access_under_mask(packer, part, address, data);
    } else {
        access = data ? LLVMBuildStore(builder, data, address)
                      : LLVMBuildLoad2(builder, lanes_of(packer, part->bytes), address, "");
        LLVMSetAlignment(access, MIN(whole->alignment, (unsigned)part->bytes));
    }
    copy_access_metadata(whole->instruction, access);
    ir_set_metadata(access, "tbaa", ir_metadata(whole->instruction, "tbaa"));
    return data ? NULL : LLVMBuildBitCast(builder, access, lanes_of(packer, part->bytes), "");
}

static bool is_sign_extended(LLVMValueRef load)
{
    FOR_EACH_USE (use, load)
        if (ir_is(LLVMGetUser(use), LLVMSExt))
            return true;
    return false;
}

void pack_access(Packer *packer, const VectorAccess *access)
{
    WordBuilder *words = &packer->words;
    const int bytes = element_bytes(access->data);
    const int count = column_count(packer, access->data);
    const int run = elements_for_lane(packer, access);
    Columns *loaded = access->is_store ? NULL : columns_define(packer, access->data, run, count);
    const bool is_signed = loaded && run == 1 && is_sign_extended(access->data);
    for (Part part = {access, 0, run, run * bytes}; part.index < count / run; part.index++) {
        if (access->is_store) {
            access_part(packer, &part,
                        LLVMBuildTrunc(words->builder, part_of(packer, &part, access->data, bytes),
                                       lanes_of(packer, part.bytes), ""));
            continue;
        }
        LLVMValueRef word = words_extend(words, access_part(packer, &part, NULL), is_signed);
        for (int i = 0; i < run; i++)
            loaded->fields[part.index * run + i] = (Field){word, i * bytes, bytes, is_signed};
    }
}
