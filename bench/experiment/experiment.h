// The definition of a sweep: what is run, and along which axes. The command line and experiment
// files both fill it in through these functions.
#pragma once

#include "bench/common/columns.h"
#include "bench/experiment/catalogue.h"
#include "bench/experiment/view_request.h"

enum { MAX_RUNS = 1000000, MAX_AXES = 32, MAX_AXIS_VALUES = 10000, MAX_SUBJECTS = 10000 };

#define PARAMETER_FLAG "--param=" // starts each of a benchmark's own flags
#define NO_VALUE "none"           // of --preset, --disable and --profile-use
#define SELF_TRAINED "self"       // of --profile-use

typedef enum SubjectKind {
    SUBJECT_BUILTIN,
    SUBJECT_LAUNCH,  // a launch file
    SUBJECT_PROGRAM, // compiled by `slotwise cc` and simulated
    SUBJECT_HOST,    // a native OpenCL program under `slotwise exec`
} SubjectKind;

typedef struct Subject {
    SubjectKind kind;
    char *name;      // its `bench` column
    char *path;      // a launch file's, absolute
    char *directory; // absolute: where a program or host runs, and what its paths start from
    Words sources;
    Words flags;
    Words arguments; // a host's start with the program
    Words inputs;    // files that it reads and that no argument names
    bool ignores_output;
    bool is_c; // a built-in benchmark that is a C program
} Subject;

typedef struct AxisValue {
    char *text;  // for `slotwise run`; a file's path is absolute
    char *label; // for its column
    bool is_file;
} AxisValue;

typedef struct Axis {
    AxisKind kind;
    char *column;
    ARRAY(AxisValue) values; // none leaves the choice to `slotwise run`
    char *file;              // where they were given; NULL on the command line
    int line;
} Axis;

typedef struct Experiment {
    char *title;
    ARRAY(Subject) subjects;
    ARRAY(Axis) axes; // in the order of their columns, starting with machine, wg, method and sched
    Axis baseline_sizes; // with no values, the baseline runs at the sweep's group sizes
    ARRAY(ViewRequest) views;
    char *max_cycles;
    int timeout_seconds;
    int fraction; // N keeps one run in N, spread evenly over every axis
    bool with_baseline;
    bool with_explanations;
} Experiment;

// Who is speaking: the place for errors, and the folder that relative paths start from.
typedef struct Origin {
    Location where;
    const char *directory;
} Origin;

Experiment experiment_new(void);
void experiment_free(Experiment *experiment);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Experiment, experiment_free)

// Adds a built-in benchmark, a set of them, a launch file or a program of one source file.
bool experiment_add_benchmark(Experiment *experiment, const Catalogue *catalogue, const char *word,
                              Origin origin, Error *error);

// Takes over the subject, also on failure.
bool experiment_add_subject(Experiment *experiment, Subject subject, Location where, Error *error);

// Adds the values of a comma-separated list to an axis. `key` is NULL for the axes before
// AXIS_SET. Values from the command line replace those from a file.
bool experiment_add_values(Experiment *experiment, AxisKind kind, const char *key, const char *list,
                           Origin origin, Error *error);

bool experiment_add_baseline_sizes(Experiment *experiment, const char *list, Origin origin,
                                   Error *error);

// Leaves the axis `machine` with no values, and removes those of the machine's keys.
void experiment_drop_machines(Experiment *experiment);

void experiment_label_values(Experiment *experiment);

// Settles the labels, and checks the whole. Call it once, last.
bool experiment_finish(Experiment *experiment, Error *error);

// Splits at commas outside parentheses, and with `at_spaces` at spaces too, but never inside the
// name of a file under `directory`. Among other items, a name with commas needs double quotes.
Words experiment_split_list(const char *list, bool at_spaces, const char *directory);

bool experiment_has_subject(const Experiment *experiment, SubjectKind kind);

// Whether an axis overrides this NAME=VALUE of one benchmark.
bool experiment_sweeps_parameter(const Experiment *experiment, const char *setting);

bool subject_has_kernels(const Subject *subject);

// Whether the axis changes anything for the subject. If not, its column is left empty.
bool axis_applies(const Axis *axis, const Subject *subject);
