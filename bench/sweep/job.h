// One run, as plain data that can be carried out here or on a cluster's node.
#pragma once

#include "bench/experiment/experiment.h"

#include <jansson.h>

enum { RUN_KEY_LENGTH = 32, RUN_FAMILY_LENGTH = 20 };

// Names what is run, whatever the state of the compiler and of the files. Baseline runs that differ
// only in their equipment are a family, and share the first RUN_FAMILY_LENGTH digits.
typedef struct RunKey {
    char hex[RUN_KEY_LENGTH + 1];
} RunKey;

typedef struct Job {
    SubjectKind kind;
    char *directory; // NULL for the sweep's
    Words sources;   // a built-in benchmark's name, a launch file, or a program's sources
    Words options;   // those that choose the code
    Words equipment; // further options, for a baseline run: see equipment.h
    Words arguments;
    Words inputs;        // the files that the user named
    bool has_swept_size; // a group size, or a parameter that may be one
} Job;

// What all the jobs of a sweep share.
typedef struct JobSettings {
    char *slotwise;
    char *build;                                             // changes whenever Slotwise is rebuilt
    char *directory;                                         // from which the sweep was started
    char *environment_for_slotwise, *environment_for_others; // see environment.h
    char *path_lists;                                        // the folder for those of stamp.h
    char *max_cycles;
    char *explanations; // the folder for them, or NULL
    bool keeps_pages;   // beside the explanations
    int timeout_seconds;
} JobSettings;

RunKey job_key(const Job *job);

const char *job_directory(const Job *job, const JobSettings *settings);

// What to call a built-in benchmark, since `slotwise run` would prefer a file of that name. Free it
// with g_free.
char *job_settings_name_benchmark(const JobSettings *settings, const char *name);

json_t *job_to_json(const Job *job);
bool job_from_json(json_t *json, Job *job);
void job_free(Job *job);

json_t *job_settings_to_json(const JobSettings *settings);
bool job_settings_from_json(json_t *json, JobSettings *settings);
void job_settings_free(JobSettings *settings);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, job_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JobSettings, job_settings_free)
