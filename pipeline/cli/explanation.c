#include "pipeline/cli/explanation.h"

#include "pipeline/cli/page_options.h"
#include "pipeline/cli/run_options.h"
#include "pipeline/explain/explanation.h"
#include "support/file.h"

const Option detail_option = {
    .name = "--detail",
    .help = "add the compiler's decisions by source line, and every loop's bounds and words",
    .form = OPTION_FLAG};
const Option what_if_option = {
    .name = "--what-if",
    .help = "compile and run again with one thing changed at a time, and rank the gains",
    .form = OPTION_FLAG};
const Option no_run_option = {
    .name = "--no-run",
    .help = "list a program's loops with their bounds and words, without running it",
    .form = OPTION_FLAG};
const Option answer_option = {.name = "--answer", .form = OPTION_FLAG};

bool wants_explanation(const CommandLine *line)
{
    const bool page_has_stdout = g_str_equal(command_line_value(line, &html_option, ""), "-");
    return (command_line_has(line, &answer_option) && !page_has_stdout) ||
           command_line_has(line, &explain_option);
}

bool check_what_if(const CommandLine *line, const Machine *machine, Error *error)
{
    if (!command_line_has(line, &what_if_option))
        return true;
    if (!wants_explanation(line))
        return error_set(error, EXIT_BAD_INPUT, "--what-if needs --explain FILE to write to");
    if (command_line_has(line, &no_run_option))
        return error_set(error, EXIT_BAD_INPUT, "--what-if measures runs; leave out --no-run");
    return !machine_is_manycore(machine) ||
           error_set(error, EXIT_BAD_INPUT,
                     "--what-if changes a single core, and '%s' is a manycore; sweep it instead",
                     machine->name);
}

static bool add_gains(const ExplainedRun *run, Rerun rerun, GString *text, Error *error)
{
    g_auto(Gains) gains = {0};
    if (!gains_measure(rerun.work, &run->machine, &gains, error))
        return false;
    gains_write(&gains, rerun.subject, text);
    return true;
}

// The answer is written even if the reruns fail.
bool write_explanation(const CommandLine *line, const ExplainedRun *run, Rerun rerun, Error *error)
{
    const bool has_detail =
        command_line_has(line, &detail_option) || command_line_has(line, &explain_option);
    g_auto(Answer) answer = answer_find(run);
    g_autoptr(GString) text = g_string_new(NULL);
    explain_answer(&answer, has_detail, text);
    const bool measured = !command_line_has(line, &what_if_option) || !rerun.work ||
                          add_gains(run, rerun, text, error);
    if (has_detail)
        explain_detail(run, text);
    return file_write(command_line_value(line, &explain_option, "-"), text->str, text->len,
                      error) &&
           measured;
}
