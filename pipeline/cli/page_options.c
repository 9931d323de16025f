#include "pipeline/cli/page_options.h"

#include "pipeline/cli/explanation.h"
#include "pipeline/cli/run_options.h"
#include "pipeline/driver/rebuild.h"
#include "pipeline/driver/recipe.h"
#include "pipeline/page/html.h"
#include "support/file.h"
#include "support/text.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <string.h>
#include <sys/wait.h>

enum { MAX_VERSUS = 3 };

const Option html_option = {.name = "--html",
                            .value = "FILE",
                            .help = "write a page that shows the source, the IR, the words and "
                                    "diagrams of the loops, all linked"};
const Option versus_option = {.name = "--versus",
                              .value = "OPTIONS",
                              .help = "with --html, show a run with these options beside it, such "
                                      "as '--sched list'; may be repeated"};
const Option page_data_option = {.name = "--page-data", .value = "FILE"};

// What a --versus may hold, and what its run takes over from the first.
static const Command versus_command = {
    .name = "--versus",
    .usage = "'[OPTIONS] [BENCH | FILE]'",
    .options = (const Option *const[]){MACHINE_OPTIONS, &sched_option, &method_option, &wg_option,
                                       &preset_option, &opt_option, &disable_option,
                                       &heuristic_option, &cost_model_option, &pass_plugin_option,
                                       &profile_use_option, &choices_option, &param_option,
                                       &reference_option, &max_cycles_option, &allow_option, NULL},
    .max_operands = 1,
};

typedef struct Versus {
    char **words;
    CommandLine line;
} Versus;

static void versus_free(Versus *versus)
{
    command_line_free(&versus->line);
    g_strfreev(versus->words);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Versus, versus_free)

static bool versus_parse(const char *text, Versus *versus, Error *error)
{
    versus->words = text_split_command(text);
    if (!versus->words || !versus->words[0])
        return error_at(error, EXIT_BAD_INPUT, (Location){versus_option.name, 0}, "%s",
                        versus->words ? "it needs options, such as '--sched list'"
                                      : "a quotation mark is left open");
    return command_line_parse(&versus_command, versus->words, &versus->line, error);
}

bool wants_page(const CommandLine *line)
{
    return command_line_has(line, &html_option) || command_line_has(line, &page_data_option);
}

bool check_page_options(const CommandLine *line, Error *error)
{
    const Location where = {versus_option.name, 0};
    const char *page = command_line_value(line, &html_option, NULL);
    if (page && command_line_has(line, &no_run_option))
        return error_set(error, EXIT_BAD_INPUT, "--html shows a run; leave out --no-run");
    g_autofree const char **texts = command_line_values(line, &versus_option);
    for (int i = 0; texts[i]; i++) {
        if (!page)
            return error_at(error, EXIT_BAD_INPUT, where, "it needs --html FILE");
        if (i == MAX_VERSUS)
            return error_at(error, EXIT_BAD_INPUT, where, "there can be at most %d", MAX_VERSUS);
        g_auto(Versus) versus = {0};
        if (!versus_parse(texts[i], &versus, error))
            return false;
        // The page must not take the place of a file that only this run reads.
        ARRAY_PUSH(&versus.line.arguments, (Argument){&html_option, page});
        if (!check_run_outputs(&versus.line, NULL, error))
            return false;
    }
    return true;
}

static bool chooses_the_run(const Option *option)
{
    for (const Option *const *known = versus_command.options; *known; known++)
        if (*known == option)
            return true;
    return false;
}

// A page is passed on to others, so it names no folder of this computer.
static char *options_text(const CommandLine *line)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < line->arguments.count; i++) {
        const Argument argument = line->arguments.items[i];
        if (!chooses_the_run(argument.option))
            continue;
        g_autofree char *value = g_path_is_absolute(argument.value)
                                     ? g_path_get_basename(argument.value)
                                     : g_strdup(argument.value);
        g_string_append_printf(text, "%s%s %s", text->len > 0 ? " " : "", argument.option->name,
                               value);
    }
    return g_string_free(text, false);
}

static void add_options(const CommandLine *line, GStrvBuilder *command)
{
    for (int i = 0; i < line->arguments.count; i++) {
        const Argument argument = line->arguments.items[i];
        if (!chooses_the_run(argument.option))
            continue;
        g_autofree char *word = g_strconcat(argument.option->name, "=", argument.value, NULL);
        g_strv_builder_add(command, word);
    }
}

static char **versus_words(const CommandLine *line, const CommandLine *versus, const char *path)
{
    g_autofree char *program = file_installed_path("bin/slotwise");
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add_many(command, program, "explain", page_data_option.name, path,
                            (versus->operands.count > 0 ? versus : line)->operands.items[0], NULL);
    add_options(line, command);
    add_options(versus, command);
    if (line->rest_count > 0) {
        g_strv_builder_add(command, "--");
        g_strv_builder_addv(command, (const char **)line->rest);
    }
    return g_strv_builder_end(command);
}

