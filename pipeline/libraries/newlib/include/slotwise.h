// What a program can ask of the simulator, beyond the C library.
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// The cycles since the run began.
uint64_t slotwise_cycles(void);

// The figures of what runs between these two are reported beside those of the whole program.
void slotwise_region_begin(void);
void slotwise_region_end(void);

#ifdef __cplusplus
}
#endif
