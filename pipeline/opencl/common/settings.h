// The platform's settings, which are environment variables. Each option of `slotwise exec` has one:
// --max-cycles is SLOTWISE_MAX_CYCLES. Repeated values are joined by semicolons.
#pragma once

#include "isa/area/technology.h"
#include "isa/machine/machine.h"
#include "pipeline/launch/launch_range.h"
#include "pipeline/launch/opencl_api.h"

#define PLATFORM_LIBRARY "lib/libslotwise-opencl.so"
// Set by `slotwise exec`, which gathers the figures itself.
#define JOURNAL_VARIABLE "SLOTWISE_JOURNAL"

typedef struct PlatformSettings {
    Machine machine;
    Technology technology; // under `slotwise exec`, only that reads it
    cl_device_type device_types;
    Extent group_size; // may be zeroed
    uint64_t max_cycles;
    bool has_reference; // to check launches against
    bool checks_every_launch;
    bool explains; // these two only under `slotwise exec`
    bool profiles;
    uint64_t capture_limit; // for each kernel
    char *capture_path;     // these four may be NULL
    char *stats_path;
    char *trace_path;
    char *journal_path;
    char **compiler_words; // the options that only the compiler reads
} PlatformSettings;

// Free them even after a failure.
bool platform_settings_read(PlatformSettings *settings, Error *error);
void platform_settings_free(PlatformSettings *settings);

// Makes the folder of --capture, if that is asked for.
bool platform_settings_prepare_capture(const PlatformSettings *settings, Error *error);

// The figures of `slotwise exec` are labelled with its own settings. It seals those, so that the
// platform can refuse to run with others that the program or a wrapper has set.
void platform_settings_seal(void);
bool platform_settings_check_seal(Error *error);

// The variable for an option such as "--wg". Free it with g_free.
char *platform_variable_name(const char *option);
