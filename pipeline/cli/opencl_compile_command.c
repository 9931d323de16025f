// The child process in which the OpenCL platform compiles.
#include "isa/machine/machine_file.h"
#include "pipeline/cli/commands.h"
#include "pipeline/cli/shared_options.h"
#include "pipeline/opencl/compiler/requests.h"

#include <poll.h>
#include <unistd.h>

// A host program may wait for all of its children, so this one does not stay for long.
enum { IDLE_MILLISECONDS = 2000, MAX_REQUESTS = 500 };

// NULL if the code must be made afresh: to be dumped or timed, or as a plug-in may have changed.
static char *settings_text(const CommandLine *line)
{
    const char *scheduler = command_line_value(line, &sched_option, "");
    if (command_line_has(line, &dump_after_option) || command_line_has(line, &time_passes_option) ||
        g_path_is_absolute(scheduler) ||
        g_path_is_absolute(command_line_value(line, &assign_option, "")) ||
        command_line_has(line, &cost_model_option) || command_line_has(line, &pass_plugin_option))
        return NULL;
    GString *text = g_string_new(NULL);
    for (int i = 0; i < line->arguments.count; i++)
        g_string_append_printf(text, "%s=%s\n", line->arguments.items[i].option->name,
                               line->arguments.items[i].value);
    return g_string_free(text, false);
}

static bool answer(const CommandLine *line, const json_t *request, Error *error)
{
    g_autofree char *machine_text = message_text(request, "machine");
    if (!machine_text ||
        json_integer_value(json_object_get(request, "version")) != PROTOCOL_VERSION)
        return error_set(error, EXIT_BAD_INPUT,
                         "the OpenCL platform and the compiler are of different versions");
    Machine machine;
    KernelOptions options;
    g_autoptr(Steering) steering = NULL;
    if (!machine_parse("the platform's machine", machine_text, NULL, &machine, error) ||
        !options_read_kernel_for(line, &machine, &options, error) ||
        !options_open_steering(line, &options.codegen.passes, &steering, error))
        return false;
    g_autofree char *folder = message_text(request, "folder");
    if (folder && chdir(folder) != 0 && chdir("/") != 0)
        return error_set(error, EXIT_FAILED, "there is no working folder");
    g_autofree char *settings = settings_text(line);
    json_auto_t *reply = compile_request_answer(request, &options, settings);
    return message_send(PROTOCOL_CHANNEL, reply) ||
           error_set(error, EXIT_FAILED, "the OpenCL platform has gone");
}

static int run(const CommandLine *line)
{
    struct pollfd channel = {.fd = PROTOCOL_CHANNEL, .events = POLLIN};
    for (int i = 0; i < MAX_REQUESTS && poll(&channel, 1, i ? IDLE_MILLISECONDS : -1) > 0; i++) {
        json_auto_t *request = message_receive(PROTOCOL_CHANNEL);
        Error error;
        if (!request)
            break;
        if (!answer(line, request, &error))
            return error_report(&error);
    }
    return EXIT_OK;
}

const Command opencl_compile_command = {
    .name = COMPILE_COMMAND,
    .usage = "[OPTIONS]",
    .summary = "compile for the OpenCL platform, which runs this itself",
    .options = (const Option *const[]){&method_option, &sched_option, &preset_option, &opt_option,
                                       &sub_group_size_option, PASS_OPTIONS, NULL},
    .hidden = true,
    .run = run,
};
