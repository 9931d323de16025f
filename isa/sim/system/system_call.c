// Takes a system call's arguments from the core, checks its pointers, and serves it.
#include "isa/sim/system/system.h"

enum { MAX_PATH_BYTES = 4096 };

typedef struct Call {
    Simulator *core;
    const DecodedWord *word;
    int slot;
    uint32_t arguments[3];
    bool faulted;
    const uint8_t *stored; // the buffer that the call may have filled
    uint32_t stored_size;
} Call;

static uint8_t *buffer_argument(Call *call, Direction direction, uint32_t address, uint32_t size)
{
    Simulator *core = call->core;
    if (size == 0)
        return core->memory;
    uint8_t *bytes = address_space_bytes(core->options.space, address, size);
    if (bytes && page_limits_allow(core->memory, direction, address, 1)) {
        if (direction == DIRECTION_WRITE)
            call->stored = bytes, call->stored_size = size;
        return bytes;
    }
    call->faulted = true;
    fault_set(&core->fault, call->word, call->slot,
              "bad address: the system call cannot %s %u bytes at 0x%08x",
              direction == DIRECTION_READ ? "read" : "write", size, address);
    return NULL;
}

// NULL on a fault, and if the path is too long.
static const char *path_argument(Call *call, uint32_t address)
{
    for (uint32_t length = 0; length < MAX_PATH_BYTES; length++) {
        const uint8_t *byte = buffer_argument(call, DIRECTION_READ, address + length, 1);
        if (!byte)
            break;
        if (*byte == '\0')
            return (const char *)byte - length;
    }
    return NULL;
}

static int32_t serve_path_call(Call *call, SystemCall number)
{
    OpenFiles *files = call->core->files;
    const char *path = path_argument(call, call->arguments[0]);
    const char *other =
        path && number == SYS_RENAME ? path_argument(call, call->arguments[1]) : path;
    if (!other)
        return -SYS_ENAMETOOLONG;
    switch (number) {
    case SYS_OPEN:
        return open_files_open(files, path, call->arguments[1], call->arguments[2]);
    case SYS_RENAME:
        return open_files_rename(files, path, other);
    case SYS_MAKE_FOLDER:
        return file_system_make_folder(files, path, call->arguments[1]);
    case SYS_REMOVE_FOLDER:
        return file_system_remove_folder(files, path);
    case SYS_ENTER_FOLDER:
        return open_files_enter(files, path);
    case SYS_REAL_PATH: {
        uint8_t *buffer =
            buffer_argument(call, DIRECTION_WRITE, call->arguments[1], call->arguments[2]);
        return buffer ? file_system_real_path(files, path, buffer, call->arguments[2]) : 0;
    }
    default:
        return open_files_unlink(files, path);
    }
}

static int32_t set_attribute(Call *call, SystemCall number)
{
    OpenFiles *files = call->core->files;
    const uint32_t *arguments = call->arguments;
    const char *path = arguments[0] ? path_argument(call, arguments[0]) : NULL;
    if (arguments[0] && !path)
        return -SYS_ENAMETOOLONG;
    if (number == SYS_SET_MODE)
        return file_system_set_mode(files, path, arguments[1], arguments[2]);
    if (!arguments[2])
        return file_system_set_times(files, path, arguments[1], NULL);
    SystemFileTimes times;
    const uint8_t *bytes = buffer_argument(call, DIRECTION_READ, arguments[2], sizeof times);
    return bytes ? file_system_set_times(files, path, arguments[1],
                                         memcpy(&times, bytes, sizeof times))
                 : 0;
}

static int32_t read_status(Call *call)
{
    SystemFileStatus status;
    uint8_t *bytes = buffer_argument(call, DIRECTION_WRITE, call->arguments[1], sizeof status);
    const int32_t result = file_system_status(call->core->files, call->arguments[0], &status);
    if (bytes)
        memcpy(bytes, &status, sizeof status);
    return result;
}

static int32_t list_folder(Call *call)
{
    const uint32_t *arguments = call->arguments;
    uint8_t *buffer = buffer_argument(call, DIRECTION_WRITE, arguments[1], arguments[2]);
    return buffer ? file_system_list(call->core->files, arguments[0], buffer, arguments[2]) : 0;
}

static int32_t transfer(Call *call, bool to_core)
{
    const uint32_t file = call->arguments[0], size = call->arguments[2];
    uint8_t *bytes =
        buffer_argument(call, to_core ? DIRECTION_WRITE : DIRECTION_READ, call->arguments[1], size);
    if (!bytes)
        return 0;
    return to_core ? open_files_read(call->core->files, file, bytes, size)
                   : open_files_write(call->core->files, file, bytes, size);
}

static int32_t move_heap_end(AddressSpace *space, int32_t change)
{
    const uint32_t old_end = space->heap_end;
    return address_space_set_heap_end(space, (int64_t)old_end + change) ? (int32_t)old_end
                                                                        : -SYS_ENOMEM;
}

static int32_t read_clock(Call *call)
{
    uint64_t time = call->core->cycles;
    uint8_t *bytes = buffer_argument(call, DIRECTION_WRITE, call->arguments[1], sizeof time);
    if (!bytes || call->arguments[0] > SYS_CLOCK_MICROSECONDS)
        return -SYS_EINVAL;
    if (call->arguments[0] == SYS_CLOCK_MICROSECONDS)
        time /= (uint64_t)call->core->machine.clock_mhz;
    memcpy(bytes, &time, sizeof time);
    return 0;
}

