#include "bench/common/process.h"

#include "bench/common/interrupt.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { KEPT_BYTES = 1 << 16, POLL_MILLISECONDS = 50, MAX_COMPLAINT_CHARACTERS = 400 };
enum { OUTPUT, ERRORS, STREAM_COUNT };

typedef struct Child {
    GPid id;
    struct pollfd pipes[STREAM_COUNT];
    GString *kept[STREAM_COUNT];
    GChecksum *output_digest;
    bool keeps_all_errors;
} Child;

// In a group of its own, the child can be stopped with all that it started. It must then be told
// when this program dies, as no terminal will tell it.
static void prepare_child(gpointer watch)
{
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (watch)
        watch_enter(watch);
}

// Returns whether a pipe had anything to say.
static bool read_pipes(Child *child, int milliseconds)
{
    if (poll(child->pipes, STREAM_COUNT, milliseconds) <= 0)
        return false;
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        struct pollfd *pipe = &child->pipes[stream];
        if (!pipe->revents)
            continue;
        char block[1 << 14];
        const ssize_t size = read(pipe->fd, block, sizeof block);
        if (size <= 0) {
            close(pipe->fd);
            pipe->fd = -1;
            continue;
        }
        if (child->kept[stream]->len < KEPT_BYTES || (stream == ERRORS && child->keeps_all_errors))
            g_string_append_len(child->kept[stream], block, size);
        if (stream == OUTPUT)
            g_checksum_update(child->output_digest, (const guchar *)block, size);
    }
    return true;
}

// Leaves the child unreaped, so that its number cannot go to another process yet.
static bool has_ended(const Child *child)
{
    siginfo_t info = {0};
    return waitid(P_PID, child->id, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

static ProcessEnd await_end(Child *child, ProcessOptions options)
{
    const gint64 deadline = g_get_monotonic_time() + options.timeout_seconds * G_TIME_SPAN_SECOND;
    while (!has_ended(child)) {
        if (interrupt_requested() && !options.outlasts_interrupt)
            return PROCESS_INTERRUPTED;
        if (options.timeout_seconds && g_get_monotonic_time() > deadline)
            return PROCESS_TIMED_OUT;
        const bool silent = child->pipes[OUTPUT].fd < 0 && child->pipes[ERRORS].fd < 0;
        read_pipes(child, silent ? 1 : POLL_MILLISECONDS);
    }
    return PROCESS_EXITED;
}

static void finish(Child *child, ProcessOptions options, Process *process)
{
    process->end = await_end(child, options);
    kill(-child->id, SIGKILL);
    int status = 0;
    while (waitpid(child->id, &status, 0) < 0 && errno == EINTR)
        continue;
    // Bounded, as a grandchild that left the group could write for ever.
    for (int reads = 0; reads < 256 && read_pipes(child, 0); reads++)
        continue;
    for (int stream = 0; stream < STREAM_COUNT; stream++)
        if (child->pipes[stream].fd >= 0)
            close(child->pipes[stream].fd);

    process->code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    if (process->end == PROCESS_TIMED_OUT)
        process->code = options.timeout_seconds;
    else if (process->end == PROCESS_EXITED && WIFSIGNALED(status))
        process->end = PROCESS_SIGNALLED;
}

Process process_run(const char *const *command, ProcessOptions options)
{
    Process process = {.end = PROCESS_NOT_STARTED};
    Child child = {.pipes = {{.events = POLLIN}, {.events = POLLIN}},
                   .kept = {g_string_new(NULL), g_string_new(NULL)},
                   .output_digest = g_checksum_new(G_CHECKSUM_SHA256),
                   .keeps_all_errors = options.keeps_all_errors};
    g_autoptr(GError) cause = NULL;
    if (options.watch)
        watch_begin(options.watch);
    if (g_spawn_async_with_pipes(options.directory, (char **)command, NULL,
                                 G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH |
                                     G_SPAWN_CLOEXEC_PIPES,
                                 prepare_child, options.watch, &child.id, NULL,
                                 &child.pipes[OUTPUT].fd, &child.pipes[ERRORS].fd, &cause))
        finish(&child, options, &process);
    else
        g_string_assign(child.kept[ERRORS], cause->message);
    if (options.watch)
        watch_end(options.watch);

    process.output = g_string_free(child.kept[OUTPUT], FALSE);
    process.errors = g_string_free(child.kept[ERRORS], FALSE);
    process.output_digest = g_strdup(g_checksum_get_string(child.output_digest));
    g_checksum_free(child.output_digest);
    return process;
}

bool process_succeeded(const Process *process)
{
    return process->end == PROCESS_EXITED && process->code == 0;
}

// The first line that reports an error, or else the last line.
static char *telling_line(const char *errors)
{
    g_autofree char *text = g_strstrip(g_utf8_make_valid(errors, -1));
    const char *start = strstr(text, "error:");
    if (!start)
        start = text + strlen(text);
    while (start > text && start[-1] != '\n')
        start--;
    g_autofree char *line = g_strstrip(g_strndup(start, strcspn(start, "\r\n")));
    return g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), MAX_COMPLAINT_CHARACTERS));
}

char *process_complaint(const Process *process)
{
    g_autofree char *line = telling_line(process->errors);
    const char *colon = *line ? ": " : "";
    switch (process->end) {
    case PROCESS_EXITED:
        if (strstr(line, "error:"))
            return g_steal_pointer(&line);
        return g_strdup_printf("exit status %d%s%s", process->code, colon, line);
    case PROCESS_SIGNALLED:
        return g_strdup_printf("ended by signal %d (%s)%s%s", process->code,
                               g_strsignal(process->code), colon, line);
    case PROCESS_TIMED_OUT:
        return g_strdup_printf("stopped after %d s; --timeout allows more", process->code);
    case PROCESS_INTERRUPTED:
        return g_strdup("interrupted");
    case PROCESS_NOT_STARTED:
        break;
    }
    return g_steal_pointer(&line);
}

void process_free(Process *process)
{
    g_free(process->output);
    g_free(process->errors);
    g_free(process->output_digest);
    *process = (Process){0};
}
