// The child process in which the OpenCL platform compiles.
#include "isa/machine/machine_file.h"
#include "pipeline/cli/commands.h"
#include "pipeline/cli/shared_options.h"
#include "pipeline/opencl/compiler/requests.h"

// NULL if the code must be made afresh: to be dumped, or because a plug-in may have changed.
static char *settings_text(const CommandLine *line)
{
    const char *scheduler = command_line_value(line, &sched_option, "");
    if (command_line_has(line, &dump_after_option) || g_path_is_absolute(scheduler))
        return NULL;
    GString *text = g_string_new(NULL);
    for (int i = 0; i < line->arguments.count; i++)
        g_string_append_printf(text, "%s=%s\n", line->arguments.items[i].option->name,
                               line->arguments.items[i].value);
    return g_string_free(text, false);
}

static bool answer(const CommandLine *line, Error *error)
{
    json_auto_t *request = json_loadf(stdin, 0, NULL);
    g_autofree char *machine_text = message_text(request, "machine");
    if (!machine_text ||
        json_integer_value(json_object_get(request, "version")) != PROTOCOL_VERSION)
        return error_set(error, EXIT_BAD_INPUT,
                         "the OpenCL platform and the compiler are of different versions");
    Machine machine;
    KernelOptions options;
    if (!machine_parse("the platform's machine", machine_text, NULL, &machine, error) ||
        !options_read_kernel_for(line, &machine, &options, error))
        return false;
    g_autofree char *settings = settings_text(line);
    json_auto_t *reply = compile_request_answer(request, &options, settings);
    json_dumpf(reply, stdout, JSON_COMPACT);
    return true;
}

static int run(const CommandLine *line)
{
    Error error;
    return answer(line, &error) ? EXIT_OK : (int)error_report(&error);
}

const Command opencl_compile_command = {
    .name = COMPILE_COMMAND,
    .usage = "[OPTIONS] < REQUEST",
    .summary = "compile for the OpenCL platform, which runs this itself",
    .options = (const Option *const[]){&method_option, &sched_option, &preset_option,
                                       &disable_option, &dump_after_option, NULL},
    .hidden = true,
    .run = run,
};
