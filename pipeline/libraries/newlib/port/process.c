// The one process: its heap and its end.
#include "pipeline/libraries/newlib/port/result.h"

#include <signal.h>
#include <unistd.h>

enum { PROCESS_ID = 1, SIGNAL_EXIT_BASE = 128 };

void _exit(int status)
{
    SYSTEM_CALL(SYS_EXIT, status, 0, 0);
    __builtin_unreachable();
}

void *_sbrk_r(struct _reent *state, ptrdiff_t change)
{
    return (void *)checked(state, SYSTEM_CALL(SYS_SBRK, change, 0, 0));
}

int _getpid_r(struct _reent *state)
{
    (void)state;
    return PROCESS_ID;
}

// raise calls this for a signal that has no handler.
int _kill_r(struct _reent *state, int process, int signal)
{
    if (process != PROCESS_ID)
        return checked(state, -ESRCH);
    if (signal == SIGABRT)
        SYSTEM_CALL(SYS_ABORT, 0, 0, 0);
    if (signal != 0)
        _exit(SIGNAL_EXIT_BASE + signal);
    return 0;
}
