// What the system calls of one run answered. Another build of the same program can then repeat the
// run exactly, with the same input and the same clock, and without touching the host.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct CallLog {
    GByteArray *answers;
    bool is_full;       // later answers were not kept
    bool replays;       // set this between the two runs
    size_t reading;     // the offset of the next answer
    GChecksum *written; // or NULL; takes what the repeated run writes
} CallLog;

enum { MAX_CALL_LOG_BYTES = 1 << 30 };

typedef struct CallAnswer {
    uint32_t number;
    int32_t result;
    uint32_t size; // of what it stored at its second argument
} CallAnswer;

void call_log_add(CallLog *log, CallAnswer answer, const uint8_t *stored);

// Gives the stored bytes, or NULL if the next answer is not to a call of this number.
const uint8_t *call_log_next(CallLog *log, uint32_t number, CallAnswer *answer);
