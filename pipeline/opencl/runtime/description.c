#include "pipeline/opencl/runtime/description.h"

#include "pipeline/launch/variables_image.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PARAMETERS = 1 << 16, MAX_BLOCK_SIZE = 1 << 24 };

typedef struct Reader {
    char *at;
    bool failed;
    uint32_t version; // of the kernel that is being read
} Reader;

static const char *read_text(Reader *reader)
{
    const char *field = reader->at;
    char *end = strchr(reader->at, '\n');
    reader->failed |= !end;
    if (!end)
        return "";
    *end = '\0';
    reader->at = end + 1;
    return field;
}

static uint32_t read_number(Reader *reader, uint32_t limit)
{
    const char *field = read_text(reader);
    char *end;
    const unsigned long number = strtoul(field, &end, 10);
    reader->failed |= end == field || *end != '\0' || number > limit;
    return reader->failed ? 0 : (uint32_t)number;
}

static Extent read_size(Reader *reader)
{
    int size[LAUNCH_DIMENSIONS];
    for (int i = 0; i < LAUNCH_DIMENSIONS; i++) {
        size[i] = (int)read_number(reader, INT32_MAX);
        reader->failed |= (size[i] == 0) != (size[0] == 0);
    }
    return extent_from_sizes(size);
}

static void read_parameter(Reader *reader, uint32_t block_size, ParameterDescription *parameter)
{
    parameter->kind = (ParameterKind)read_number(reader, PARAMETER_SAMPLER);
    parameter->name = read_text(reader);
    parameter->type = read_text(reader);
    parameter->base_type = read_text(reader);
    parameter->qualifiers = read_text(reader);
    parameter->access = read_text(reader);
    parameter->offset = read_number(reader, block_size);
    parameter->size = read_number(reader, block_size - parameter->offset);
    parameter->may_be_written = reader->version == 1 || read_number(reader, 1);
    const bool holds_size = parameter->kind == PARAMETER_LOCAL &&
                            parameter->size == LAUNCH_LOCAL_SIZE_OFFSET + sizeof(uint32_t);
    reader->failed |=
        parameter->offset < sizeof(LaunchBlock) ||
        (parameter->kind != PARAMETER_VALUE && parameter->size != sizeof(uint32_t) && !holds_size);
}

static void read_version_3(Reader *reader, KernelDescription *kernel)
{
    kernel->declared_count = read_number(reader, kernel->parameter_count);
    kernel->sub_group_size = read_number(reader, LAUNCH_MAX_GROUP_ITEMS);
    kernel->takes_partial_groups = read_number(reader, 1);
    kernel->variables = read_text(reader);
    reader->failed |= *kernel->variables && variables_image_size(kernel->variables) == 0;
}

static void read_kernel(Reader *reader, KernelDescription *kernel)
{
    *kernel = (KernelDescription){.variables = ""};
    reader->version = read_number(reader, DESCRIPTION_VERSION);
    reader->failed |= reader->version == 0;
    kernel->name = read_text(reader);
    kernel->attributes = read_text(reader);
    kernel->macros = read_text(reader);
    kernel->fixed_size = read_size(reader);
    kernel->local_bytes = read_number(reader, UINT32_MAX);
    kernel->private_bytes = read_number(reader, UINT32_MAX);
    kernel->block_size = read_number(reader, MAX_BLOCK_SIZE);
    kernel->parameter_count = read_number(reader, MAX_PARAMETERS);
    kernel->parameters = calloc(kernel->parameter_count + 1, sizeof *kernel->parameters);
    reader->failed |= !kernel->parameters || kernel->block_size < sizeof(LaunchBlock);
    for (uint32_t i = 0; !reader->failed && i < kernel->parameter_count; i++)
        read_parameter(reader, kernel->block_size, &kernel->parameters[i]);
    kernel->declared_count = kernel->parameter_count;
    if (reader->version >= 3)
        read_version_3(reader, kernel);
}

bool descriptions_parse(char *text, Descriptions *descriptions)
{
    *descriptions = (Descriptions){.text = text};
    Reader reader = {.at = text, .failed = !text};
    while (!reader.failed && *reader.at) {
        KernelDescription *kernels =
            realloc(descriptions->kernels, (descriptions->count + 1) * sizeof *kernels);
        reader.failed = !kernels;
        if (kernels) {
            descriptions->kernels = kernels;
            read_kernel(&reader, &kernels[descriptions->count++]);
        }
    }
    if (reader.failed)
        descriptions_free(descriptions);
    return !reader.failed;
}

void descriptions_free(Descriptions *descriptions)
{
    for (uint32_t i = 0; i < descriptions->count; i++)
        free(descriptions->kernels[i].parameters);
    free(descriptions->kernels);
    free(descriptions->text);
    *descriptions = (Descriptions){0};
}
