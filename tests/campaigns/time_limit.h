// Ends the host's build of a random program that loops for ever. The others take a millisecond.
#include <sys/time.h>

__attribute__((constructor)) static void limit_time(void)
{
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = 50000}, 0);
}