static bool run_with_input(char **command, int input, const char *text, Error *error)
{
    g_autoptr(GError) failure = NULL;
    GPid child;
    int status;
    if (g_spawn_async_with_fds(NULL, command, NULL,
                               G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                               &child, input, -1, -1, &failure) &&
        waitpid(child, &status, 0) == child && g_spawn_check_wait_status(status, &failure))
        return true;
    const bool was_refused = g_error_matches(failure, G_SPAWN_EXIT_ERROR, EXIT_BAD_INPUT);
    return error_at(error, was_refused ? EXIT_BAD_INPUT : EXIT_FAILED,
                    (Location){versus_option.name, 0}, "the run with '%s' failed", text);
}

// A program must get the input that the first run got. A pipe or a terminal cannot give it twice,
// so then one byte stands in for it, and shows whether the program wanted any.
static bool run_on_same_input(char **command, const char *text, Error *error)
{
    if (lseek(STDIN_FILENO, 0, SEEK_CUR) >= 0) {
        // Opened anew, the file is read from its start, and our caller's place in it stays.
        const int input = open("/dev/stdin", O_RDONLY | O_CLOEXEC);
        if (input < 0)
            return file_error(error, "/dev/stdin", "read");
        const bool ran = run_with_input(command, input, text, error);
        close(input);
        return ran;
    }
    int ends[2];
    if (!g_unix_open_pipe(ends, FD_CLOEXEC, NULL))
        return file_error(error, "a pipe", "open");
    char byte = '\n';
    const bool was_written = write(ends[1], &byte, 1) == 1;
    close(ends[1]);
    const bool ran = run_with_input(command, ends[0], text, error);
    const bool was_read = was_written && read(ends[0], &byte, 1) == 0;
    close(ends[0]);
    return was_read ? error_at(error, EXIT_BAD_INPUT, (Location){versus_option.name, 0},
                               "each run needs the same standard input; give it as < FILE")
                    : ran;
}

// The other run is a process of its own, so that the two share no plug-in, warning or open file.
static json_t *run_versus(const CommandLine *line, const char *text, Error *error)
{
    g_auto(Versus) versus = {0};
    if (!versus_parse(text, &versus, error))
        return NULL;
    g_autofree char *folder = g_dir_make_tmp("slotwise-page-XXXXXX", NULL);
    if (!folder) {
        file_error(error, g_get_tmp_dir(), "write");
        return NULL;
    }
    g_autofree char *path = g_build_filename(folder, "run.json", NULL);
    g_auto(GStrv) command = versus_words(line, &versus.line, path);
    const bool ran = run_on_same_input(command, text, error);
    json_t *data = ran ? json_load_file(path, 0, NULL) : NULL;
    if (ran && !data)
        file_error(error, path, "read");
    file_remove_folder(folder);
    return data;
}

bool write_page(const CommandLine *line, const ExplainedRun *run, const json_t *figures,
                const IrListings *listings, Error *error)
{
    g_autofree char *options = options_text(line);
    const PageRun shown = {run, line->operands.items[0], options, figures, listings};
    json_auto_t *runs = json_array();
    if (json_array_append_new(runs, run_data(&shown, error)) != 0)
        return false;
    if (command_line_has(line, &page_data_option))
        return figures_write(json_array_get(runs, 0),
                             command_line_value(line, &page_data_option, NULL), error);
    g_autofree const char **texts = command_line_values(line, &versus_option);
    for (const char **text = texts; *text; text++)
        if (json_array_append_new(runs, run_versus(line, *text, error)) != 0)
            return false;
    return page_write(runs, command_line_value(line, &html_option, NULL), error);
}

static bool has_same_code(const Program *left, const Program *right)
{
    const AddressRange code = program_code_range(left);
    return code.end == program_code_range(right).end &&
           code.begin == program_code_range(right).begin &&
           memcmp(program_image(left)->constants.data, program_image(right)->constants.data,
                  code.end - code.begin) == 0;
}

// Other code comes of it if a profile or a plug-in had a say, or another version of Slotwise. That
// IR would mislead, so the page then has none.
bool write_program_page(const CommandLine *line, const ExplainedRun *run, Error *error)
{
    const Program *program = run->codes.items[0].core->program;
    g_auto(IrListings) listings = {0};
    Error ignored;
    g_autoptr(Program) again =
        program_has_recipe(program)
            ? program_rebuild(program, program_machine(program), NULL, &listings, &ignored)
            : NULL;
    if (!again || !has_same_code(program, again))
        ir_listings_free(&listings);
    return write_page(line, run, NULL, &listings, error);
}
