// Loads and stores. All of a word's accesses are checked first, with one branch; if that fails,
// core/accesses.c does the whole word. It may still succeed there if an access is masked or
// speculative in lanes, or if a short overread is forgiven. Otherwise it is sure to fault, so
// control does not come back, and the registers need not survive the call.
//
// A check rotates the address right by the element's alignment, which makes a misaligned one huge,
// and compares that with a count of places: the image's, or else that of the page's region.
#include "isa/sim/core/accesses.h"
#include "isa/sim/jit/emit.h"

typedef struct HostAccess {
    const Operation *operation;
    int count;
    LLVMValueRef address;
    LLVMValueRef enabled; // whether it happens at all, or NULL if it always does
    LLVMValueRef active;  // the same for each lane
    LLVMValueRef host_address;
} HostAccess;

// The logarithm of the alignment that an element of 2 ** size bytes needs.
static int alignment_bits(const Simulator *core, int size)
{
    return core->machine.packed ? 0 : size;
}

// How many aligned places `count` elements cover after the first.
static uint32_t further_places(const Simulator *core, int size, int count)
{
    return ((uint32_t)count << size >> alignment_bits(core, size)) - 1;
}

// How many places an access of each size can start at, from the start of the image.
void emit_update_image_bounds(Simulator *core)
{
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        const AddressRange image = core->options.space->image[direction];
        for (int size = 0; size < 3; size++) {
            const uint32_t places = (image.end - image.begin) >> alignment_bits(core, size);
            core->image_bounds[direction][false][size] =
                places - MIN(places, further_places(core, size, 1));
            core->image_bounds[direction][true][size] =
                places - MIN(places, further_places(core, size, core->machine.lanes));
        }
    }
}

static int size_bits(const HostAccess *access)
{
    return access->operation->form->access_bytes / 2;
}

static LLVMValueRef check_in_image(HostEmitter *emitter, HostAccess *access)
{
    Simulator *core = emitter->core;
    const Direction direction = access_direction(access->operation);
    const uint32_t begin = core->options.space->image[direction].begin;
    LLVMValueRef offset =
        LLVMBuildSub(emitter->builder, access->address, emit_scalar(emitter, begin), "");
    access->host_address = emit_offset(emitter, emit_offset(emitter, emitter->memory, offset),
                                       emit_wide(emitter, begin));
    const uint32_t *bound = &core->image_bounds[direction][access->count > 1][size_bits(access)];
    return LLVMBuildICmp(
        emitter->builder, LLVMIntULT,
        emit_rotate_right(emitter, offset, alignment_bits(core, size_bits(access))),
        emit_load(emitter, emitter->scalar, emit_core_field(emitter, bound)), "");
}

static LLVMValueRef check_in_page(HostEmitter *emitter, HostAccess *access)
{
    LLVMBuilderRef builder = emitter->builder;
    access->host_address = emit_offset(emitter, emitter->memory, access->address);
    LLVMValueRef page =
        LLVMBuildLShr(builder, access->address, emit_scalar(emitter, PAGE_BITS), "");
    page = LLVMBuildZExt(builder, page, emitter->wide, "");
    LLVMValueRef entry = LLVMBuildGEP2(builder, emitter->scalar, emitter->memory, &page, 1, "");
    const ptrdiff_t table = page_limits_offset(access_direction(access->operation));
    LLVMValueRef limit = emit_constant_load(
        emitter, emitter->scalar, emit_offset(emitter, entry, emit_wide(emitter, (uint64_t)table)));
    const int alignment = alignment_bits(emitter->core, size_bits(access));
    const uint32_t further = further_places(emitter->core, size_bits(access), access->count);
    limit = LLVMBuildLShr(builder, limit, emit_scalar(emitter, (uint32_t)alignment), "");
    LLVMValueRef first = emit_rotate_right(emitter, access->address, alignment);
    LLVMValueRef last = LLVMBuildAdd(builder, LLVMBuildZExt(builder, first, emitter->wide, ""),
                                     emit_wide(emitter, further), "");
    return LLVMBuildICmp(builder, LLVMIntULT, last,
                         LLVMBuildZExt(builder, limit, emitter->wide, ""), "");
}

// Either may be NULL, for true.
static LLVMValueRef both(HostEmitter *emitter, LLVMValueRef left, LLVMValueRef right)
{
    return left && right ? LLVMBuildAnd(emitter->builder, left, right, "") : left ? left : right;
}

static HostAccess describe(HostEmitter *emitter, const Operation *operation)
{
    LLVMBuilderRef builder = emitter->builder;
    const Operand *sources = operation->sources;
    LLVMValueRef index = emit_read(emitter, sources[ACCESS_INDEX]);
    if (sources[ACCESS_SHIFT].value > 0)
        index = LLVMBuildShl(builder, index, emit_read(emitter, sources[ACCESS_SHIFT]), "");
    HostAccess access = {
        .operation = operation,
        .count = operation_is_vector(operation) ? emitter->core->machine.lanes : 1,
        .address = LLVMBuildAdd(builder, emit_read(emitter, sources[ACCESS_BASE]), index, "")};
    if (sources[ACCESS_COND].kind != OPERAND_NONE)
        *(access.count > 1 ? &access.active : &access.enabled) =
            LLVMBuildIsNotNull(builder, emit_read(emitter, sources[ACCESS_COND]), "");
    access.enabled = both(emitter, access.enabled, emit_guard(emitter, operation));
    return access;
}

