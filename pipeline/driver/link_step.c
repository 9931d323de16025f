#include "pipeline/driver/link_step.h"

#include "isa/elf/elf_file.h"
#include "pipeline/driver/placeholder.h"
#include "pipeline/driver/recipe.h"
#include "pipeline/driver/whole_program.h"
#include "support/file.h"
#include "support/warnings.h"

typedef struct Link {
    LinkCompiler compiler;
    WholeProgram program;
    LinkOptions options;
} Link;

static const char **terminated(const WordArray *words)
{
    const char **list = g_new0(const char *, words->count + 1);
    for (int i = 0; i < words->count; i++)
        list[i] = words->items[i];
    return list;
}

// Archives are passed over, and the linker reports a damaged object.
static Machine program_machine_of(const DriverJob *job, const LinkInput *inputs, int count)
{
    for (int i = 0; !job->machine_is_chosen && i < count; i++) {
        ElfFile file;
        Error ignored;
        if (!elf_file_open(inputs[i].name, inputs[i].bytes, &file, &ignored))
            continue;
        Machine machine;
        const bool has_machine = elf_file_machine(&file, &machine, &ignored);
        elf_file_close(&file);
        if (has_machine)
            return machine;
    }
    return job->kernel.codegen.machine;
}

static GBytes *compile_apart(LinkCompiler *self, const LinkInput *placeholder, Error *error)
{
    return whole_program_compile_apart(&((const Link *)self)->program, placeholder, error);
}

static bool has_placeholders(const LinkSurvey *survey)
{
    for (int i = 0; i < survey->objects.count; i++)
        if (is_placeholder(&survey->objects.items[i]))
            return true;
    return false;
}

// The members of the survey stay in, even if the optimizer has removed what referred to them.
static GBytes *link_as_whole(const Link *link, Error *error)
{
    g_autoptr(GBytes) merged = whole_program_compile(&link->program, error);
    if (!merged)
        return NULL;
    ARRAY(LinkInput) inputs = {0};
    const LinkSurvey *survey = link->program.survey;
    bool is_placed = false;
    for (int i = 0; i < survey->objects.count; i++) {
        if (!is_placeholder(&survey->objects.items[i])) {
            ARRAY_PUSH(&inputs, survey->objects.items[i]);
        } else if (!is_placed) {
            ARRAY_PUSH(&inputs, (LinkInput){"(files with -flto)", merged});
            is_placed = true;
        }
    }
    for (int i = 0; i < link->options.input_count; i++)
        if (link_is_archive(link->options.inputs[i].bytes))
            ARRAY_PUSH(&inputs, link->options.inputs[i]);
    LinkOptions options = link->options;
    options.inputs = inputs.items;
    options.input_count = inputs.count;
    GBytes *program = link_program(&options, error);
    ARRAY_FREE(&inputs);
    return program;
}

static GBytes *link_surveyed(const Link *link, Error *error)
{
    if (link->program.job->lto == LTO_REFUSED || !has_placeholders(link->program.survey))
        return link_program(&link->options, error);
    Error as_whole;
    GBytes *program = link_as_whole(link, &as_whole);
    if (program)
        return program;
    // Merged code no longer knows its files. Compiled apart, the faulty one is named.
    program = link_program(&link->options, error);
    if (program)
        warning_at((Location){0}, "the files with -flto were compiled one by one, after this: %s",
                   as_whole.message);
    return program;
}

GBytes *link_step(const DriverJob *job, const LinkInput *inputs, int input_count,
                  const WordArray *installed, Error *error)
{
    const Machine machine = program_machine_of(job, inputs, input_count);
    g_autofree const char **keep = terminated(&job->keep);
    g_autofree const char **extra = terminated(installed);
    g_autofree const char **llvm_options = terminated(&job->llvm_options);
    g_autoptr(GString) map = job->map ? g_string_new(NULL) : NULL;
    g_autoptr(Libraries) libraries =
        libraries_open(&machine, &(LibraryChoice){.scheduler = job->kernel.codegen.scheduler,
                                                  .assigner = job->kernel.codegen.assigner,
                                                  .passes = &job->kernel.codegen.passes,
                                                  .extra = extra,
                                                  .llvm_options = llvm_options});
    g_auto(LinkSurvey) survey = {0};
    Link link = {
        .compiler = {compile_apart},
        .program = {job, &machine, libraries, &survey},
        .options = {.inputs = inputs,
                    .input_count = input_count,
                    .library = job->standard_libraries ? libraries_for_linker(libraries) : NULL,
                    .compiler = &link.compiler,
                    .machine = &machine,
                    .entry = job->entry,
                    .keep = keep,
                    .keep_unused = job->keep_unused,
                    .strips = job->strips,
                    .stack_size = job->stack_size,
                    .map = map}};
    if (job->links_partially)
        return link_partially(&link.options, error);
    if (!link_survey(&link.options, &survey, error))
        return NULL;
    g_autoptr(GBytes) recipe = recipe_pack(&link.options, extra, &survey);
    link.options.recipe = recipe;
    g_autoptr(GBytes) program = link_surveyed(&link, error);
    if (!program || (map && !file_write(job->map, map->str, map->len, error)))
        return NULL;
    return g_steal_pointer(&program);
}
