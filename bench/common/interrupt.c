#include "bench/common/interrupt.h"

#include <glib.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>

static atomic_int caught_signal;

static void note_signal(int number)
{
    caught_signal = number;
}

static void catch_unless_ignored(int number)
{
    struct sigaction action;
    if (sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN)
        return;
    action = (struct sigaction){.sa_handler = note_signal, .sa_flags = SA_RESTART};
    sigaction(number, &action, NULL);
}

void interrupt_catch(void)
{
    catch_unless_ignored(SIGINT);
    catch_unless_ignored(SIGTERM);
    catch_unless_ignored(SIGHUP);
}

bool interrupt_requested(void)
{
    return caught_signal != 0;
}

bool interrupt_arrives_within(int milliseconds)
{
    const gint64 until = g_get_monotonic_time() + milliseconds * G_TIME_SPAN_MILLISECOND;
    while (!interrupt_requested() && g_get_monotonic_time() < until)
        g_usleep(G_TIME_SPAN_MILLISECOND);
    return interrupt_requested();
}

void interrupt_pass_on(void)
{
    if (!caught_signal)
        return;
    fflush(stdout);
    signal(caught_signal, SIG_DFL);
    raise(caught_signal);
}