// An access that is not enabled goes to scratch memory, as its condition is seldom predictable.
static LLVMValueRef check(HostEmitter *emitter, HostAccess *access)
{
    LLVMBuilderRef builder = emitter->builder;
    LLVMValueRef allowed =
        emitter->has_buffers ? check_in_page(emitter, access) : check_in_image(emitter, access);
    if (access->operation->form->is_speculative && access->count == 1)
        access->enabled = both(emitter, access->enabled, allowed);
    if (!access->enabled)
        return allowed;
    LLVMValueRef scratch =
        emit_core_field(emitter, emitter->core->results[access->operation->slot]);
    access->host_address =
        LLVMBuildSelect(builder, access->enabled, access->host_address, scratch, "");
    return LLVMBuildOr(builder, allowed, LLVMBuildNot(builder, access->enabled, ""), "");
}

static LLVMValueRef check_all(HostEmitter *emitter, HostAccess *accesses, int count)
{
    LLVMValueRef fine = NULL;
    for (HostAccess *access = accesses; access < accesses + count; access++)
        fine = both(emitter, fine, check(emitter, access));
    return fine;
}

static LLVMTypeRef type_of(const HostEmitter *emitter, const HostAccess *access, unsigned bytes)
{
    LLVMTypeRef element = LLVMIntTypeInContext(emitter->context, 8 * bytes);
    return access->count > 1 ? LLVMVectorType(element, access->count) : element;
}

static LLVMValueRef perform_load(HostEmitter *emitter, const HostAccess *access)
{
    const OperationForm *form = access->operation->form;
    LLVMTypeRef type = type_of(emitter, access, sizeof(uint32_t));
    LLVMValueRef value =
        emit_load(emitter, type_of(emitter, access, form->access_bytes), access->host_address);
    value = LLVMBuildIntCast2(emitter->builder, value, type, form->sign_extends, "");
    LLVMValueRef condition = access->count > 1 ? access->active : access->enabled;
    return condition ? LLVMBuildSelect(emitter->builder, condition, value, LLVMConstNull(type), "")
                     : value;
}

// A masked store writes back what its inactive lanes held: hosts' own masked stores are slow.
static void perform_store(HostEmitter *emitter, const HostAccess *access)
{
    LLVMTypeRef type = type_of(emitter, access, access->operation->form->access_bytes);
    LLVMValueRef value = emit_read(emitter, access->operation->sources[ACCESS_DATA]);
    value = LLVMBuildTruncOrBitCast(emitter->builder, value, type, "");
    if (operation_is_masked(access->operation))
        value = LLVMBuildSelect(emitter->builder, access->active, value,
                                emit_load(emitter, type, access->host_address), "");
    emit_store(emitter, value, access->host_address);
}

static void perform_all(HostEmitter *emitter, DecodedWord *word, const HostAccess *accesses,
                        int count, LLVMValueRef *results)
{
    for (const HostAccess *access = accesses; access < accesses + count; access++)
        if (access->operation->form->unit == UNIT_LOAD)
            results[access->operation->slot] = perform_load(emitter, access);
    for (const HostAccess *access = accesses; access < accesses + count; access++) {
        if (access->operation->form->unit == UNIT_STORE)
            perform_store(emitter, access);
        if (!operation_is_masked(access->operation))
            continue;
        LLVMValueRef bits = LLVMBuildZExt(emitter->builder, emit_mask_bits(emitter, access->active),
                                          emitter->wide, "");
        if (access->enabled)
            bits =
                LLVMBuildSelect(emitter->builder, access->enabled, bits, emit_wide(emitter, 0), "");
        emit_add_to_counter(emitter,
                            emit_host_address(emitter, (uintptr_t)&word->counts.active_lanes),
                            emit_intrinsic(emitter, "llvm.ctpop", &bits, 1));
    }
}

// Called by host code.
static uint32_t perform_slowly(Simulator *core, const BlockStep *step)
{
    if (access_perform_word(core, step->word))
        return true;
    block_stop_at(core, step);
    return false;
}

static LLVMValueRef call_slow_path(HostEmitter *emitter, LLVMValueRef step)
{
    LLVMTypeRef parameters[] = {emitter->pointer, emitter->pointer};
    LLVMValueRef arguments[] = {emitter->core_base, step};
    emit_store_cycles(emitter);
    return LLVMBuildCall2(emitter->builder, LLVMFunctionType(emitter->scalar, parameters, 2, false),
                          emit_host_address(emitter, (uintptr_t)perform_slowly), arguments, 2, "");
}

void emit_access_fault(HostEmitter *emitter)
{
    call_slow_path(emitter, emitter->access_fault.value);
    LLVMBuildRet(emitter->builder, LLVMConstNull(emitter->pointer));
}

