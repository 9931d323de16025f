// One run, as plain data that can be carried out here or on a cluster's node.
#pragma once

#include "bench/experiment/experiment.h"

#include <jansson.h>

enum { RUN_KEY_LENGTH = 32 };

// Names what is run, whatever the state of the compiler and of the files.
typedef struct RunKey {
    char hex[RUN_KEY_LENGTH + 1];
} RunKey;

typedef struct Job {
    SubjectKind kind;
    char *directory; // NULL if all its paths are absolute
    Words sources;   // a built-in benchmark's name, a launch file, or a program's sources
    Words options;   // those that choose the code
    Words arguments;
    Words inputs; // the files known to matter before it has run
} Job;

// What all the jobs of a sweep share.
typedef struct JobSettings {
    char *slotwise;
    char *build; // changes whenever Slotwise is rebuilt
    char *max_cycles;
    char *explanations; // the folder for them, or NULL
    int timeout_seconds;
} JobSettings;

RunKey job_key(const Job *job);

json_t *job_to_json(const Job *job);
bool job_from_json(json_t *json, Job *job);
void job_free(Job *job);

json_t *job_settings_to_json(const JobSettings *settings);
bool job_settings_from_json(json_t *json, JobSettings *settings);
void job_settings_free(JobSettings *settings);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, job_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JobSettings, job_settings_free)
