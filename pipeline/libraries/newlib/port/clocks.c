// Every clock shows simulated time since the run began, so that runs repeat exactly.
#include "pipeline/libraries/runtime/system_call.h"

#include <reent.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>

enum { MICROSECONDS_PER_SECOND = 1000000, NANOSECONDS_PER_MICROSECOND = 1000 };

static uint64_t microseconds(void)
{
    uint64_t now = 0;
    SYSTEM_CALL(SYS_CLOCK, SYS_CLOCK_MICROSECONDS, &now, 0);
    return now;
}

clock_t _times_r(struct _reent *state, struct tms *used)
{
    (void)state;
    *used = (struct tms){.tms_utime = (clock_t)microseconds()};
    return used->tms_utime;
}

int clock_gettime(clockid_t which, struct timespec *result)
{
    (void)which;
    const uint64_t now = microseconds();
    result->tv_sec = (time_t)(now / MICROSECONDS_PER_SECOND);
    result->tv_nsec = (long)(now % MICROSECONDS_PER_SECOND) * NANOSECONDS_PER_MICROSECOND;
    return 0;
}

int timespec_get(struct timespec *result, int base)
{
    return base == TIME_UTC && clock_gettime(CLOCK_REALTIME, result) == 0 ? base : 0;
}

int _gettimeofday_r(struct _reent *state, struct timeval *result, void *zone)
{
    (void)state, (void)zone;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (result)
        TIMESPEC_TO_TIMEVAL(result, &now);
    return 0;
}
