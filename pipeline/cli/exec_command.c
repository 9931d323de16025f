// `slotwise exec`: runs a native program with Slotwise as its only OpenCL platform. The options
// reach the platform as environment variables, and its launches come back in a journal.
#include "isa/machine/machine_file.h"
#include "pipeline/cli/commands.h"
#include "pipeline/cli/exec_study.h"
#include "pipeline/cli/explanation.h"
#include "pipeline/cli/observers.h"
#include "pipeline/cli/run_options.h"
#include "pipeline/measure/estimates_json.h"
#include "pipeline/opencl/common/journal.h"
#include "pipeline/opencl/common/settings.h"
#include "support/file.h"
#include "support/text.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define WHAT_IF_LAUNCHES 2 // of each kernel

enum { SIGNAL_STATUS_BASE = 128 }; // as shells report a signal

static const Option device_type_option = {
    .name = "--device-type",
    .value = "TYPE",
    .help = "the type that the device answers to: any (default), cpu, gpu or accelerator"};

static const Option exec_reference_option = {
    .name = "--reference",
    .value = "NAME",
    .help = "check launches against scalar (default), the unoptimized run, or none"};
static const Option check_launches_option = {
    .name = "--check-launches",
    .value = "WHICH",
    .help = "some (default): the first of each kernel and shape, and a few more; or all"};

static const Option capture_option = {
    .name = "--capture",
    .value = "FOLDER",
    .help = "save each distinct launch there as a launch file, with its source and data"};
static const Option capture_limit_option = {
    .name = "--capture-limit",
    .value = "N",
    .help = "capture at most this many launches of each kernel (default: 100)"};

// A private folder, which is the ICD loader's list of platforms and holds the journal and the
// kernels' costs.
typedef struct Session {
    char *folder;
    char *journal_path;
    char *captures; // the launches that --what-if runs again, unless the user captures; or NULL
} Session;

static char *absolute_paths(const CommandLine *line, const Option *option)
{
    g_autofree const char **paths = command_line_values(line, option);
    g_auto(GStrv) absolute = g_new0(char *, g_strv_length((char **)paths) + 1);
    for (int i = 0; paths[i]; i++)
        absolute[i] = g_canonicalize_filename(paths[i], NULL);
    return g_strjoinv(";", absolute);
}

// The program may change its folder before the platform opens a file.
static char *setting_value(const CommandLine *line, const Option *option)
{
    if (option->form == OPTION_FLAG)
        return g_strdup("yes");
    if (option == &set_option || option == &disable_option || option == &heuristic_option ||
        option == &dump_after_option) {
        g_autofree const char **values = command_line_values(line, option);
        return g_strjoinv(";", (char **)values);
    }
    if (option == &pass_plugin_option)
        return absolute_paths(line, option);
    const char *value = command_line_value(line, option, NULL);
    if (option == &capture_option || option == &cost_model_option)
        return g_canonicalize_filename(value, NULL);
    // As under `run`, a built-in name wins over a file that happens to share it.
    const bool may_be_file =
        option == &machine_option
            ? text_find(value, machine_builtin_names) < 0
            : (option == &sched_option || option == &assign_option) && strpbrk(value, "/.");
    const bool is_path = option == &trace_option
                             ? strcmp(value, "-") != 0
                             : may_be_file && g_file_test(value, G_FILE_TEST_IS_REGULAR);
    return is_path ? g_canonicalize_filename(value, NULL) : g_strdup(value);
}

static void export_options(const CommandLine *line)
{
    g_setenv("SLOTWISE_DEVICE_TYPE", "any", false);
    for (int i = 0; i < line->arguments.count; i++) {
        const Option *option = line->arguments.items[i].option;
        if (!option || option == &quiet_option || option == &what_if_option)
            continue;
        g_autofree char *name = platform_variable_name(option->name);
        g_autofree char *value = setting_value(line, option);
        g_setenv(name, value, true);
    }
}

