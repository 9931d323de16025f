// The child's streams are files in memory rather than pipes, which could block or raise SIGPIPE.
#include "pipeline/opencl/host/compiler_process.h"

#include "isa/machine/machine_file.h"
#include "pipeline/opencl/host/device.h"
#include "support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAM_COUNT = 3 };

// The number stays clear of the standard ones, which the host may have closed.
static int open_stream(void)
{
    const int first = memfd_create("slotwise", MFD_CLOEXEC);
    const int stream = first < 0 ? -1 : fcntl(first, F_DUPFD_CLOEXEC, STREAM_COUNT);
    if (first >= 0)
        close(first);
    return stream;
}

static char *read_stream(int stream)
{
    const off_t end = lseek(stream, 0, SEEK_END);
    const off_t size = MAX(end, 0);
    char *text = g_malloc0(size + 1);
    if (pread(stream, text, size, 0) != size)
        text[0] = '\0';
    return text;
}

// Returns 0 or an errno value.
static int run_child(const char *program, const int streams[STREAM_COUNT], int *wait_status)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, program, COMPILE_COMMAND, NULL);
    g_strv_builder_addv(builder, (const char **)host_device()->settings.compiler_words);
    g_auto(GStrv) words = g_strv_builder_end(builder);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAM_COUNT; i++)
        posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    pid_t child;
    const int code = posix_spawn(&child, program, &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    // If the host reaps its children itself, this fails once the child has ended.
    while (code == 0 && waitpid(child, wait_status, 0) < 0 && errno == EINTR)
        continue;
    return code;
}

static json_t *failed_reply(const char *program, int code, int wait_status, const char *complaints)
{
    g_autofree char *log =
        code != 0 ? g_strdup_printf("%s: error: cannot run it: %s\n", program, g_strerror(code))
        : WIFSIGNALED(wait_status)
            ? g_strdup_printf("%sslotwise: error: the compiler died: %s\n", complaints,
                              g_strsignal(WTERMSIG(wait_status)))
            : g_strdup(*complaints ? complaints : "slotwise: error: the compiler gave no answer\n");
    json_t *reply = json_pack("{si}", "outcome", BUILD_FAILED);
    message_set_text(reply, "log", log);
    return reply;
}

static json_t *exchange(const json_t *request, const int streams[STREAM_COUNT])
{
    g_autofree char *program = file_installed_path("bin/slotwise");
    g_autofree char *text = json_dumps(request, JSON_COMPACT);
    const ssize_t length = text ? (ssize_t)strlen(text) : 0;
    int wait_status = 0;
    const int code = pwrite(streams[STDIN_FILENO], text, length, 0) == length
                         ? run_child(program, streams, &wait_status)
                         : errno;
    g_autofree char *answer = read_stream(streams[STDOUT_FILENO]);
    g_autofree char *complaints = read_stream(streams[STDERR_FILENO]);
    json_t *reply = json_loads(answer, 0, NULL);
    if (!reply)
        return failed_reply(program, code, wait_status, complaints);
    fputs(complaints, stderr); // what --dump-after printed
    return reply;
}

json_t *compiler_process_ask(json_t *request, const char *build_options)
{
    g_autofree char *machine = machine_to_text(&host_device()->settings.machine);
    json_object_set_new(request, "version", json_integer(PROTOCOL_VERSION));
    message_set_text(request, "machine", machine);
    message_set_text(request, "options", build_options);
    const int streams[STREAM_COUNT] = {open_stream(), open_stream(), open_stream()};
    json_t *reply = exchange(request, streams);
    for (int i = 0; i < STREAM_COUNT; i++)
        if (streams[i] >= 0)
            close(streams[i]);
    json_decref(request);
    return reply;
}

BuildOutcome reply_outcome(const json_t *reply)
{
    const json_t *outcome = json_object_get(reply, "outcome");
    return json_is_integer(outcome) ? (BuildOutcome)json_integer_value(outcome) : BUILD_FAILED;
}
