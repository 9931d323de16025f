#pragma once

#define _CLOCKS_PER_SEC_ 1000000

// C11 added these, and newlib 3.3 has not.
#define TIME_UTC 1
struct timespec;
#ifdef __cplusplus
extern "C"
#endif
    int timespec_get(struct timespec *result, int base);
