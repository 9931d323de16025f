// Says what a refused access was most likely aiming at.
#include "isa/sim/core/accesses.h"

#include "isa/elf/elf_file.h"

#include <inttypes.h>

// Devices pad an allocation by about this much, so programs with such reads are common.
enum { OVERREAD_BYTES = 128 };

// As signed numbers, so that a frame larger than the whole image still counts as below the stack.
static bool overflows_stack(const Simulator *core, uint32_t address)
{
    const AddressRange stack = core->stack;
    const int32_t sp = (int32_t)core->scalars[REGISTER_SP];
    return (int32_t)address < (int32_t)stack.begin && (int64_t)(int32_t)address + PAGE_BYTES > sp &&
           sp < (int32_t)stack.begin + PAGE_BYTES && sp != 0;
}

static void describe_buffer(GString *text, const Buffer *buffer, uint32_t address, int bytes)
{
    const int64_t offset = (int64_t)address - buffer->range.begin;
    const uint32_t size = buffer->range.end - buffer->range.begin;
    if (offset >= 0 && offset + bytes <= size)
        g_string_append_printf(text, "is at offset %" PRId64 " of '%s', which is read-only", offset,
                               buffer->name);
    else
        g_string_append_printf(text, "is outside '%s': at offset %" PRId64 " of its %u bytes",
                               buffer->name, offset, size);
}

static void describe_place(GString *text, const Simulator *core, uint32_t address, int bytes)
{
    const AddressSpace *space = core->options.space;
    const Buffer *buffer = address_space_nearest_buffer(space, address);
    const ProgramSymbol *symbol = program_symbol_at(core->program, address);
    if (address < PAGE_BYTES)
        g_string_append(text, "goes through a null pointer");
    else if (address_range_holds(space->image[DIRECTION_READ], address) && symbol)
        g_string_append_printf(text, "is in '%s', which is read-only", symbol->name);
    else if (address_range_holds(space->image[DIRECTION_READ], address))
        g_string_append(text, "is in read-only memory");
    else if (buffer && address >= ELF_IMAGE_LIMIT / 2)
        describe_buffer(text, buffer, address, bytes);
    else
        g_string_append_printf(text, "is outside the program's memory, which ends at 0x%08x",
                               space->image[DIRECTION_READ].end);
}

bool access_report_bad_address(Simulator *core, const DecodedWord *word, const Operation *access,
                               uint32_t address)
{
    const AddressRange stack = core->stack;
    const int bytes = access->form->access_bytes;
    const Direction direction = access_direction(access);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "a %d-byte %s at 0x%08x ", bytes,
                    core->machine.unit_names[access->form->unit], address);
    if (page_limits_allow(core->memory, direction, address, bytes))
        return fault_set(&core->fault, word, access->slot, "bad address: %sis not aligned",
                         text->str);
    if (overflows_stack(core, address))
        return fault_set(&core->fault, word, access->slot,
                         "stack overflow: %sis below the stack of %u bytes%s", text->str,
                         stack.end - stack.begin,
                         stack.begin >= TASK_STACKS_BEGIN && core->is_shared_by_cores
                             ? ""
                             : "; look for endless recursion, or link with a larger stack");
    describe_place(text, core, address, bytes);
    return fault_set(&core->fault, word, access->slot, "bad address: %s", text->str);
}

bool access_report_overread(Simulator *core, const DecodedWord *word, const Operation *access,
                            uint32_t address)
{
    Error *report = core->options.overread;
    if (!report || access_direction(access) != DIRECTION_READ)
        return false;
    const Buffer *buffer = address_space_nearest_buffer(core->options.space, address);
    if (!buffer || (address - buffer->range.end >= OVERREAD_BYTES &&
                    buffer->range.begin - address - 1 >= OVERREAD_BYTES))
        return false;
    if (*report->message)
        return true;
    const int bytes = access->form->access_bytes;
    g_autoptr(GString) text = g_string_new(NULL);
    describe_buffer(text, buffer, address, bytes);
    error_at(report, EXIT_FAILED,
             program_line_at(core->program,
                             program_slot_address(core->program, word->address, access->slot)),
             "bad address: a %d-byte load %s; it gave zero", bytes, text->str);
    return true;
}
