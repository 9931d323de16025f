#include "pipeline/opencl/common/study.h"

#include "pipeline/messages/message.h"
#include "pipeline/opencl/common/journal.h"
#include "support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

json_t *remarks_to_json(const RemarkArray *remarks)
{
    json_t *list = json_array();
    for (int i = 0; i < remarks->count; i++) {
        json_t *remark =
            json_pack("{si sb}", "line", remarks->items[i].line, "plan", remarks->items[i].is_plan);
        message_set_text(remark, "file", remarks->items[i].file);
        message_set_text(remark, "text", remarks->items[i].text);
        json_array_append_new(list, remark);
    }
    return list;
}

json_t *study_record(const char *kernel, const char *group_size, const char *source,
                     const json_t *compiled)
{
    json_t *record = json_pack("{sO sO*}", "code", json_object_get(compiled, "code"), "remarks",
                               json_object_get(compiled, "remarks"));
    g_autoptr(GBytes) code = message_bytes(compiled, "code");
    g_autofree char *code_id = code_id_of(code);
    message_set_text(record, JOURNAL_COMPILED_KEY, code_id);
    message_set_text(record, "name", kernel);
    message_set_text(record, "group", group_size);
    message_set_text(record, "source", source);
    return record;
}

static StudiedKernel read_kernel(const json_t *record, Error *error)
{
    StudiedKernel kernel = {.name = message_text(record, "name"),
                            .group_size = message_text(record, "group"),
                            .code_id = message_text(record, JOURNAL_COMPILED_KEY),
                            .source = message_text(record, "source")};
    g_autoptr(GBytes) code = message_bytes(record, "code");
    kernel.core = core_new(program_from_bytes(kernel.name, code, error), &(SimOptions){0}, error);
    const json_t *remarks = json_object_get(record, "remarks");
    for (size_t i = 0; i < json_array_size(remarks); i++) {
        const json_t *remark = json_array_get(remarks, i);
        ARRAY_PUSH(&kernel.remarks,
                   (Remark){.file = message_text(remark, "file"),
                            .line = (int)figures_integer(remark, "line"),
                            .text = message_text(remark, "text"),
                            .is_plan = json_is_true(json_object_get(remark, "plan"))});
    }
    return kernel;
}

bool study_read_kernels(FILE *journal, StudiedKernels *kernels, Error *error)
{
    json_auto_t *known = json_object();
    g_autofree char *line = NULL;
    if (fseek(journal, 0, SEEK_SET) != 0)
        return error_set(error, EXIT_FAILED, "cannot read the journal: %s", g_strerror(errno));
    for (size_t size = 0; getline(&line, &size, journal) > 0;) {
        json_auto_t *record = json_loads(line, 0, NULL);
        const char *id = json_string_value(json_object_get(record, JOURNAL_COMPILED_KEY));
        if (!id || json_object_get(known, id))
            continue;
        json_object_set_new(known, id, json_true());
        ARRAY_PUSH(kernels, read_kernel(record, error));
        if (!kernels->items[kernels->count - 1].core)
            return false;
    }
    return true;
}

void studied_kernels_free(StudiedKernels *kernels)
{
    for (int i = 0; i < kernels->count; i++) {
        StudiedKernel *kernel = &kernels->items[i];
        for (int j = 0; j < kernel->remarks.count; j++) {
            g_free(kernel->remarks.items[j].file);
            g_free(kernel->remarks.items[j].text);
        }
        ARRAY_FREE(&kernel->remarks);
        g_clear_pointer(&kernel->core, core_free);
        g_free(kernel->name);
        g_free(kernel->group_size);
        g_free(kernel->code_id);
        g_free(kernel->source);
    }
    ARRAY_FREE(kernels);
}

// Several processes may add to them at once.
typedef struct SharedCosts {
    _Atomic uint64_t of[COST_COUNT];
    _Atomic uint32_t callee; // a kernel's calls are direct, so each has only one
    _Atomic uint64_t calls;
    _Atomic uint64_t call_cycles;
} SharedCosts;

// The costs of each slot of a kernel's code, for each place at which a word may start.
typedef struct CostFile {
    SharedCosts *operations;
    size_t count;
} CostFile;

static uint32_t place_bytes(const Machine *machine)
{
    return machine->stop_bits ? CODE_ALIGNMENT : (uint32_t)machine_word_bytes(machine);
}

static bool map_costs(const char *journal_path, const char *code_id, const Core *core,
                      CostFile *file, Error *error)
{
    g_autofree char *path = g_strconcat(journal_path, ".", code_id, NULL);
    const Machine *machine = program_machine(core->program);
    file->count = ((size_t)core_code_size(core) / place_bytes(machine) + 1) * machine->slots;
    const size_t size = file->count * sizeof *file->operations;
    const int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor < 0)
        return file_error(error, path, "open");
    errno = posix_fallocate(descriptor, 0, (off_t)size);
    file->operations =
        errno ? MAP_FAILED : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    const bool ok = file->operations != MAP_FAILED || file_error(error, path, "write");
    close(descriptor);
    return ok;
}

static void unmap_costs(CostFile file)
{
    munmap(file.operations, file.count * sizeof *file.operations);
}

bool study_add_costs(const char *journal_path, const LoadedKernel *kernel, Error *error)
{
    const Program *program = kernel->core->program;
    const Machine *machine = program_machine(program);
    CostFile file = {0};
    if (!map_costs(journal_path, kernel->code_id, kernel->core, &file, error))
        return false;
    bool marked;
    SlotCostsArray slots = simulator_costs(kernel->core->simulator, &marked);
    for (int i = 0; i < slots.count; i++) {
        const SlotCosts *slot = &slots.items[i];
        const uint32_t offset = slot->word - program_code_range(program).begin;
        SharedCosts *sum =
            &file.operations[offset / place_bytes(machine) * machine->slots + slot->slot];
        for (Cost cost = 0; cost < COST_COUNT; cost++)
            if (slot->costs.of[cost])
                sum->of[cost] += slot->costs.of[cost];
        if (slot->call.callee) {
            sum->callee = slot->call.callee;
            sum->calls += slot->call.calls;
            sum->call_cycles += slot->call.cycles;
        }
    }
    ARRAY_FREE(&slots);
    unmap_costs(file);
    return true;
}

bool study_read_costs(const char *journal_path, const StudiedKernel *kernel, SlotCostsArray *slots,
                      Error *error)
{
    const Program *program = kernel->core->program;
    const Machine *machine = program_machine(program);
    CostFile file = {0};
    if (!map_costs(journal_path, kernel->code_id, kernel->core, &file, error))
        return false;
    for (size_t i = 0; i < file.count; i++) {
        SlotCosts slot = {.slot = (int)(i % machine->slots)};
        slot.word = program_code_range(program).begin + i / machine->slots * place_bytes(machine);
        const SharedCosts *sum = &file.operations[i];
        slot.call = (CallArc){slot.word, sum->callee, sum->calls, sum->call_cycles};
        bool ran = false;
        for (Cost cost = 0; cost < COST_COUNT; cost++) {
            slot.costs.of[cost] = sum->of[cost];
            ran |= slot.costs.of[cost] > 0;
        }
        if (ran)
            ARRAY_PUSH(slots, slot);
    }
    unmap_costs(file);
    return true;
}
