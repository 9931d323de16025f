#include "pipeline/measure/loaded_kernel.h"

#include <string.h>

static bool map_block(LoadedKernel *kernel, Error *error)
{
    if (!kernel->block_address)
        kernel->block_address =
            address_space_add_buffer(simulator_space(kernel->core->simulator), kernel->block_size,
                                     &(BufferInfo){.name = "the launch block"}, error);
    return kernel->block_address != 0;
}

char *code_id_of(GBytes *code)
{
    return g_compute_checksum_for_bytes(G_CHECKSUM_MD5, code);
}

LoadedKernel *loaded_kernel_new(const char *name, GBytes *code, size_t block_size,
                                const SimOptions *options, Error *error)
{
    g_autoptr(LoadedKernel) kernel = g_new0(LoadedKernel, 1);
    kernel->name = g_strdup(name);
    kernel->code_id = code_id_of(code);
    kernel->block_size = MAX(block_size, sizeof(LaunchBlock));
    kernel->core = core_new(program_from_bytes(name, code, error), options, error);
    if (!kernel->core)
        return NULL;
    g_autofree char *symbol = g_strconcat(LAUNCHER_PREFIX, name, NULL);
    const ProgramSymbol *launcher = program_find_symbol(kernel->core->program, symbol);
    if (!launcher) {
        error_set(error, EXIT_FAILED, "the code of kernel '%s' has no launcher", name);
        return NULL;
    }
    kernel->launcher = launcher->range.begin;
    return map_block(kernel, error) ? g_steal_pointer(&kernel) : NULL;
}

void loaded_kernel_unmap_block(LoadedKernel *kernel)
{
    if (kernel->block_address)
        address_space_remove_buffer(simulator_space(kernel->core->simulator),
                                    kernel->block_address);
    kernel->block_address = 0;
}

void loaded_kernel_free(LoadedKernel *kernel)
{
    loaded_kernel_unmap_block(kernel);
    g_clear_pointer(&kernel->core, core_free);
    g_free(kernel->name);
    g_free(kernel->code_id);
    g_free(kernel);
}

bool loaded_kernel_launch(LoadedKernel *kernel, const LaunchBlock *block, Error *error)
{
    if (!map_block(kernel, error))
        return false;
    Simulator *simulator = kernel->core->simulator;
    uint8_t *on_core =
        address_space_bytes(simulator_space(simulator), kernel->block_address, kernel->block_size);
    memcpy(on_core, block, kernel->block_size);
    simulator_reset_figures(simulator);
    return simulator_call(simulator, kernel->launcher, &kernel->block_address, 1, NULL, error);
}

json_t *loaded_kernel_record(const LoadedKernel *kernel, const LaunchBlock *block)
{
    const Core *core = kernel->core;
    const LaunchFigures launch = {kernel->name, block, simulator_figures(core->simulator),
                                  core_figures_in_kernel(core, kernel->name)};
    json_t *record = launch_figures_to_json(&launch, program_machine(core->program));
    json_object_set_new(record, "code", json_string(kernel->code_id));
    json_object_set_new(record, "code_size", json_integer(core_code_size(core)));
    figures_set_accounts(record, core, false);
    return record;
}

const char *element_type_of(const char *pointer_type, char storage[ELEMENT_TYPE_SIZE])
{
    static const struct {
        const char *opencl;
        const char *element;
    } types[] = {{"char", "i8"},  {"short", "i16"}, {"int", "i32"},   {"long", "i64"},
                 {"half", "f16"}, {"float", "f32"}, {"double", "f64"}};
    const char *name = pointer_type + (pointer_type[0] == 'u');
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        if (!g_str_has_prefix(name, types[i].opencl))
            continue;
        const char *width = name + strlen(types[i].opencl);
        const int digits = (int)strspn(width, "0123456789");
        if (digits > 2 || width[digits] != '*')
            return NULL;
        g_snprintf(storage, ELEMENT_TYPE_SIZE, "%s%.*s%s", digits ? "v" : "", digits, width,
                   types[i].element);
        return storage;
    }
    return NULL;
}
