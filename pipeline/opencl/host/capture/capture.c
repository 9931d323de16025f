#include "pipeline/opencl/host/capture/capture.h"

#include "pipeline/launch/file/extent.h"
#include "pipeline/launch/file/launch_file.h"
#include "pipeline/opencl/host/capture/arguments.h"
#include "pipeline/opencl/host/capture/folder.h"
#include "pipeline/opencl/host/device.h"
#include "pipeline/opencl/host/executable.h"
#include "pipeline/opencl/runtime/option_words.h"
#include "support/characters.h"
#include "support/warnings.h"
#include "vectorize/image_abi.h"

#include <inttypes.h>
#include <string.h>

// Addresses are left out, all but which arguments share an allocation.
static void digest_argument(GChecksum *digest, const KernelLaunch *launch, uint32_t index)
{
    const ParameterDescription *parameter = &launch->kernel->parameters[index];
    const ArgumentMemory *memory = &launch->memories[index];
    if (!memory->storage.address) {
        g_checksum_update(digest, (const uint8_t *)launch->block + parameter->offset,
                          parameter->size);
        return;
    }
    uint32_t first_user = 0;
    while (launch->memories[first_user].storage.address != memory->storage.address)
        first_user++;
    const uint32_t place[] = {first_user, memory->storage.size, memory->offset, memory->size};
    g_checksum_update(digest, (const uint8_t *)place, sizeof place);
    const size_t shape = offsetof(ImageDescriptor, width);
    if (memory->descriptor.address)
        g_checksum_update(digest, memory->descriptor.bytes + shape,
                          (gssize)(sizeof(ImageDescriptor) - shape));
}

static char *kind_of(const KernelLaunch *launch)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA1);
    g_checksum_update(digest, (const uint8_t *)launch->block, sizeof *launch->block);
    for (uint32_t i = 0; i < launch->kernel->parameter_count; i++)
        digest_argument(digest, launch, i);
    return g_strdup(g_checksum_get_string(digest));
}

bool capture_is_due(const Executable *executable, const KernelLaunch *launch)
{
    HostDevice *device = host_device();
    // The file has the whole range.
    if (!device->settings.capture_path || !launch_block_is_first_part(launch->block))
        return false;
    // A program that is built again is still the same one.
    g_autofree char *kernel = g_strconcat(executable->digest, launch->kernel->name, NULL);
    if (!json_object_get(device->captured, kernel))
        json_object_set_new_nocheck(device->captured, kernel, json_object());
    json_t *kinds = json_object_get(device->captured, kernel);
    g_autofree char *kind = kind_of(launch);
    if (json_object_get(kinds, kind))
        return false;
    if (json_object_size(kinds) < device->settings.capture_limit)
        return json_object_set_new(kinds, kind, json_true()) == 0;
    warning_at((Location){0},
               "kernel '%s' has more distinct launches than the %" PRIu64 " that were captured; "
               "--capture-limit raises that",
               launch->kernel->name, device->settings.capture_limit);
    return false;
}

// As a launch file splits it, and with no `${` for that to expand.
static void append_word(GString *options, const char *word)
{
    static const char plain[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_=.+,/";
    g_autofree char *quoted =
        *word && !word[strspn(word, plain)] ? g_strdup(word) : g_shell_quote(word);
    g_autoptr(GString) text = g_string_new(quoted);
    g_string_replace(text, "${", "$''{", 0);
    g_string_append_printf(options, "%s%s", options->len ? " " : "", text->str);
}

// Folders are left out, since the saved source holds its headers. NULL if no line can hold them.
static char *portable_options(const char *given)
{
    g_autoptr(GString) options = g_string_new(NULL);
    g_autofree char *word = g_malloc(strlen(given) + 1);
    while (option_next_word(&given, word)) {
        if (strcmp(word, "-I") == 0)
            option_next_word(&given, word);
        else if (!g_str_has_prefix(word, "-I"))
            append_word(options, word);
    }
    Error ignored;
    const bool fits = options->len < INI_MAX_LINE_LENGTH / 2 && !strpbrk(options->str, "\r\n") &&
                      characters_check_typed(options->str, (Location){0}, &ignored);
    return fits ? g_strdup(options->str) : NULL;
}

// A program that has no source of its own, such as one that was linked, is saved as bitcode.
static bool add_program(const Executable *executable, const char *folder, GString *text,
                        Error *error)
{
    const char *source = executable->whole_source;
    g_autofree char *options =
        source ? portable_options(executable->options ? executable->options : "") : NULL;
    const CapturedFile file = options ? (CapturedFile){"program", ".cl", source, strlen(source)}
                                      : (CapturedFile){"program", BITCODE_SUFFIX,
                                                       g_bytes_get_data(executable->bitcode, NULL),
                                                       g_bytes_get_size(executable->bitcode)};
    g_autofree char *name = capture_save_shared(folder, file, error);
    if (!name)
        return false;
    ini_append_entry(text, "source", name);
    if (options && *options)
        ini_append_entry(text, "options", options);
    return true;
}

static void add_size(GString *text, const char *start, const uint32_t size[LAUNCH_DIMENSIONS],
                     uint32_t dimensions)
{
    g_string_append(text, start);
    extent_append(text, (Extent){(int)dimensions, {size[0], size[1], size[2]}});
    g_string_append_c(text, '\n');
}

static bool uses_local_memory(const KernelDescription *kernel)
{
    for (uint32_t i = 0; i < kernel->parameter_count; i++)
        if (kernel->parameters[i].kind == PARAMETER_LOCAL)
            return true;
    return kernel->local_bytes > 0;
}

static void add_range(const KernelLaunch *launch, GString *text)
{
    const LaunchBlock *block = launch->block;
    const bool is_fixed = uses_local_memory(launch->kernel);
    add_size(text, "global = ", block->global_size, block->work_dim);
    if (is_fixed)
        g_string_append(text, "; Its local memory was sized for this group, so --wg leaves it.\n");
    add_size(text, is_fixed ? "local = fixed " : "local = ", block->enqueued_size, block->work_dim);
    const uint32_t *offset = block->enqueued_offset;
    if (offset[0] || offset[1] || offset[2])
        add_size(text, "offset = ", offset, block->work_dim);
}

bool capture_launch(const Executable *executable, const Snapshot *snapshot, bool matches_reference,
                    Error *error)
{
    const char *folder = host_device()->settings.capture_path;
    const KernelLaunch *launch = snapshot->launch;
    g_autoptr(GString) text = g_string_new("[launch]\n");
    if (!add_program(executable, folder, text, error))
        return false;
    ini_append_entry(text, "kernel", launch->kernel->name);
    add_range(launch, text);
    g_string_append(text, "\n[args]\n");
    if (!capture_arguments(snapshot, folder, text, error))
        return false;
    if (!matches_reference)
        g_string_append(text, "\n[check]\n; When it was captured, its results could not be "
                              "compared bit for bit with the reference.\nreference = none\n");
    g_autofree char *name = capture_save(
        folder, (CapturedFile){launch->kernel->name, ".ini", text->str, text->len}, error);
    return name != NULL;
}