static int32_t stop(Call *call, const char *cause)
{
    call->faulted = true;
    fault_set(&call->core->fault, call->word, call->slot, "%s", cause);
    return 0;
}

static int32_t serve(Call *call, uint32_t number)
{
    Simulator *core = call->core;
    const uint32_t *arguments = call->arguments;
    switch (number) {
    case SYS_EXIT:
        core->state = SIM_FINISHED;
        core->exit_status = (int)(arguments[0] & UINT8_MAX);
        return (int32_t)arguments[0];
    case SYS_OPEN:
    case SYS_UNLINK:
    case SYS_RENAME:
    case SYS_MAKE_FOLDER:
    case SYS_REMOVE_FOLDER:
    case SYS_ENTER_FOLDER:
    case SYS_REAL_PATH:
        return serve_path_call(call, number);
    case SYS_SET_MODE:
    case SYS_SET_TIMES:
        return set_attribute(call, number);
    case SYS_FILE_STATUS:
        return read_status(call);
    case SYS_LIST_FOLDER:
        return list_folder(call);
    case SYS_DUPLICATE:
        return open_files_duplicate(core->files, arguments[0], arguments[1], arguments[2]);
    case SYS_TRUNCATE:
        return file_system_truncate(core->files, arguments[0], (int32_t)arguments[1]);
    case SYS_CLOSE:
        return open_files_close(core->files, arguments[0]);
    case SYS_READ:
    case SYS_WRITE:
        return transfer(call, number == SYS_READ);
    case SYS_SEEK:
        return open_files_seek(core->files, arguments[0], (int32_t)arguments[1], arguments[2]);
    case SYS_FILE_KIND:
        return open_files_kind(core->files, arguments[0]);
    case SYS_FILE_SIZE:
        return open_files_size(core->files, arguments[0]);
    case SYS_SBRK:
        return move_heap_end(core->options.space, (int32_t)arguments[0]);
    case SYS_CLOCK:
        return read_clock(call);
    case SYS_REGION_BEGIN:
    case SYS_REGION_END:
        core_mark_region(core, number == SYS_REGION_BEGIN);
        return 0;
    case SYS_ABORT:
        return stop(call, "the program aborted");
    case SYS_TRAP:
        return stop(call, "the program reached a trap");
    default:
        return stop(call, "there is no such system call");
    }
}

static bool stays_in_core(uint32_t number)
{
    return number == SYS_EXIT || number == SYS_SBRK || number == SYS_REGION_BEGIN ||
           number == SYS_REGION_END || number == SYS_ABORT || number == SYS_TRAP;
}

static int32_t replay(Call *call, CallLog *log, uint32_t number)
{
    CallAnswer answer;
    const uint8_t *stored = call_log_next(log, number, &answer);
    if (!stored)
        return stop(call, "the run that is being repeated made no such system call here");
    uint8_t *buffer = buffer_argument(call, DIRECTION_WRITE, call->arguments[1], answer.size);
    if (buffer)
        memcpy(buffer, stored, answer.size);
    return answer.result;
}

static int32_t replay_write(Call *call, const CallLog *log)
{
    const uint32_t size = call->arguments[2];
    const uint8_t *bytes = log->written && size > 0
                               ? buffer_argument(call, DIRECTION_READ, call->arguments[1], size)
                               : NULL;
    if (bytes)
        g_checksum_update(log->written, bytes, size);
    return (int32_t)size;
}

// Writes are not logged, and always succeed when repeated: another build prints other addresses.
static int32_t serve_with_log(Call *call, CallLog *log, uint32_t number)
{
    if (log->replays)
        return number == SYS_WRITE ? replay_write(call, log) : replay(call, log, number);
    const int32_t result = serve(call, number);
    const uint32_t size = number == SYS_READ ? (uint32_t)MAX(result, 0) : call->stored_size;
    if (number != SYS_WRITE)
        call_log_add(log, (CallAnswer){number, result, size}, call->stored);
    return result;
}

static bool ask_platform(const Call *call, uint32_t number, uint32_t *result)
{
    Simulator *core = call->core;
    SimPlatform *platform = core->options.platform;
    const SimCallOutcome outcome =
        platform->call(platform, core, number, call->arguments, result, core->error);
    if (outcome == SIM_CALL_WAIT)
        core->state = SIM_WAITING;
    core->platform_failed = outcome == SIM_CALL_FAILED;
    return outcome == SIM_CALL_DONE;
}

bool system_call(Simulator *core, const DecodedWord *word, const Operation *operation,
                 uint32_t *result)
{
    const uint32_t number = (uint32_t)operation->sources[0].value;
    Call call = {.core = core,
                 .word = word,
                 .slot = operation->slot,
                 .arguments = {core->scalars[1], core->scalars[2], core->scalars[3]}};
    if (number >= SYS_FIRST_PLATFORM_CALL && core->options.platform)
        return ask_platform(&call, number, result);
    CallLog *log = core->options.call_log;
    *result = (uint32_t)(log && !stays_in_core(number) ? serve_with_log(&call, log, number)
                                                       : serve(&call, number));
    return !call.faulted;
}