// The compiler's options as the platform will pass them on, which the environment may have set.
static bool read_compile_options(const PlatformSettings *settings, json_t *description,
                                 Error *error)
{
    if (g_getenv("SLOTWISE_SET"))
        warn_of_empty_slot(&settings->machine, set_option.name);
    CommandLine line;
    if (!command_line_parse(&opencl_compile_command, settings->compiler_words, &line, error))
        return false;
    KernelOptions options;
    g_autoptr(Steering) steering = NULL;
    const bool ok = options_read_kernel_for(&line, &settings->machine, &options, error) &&
                    options_open_steering(&line, &options.codegen.passes, &steering, error);
    if (ok)
        options_describe_kernel(&line, &options, description);
    command_line_free(&line);
    return ok;
}

static bool start_trace(const char *path, Error *error)
{
    g_autofree char *header = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&header, &size);
    sim_trace_write_header(stream);
    fclose(stream);
    return file_write(path, header, size, error);
}

// --what-if does not repeat the host program, which may write files, but its captured launches.
static bool capture_for_what_if(Session *session, Error *error)
{
    session->captures = g_build_filename(session->folder, "launches", NULL);
    g_setenv("SLOTWISE_CAPTURE", session->captures, true);
    g_setenv("SLOTWISE_CAPTURE_LIMIT", G_STRINGIFY(WHAT_IF_LAUNCHES), false);
    return g_mkdir_with_parents(session->captures, S_IRWXU) == 0 ||
           file_error(error, session->captures, "capture into");
}

static bool session_open(Session *session, bool captures, Error *error)
{
    g_autofree char *library = file_installed_path(PLATFORM_LIBRARY);
    if (access(library, R_OK) != 0)
        return file_error(error, library, "open");
    g_autoptr(GError) cause = NULL;
    session->folder = g_dir_make_tmp("slotwise-exec-XXXXXX", &cause);
    if (!session->folder)
        return error_set(error, EXIT_BAD_INPUT, "%s", cause->message);
    g_autofree char *icd_path = g_build_filename(session->folder, "slotwise.icd", NULL);
    session->journal_path = g_build_filename(session->folder, "journal", NULL);
    g_setenv("OCL_ICD_VENDORS", session->folder, true);
    g_unsetenv("OCL_ICD_FILENAMES");
    g_unsetenv("OCL_ICD_DEFAULT_PLATFORM");
    g_setenv(JOURNAL_VARIABLE, session->journal_path, true);
    if (captures && !capture_for_what_if(session, error))
        return false;
    platform_settings_seal();
    return file_write(icd_path, library, strlen(library), error) &&
           file_write(session->journal_path, "", 0, error);
}

static void session_close(Session *session)
{
    if (session->captures)
        file_remove_folder(session->captures);
    if (session->folder)
        file_remove_folder(session->folder);
    g_free(session->captures);
    g_free(session->folder);
    g_free(session->journal_path);
}