// Stores back the registers that the slow path reads. It needs no data to store if the word's only
// access is sure to fault, and then `stores_may_happen` is false.
static void store_sources(HostEmitter *emitter, const DecodedWord *word, bool stores_may_happen)
{
    RegisterBits sources = NO_REGISTERS;
    for (const Operation *operation = word->operations; operation < word_end(word); operation++)
        for (int index = stores_may_happen ? ACCESS_DATA : ACCESS_BASE;
             operation_is_access(operation) && index < SOURCE_ROLES; index++)
            register_bits_add(&sources, operation->sources[index]);
    emit_store_registers(emitter, sources);
}

// The slow path of a word that may well succeed there.
static void perform_slowly_and_return(HostEmitter *emitter, const BlockStep *step,
                                      LLVMValueRef *results)
{
    Simulator *core = emitter->core;
    store_sources(emitter, step->word, true);
    LLVMValueRef done = call_slow_path(emitter, emit_host_address(emitter, (uintptr_t)step));
    emit_require(emitter, LLVMBuildIsNotNull(emitter->builder, done, ""),
                 emit_hand_over(emitter, &emitter->after_fault, LLVMConstNull(emitter->pointer)));
    LLVMValueRef cycles =
        emit_load(emitter, emitter->wide, emit_core_field(emitter, &core->cycles));
    LLVMBuildStore(emitter->builder,
                   LLVMBuildSub(emitter->builder, emit_stop_cycles(emitter), cycles, ""),
                   emitter->fuel);
    for (const Operation *load = step->word->operations; load < word_end(step->word); load++)
        if (load->form->unit == UNIT_LOAD)
            results[load->slot] =
                emit_load(emitter, operation_is_vector(load) ? emitter->vector : emitter->scalar,
                          emit_core_field(emitter, core->results[load->slot]));
}

static void add_returning_slow_path(HostEmitter *emitter, const BlockStep *step,
                                    LLVMBasicBlockRef slow, LLVMValueRef *results)
{
    LLVMBuilderRef builder = emitter->builder;
    LLVMBasicBlockRef joined = emit_new_block(emitter);
    LLVMBasicBlockRef from[2] = {LLVMGetInsertBlock(builder)};
    LLVMValueRef slow_results[MAX_SLOTS] = {0};
    LLVMBuildBr(builder, joined);
    LLVMPositionBuilderAtEnd(builder, slow);
    perform_slowly_and_return(emitter, step, slow_results);
    from[1] = LLVMGetInsertBlock(builder);
    LLVMBuildBr(builder, joined);
    LLVMPositionBuilderAtEnd(builder, joined);
    for (int slot = 0; slot < MAX_SLOTS; slot++) {
        if (!slow_results[slot])
            continue;
        LLVMValueRef values[] = {results[slot], slow_results[slot]};
        results[slot] = LLVMBuildPhi(builder, LLVMTypeOf(values[0]), "");
        LLVMAddIncoming(results[slot], values, from, 2);
    }
}

static void add_faulting_slow_path(HostEmitter *emitter, const BlockStep *step,
                                   LLVMBasicBlockRef slow)
{
    const DecodedWord *word = step->word;
    LLVMBasicBlockRef fast = LLVMGetInsertBlock(emitter->builder);
    LLVMPositionBuilderAtEnd(emitter->builder, slow);
    store_sources(emitter, word, word->load_count + word->store_count > 1);
    LLVMBuildBr(emitter->builder, emit_hand_over(emitter, &emitter->access_fault,
                                                 emit_host_address(emitter, (uintptr_t)step)));
    LLVMPositionBuilderAtEnd(emitter->builder, fast);
}

static bool is_always_slow(const HostEmitter *emitter, const DecodedWord *word)
{
    for (const Operation *operation = word->operations; operation < word_end(word); operation++)
        if (operation_is_access(operation) &&
            (!access_is_consecutive(operation) || access_is_by_byte(operation) ||
             operation->sources[SOURCE_GUARD].kind == OPERAND_VECTOR))
            return true;
    return emitter->core->timing != NULL;
}

void emit_accesses(HostEmitter *emitter, const BlockStep *step, LLVMValueRef *results)
{
    DecodedWord *word = step->word;
    if (is_always_slow(emitter, word)) {
        perform_slowly_and_return(emitter, step, results);
        return;
    }
    HostAccess accesses[MAX_SLOTS];
    int count = 0;
    bool has_mask = false;
    for (const Operation *operation = word->operations; operation < word_end(word); operation++) {
        if (operation_is_access(operation))
            accesses[count++] = describe(emitter, operation);
        has_mask |= operation_is_masked(operation) ||
                    (operation->form->is_speculative && operation_is_vector(operation));
    }
    LLVMBasicBlockRef slow = emit_new_block(emitter);
    emit_require(emitter, check_all(emitter, accesses, count), slow);
    perform_all(emitter, word, accesses, count, results);
    const bool may_overread = emitter->core->options.overread && word->load_count > 0;
    if (has_mask || may_overread)
        add_returning_slow_path(emitter, step, slow, results);
    else
        add_faulting_slow_path(emitter, step, slow);
}