static void prepare_child(void *interrupt_action)
{
    sigaction(SIGINT, interrupt_action, NULL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

// An interrupt ends only the program, so that its launches so far are still reported.
static bool run_program(char **words, int *status, Error *error)
{
    struct sigaction usual;
    sigaction(SIGINT, &(struct sigaction){.sa_handler = SIG_IGN}, &usual);
    g_autoptr(GError) cause = NULL;
    int wait_status;
    const GSpawnFlags flags =
        G_SPAWN_SEARCH_PATH | G_SPAWN_CHILD_INHERITS_STDIN | G_SPAWN_LEAVE_DESCRIPTORS_OPEN;
    const bool ok = g_spawn_sync(NULL, words, NULL, flags, prepare_child, &usual, NULL, NULL,
                                 &wait_status, &cause);
    sigaction(SIGINT, &usual, NULL);
    if (!ok) {
        // GLib's curly quotes would be taken for a slip of the user's.
        g_autofree char *message = g_str_to_ascii(cause->message, "C");
        return error_set(error, EXIT_BAD_INPUT, "%s", message);
    }
    if (WIFSIGNALED(wait_status))
        fprintf(stderr, "%s: %s\n", words[0], g_strsignal(WTERMSIG(wait_status)));
    *status = WIFSIGNALED(wait_status) ? SIGNAL_STATUS_BASE + WTERMSIG(wait_status)
                                       : WEXITSTATUS(wait_status);
    return true;
}

static bool report(const CommandLine *line, const PlatformSettings *settings,
                   const Session *session, json_t *description, int status, Error *error)
{
    FILE *journal = fopen(session->journal_path, "re");
    if (!journal)
        return error_at(error, EXIT_FAILED, (Location){session->journal_path, 0},
                        "cannot read it: %s", g_strerror(errno));
    g_autoptr(FigureTotals) totals = figure_totals_new(&settings->machine);
    json_auto_t *figures = journal_figures(journal, totals);
    const ExecRecords records = {journal, session->journal_path, totals, settings,
                                 session->captures ? session->captures : settings->capture_path};
    const bool studied = exec_write_studies(line, &records, error);
    fclose(journal);
    json_object_update(figures, description);
    figures_set_estimates(figures, &settings->machine, &settings->technology);
    figures_set_warnings(figures);
    json_object_set_new(figures, "exit_status", json_integer(status));
    if (!command_line_has(line, &quiet_option) && figures_integer(figures, "launch_count") > 0)
        figures_print(figures, stderr);
    if ((settings->stats_path && !figures_write(figures, settings->stats_path, error)) || !studied)
        return false;
    const char *refusal = json_string_value(json_object_get(figures, "refusal"));
    if (refusal) {
        *error = (Error){.status = EXIT_BAD_INPUT};
        error_append(error, "%s", refusal);
        return false;
    }
    const json_int_t failures = figures_integer(figures, "failed_launches");
    return failures == 0 || status != EXIT_OK ||
           error_set(error, EXIT_FAILED, "the program ended well, but %lld of its launches failed",
                     failures);
}

static bool execute(const CommandLine *line, char **words, int *status, Error *error)
{
    export_options(line);
    PlatformSettings settings = {0};
    Session session = {0};
    json_auto_t *description = json_object();
    const bool ok =
        check_run_outputs(line, words, error) &&
        (*command_line_value(line, &capture_option, ".") ||
         error_set(error, EXIT_BAD_INPUT, "--capture needs a folder's name")) &&
        platform_settings_read(&settings, error) && check_what_if(line, &settings.machine, error) &&
        read_compile_options(&settings, description, error) &&
        (!settings.trace_path || start_trace(settings.trace_path, error)) &&
        platform_settings_prepare_capture(&settings, error) &&
        session_open(&session, command_line_has(line, &what_if_option) && !settings.capture_path,
                     error) &&
        run_program(words, status, error) &&
        report(line, &settings, &session, description, *status, error);
    session_close(&session);
    platform_settings_free(&settings);
    return ok;
}

static int run(const CommandLine *line)
{
    g_autofree char **words = g_new0(char *, line->operands.count + line->rest_count + 1);
    for (int i = 0; i < line->operands.count; i++)
        words[i] = (char *)line->operands.items[i];
    for (int i = 0; i < line->rest_count; i++)
        words[line->operands.count + i] = line->rest[i];
    Error error;
    int status = EXIT_OK;
    const bool ok = words[0] ? execute(line, words, &status, &error)
                             : error_set(&error, EXIT_BAD_INPUT,
                                         "name the program to run: slotwise exec -- ./program");
    return ok ? status : (int)error_report(&error);
}

const Command exec_command = {
    .name = "exec",
    .usage = "[OPTIONS] -- COMMAND...",
    .summary = "run a native OpenCL program with Slotwise as its only platform",
    .description =
        "Runs an unchanged OpenCL program. Its kernels are compiled, simulated and checked, its "
        "output and exit status pass through, and the figures of its launches go to "
        "stderr. --wg applies to the launches that leave the group size open.",
    .options = (const Option *const[]){KERNEL_OPTIONS, SIMULATION_OPTIONS, &exec_reference_option,
                                       &check_launches_option, &device_type_option, &explain_option,
                                       &what_if_option, &profile_option, &capture_option,
                                       &capture_limit_option, NULL},
    .examples = "slotwise exec -- clinfo\n"
                "slotwise exec --machine vliw4 --stats launches.json -- ./nbody 1024\n"
                "slotwise exec --capture launches --explain why.txt -- ./nbody 1024\n",
    .max_operands = ANY_OPERAND_COUNT,
    .takes_rest = true,
    .run = run,
};
