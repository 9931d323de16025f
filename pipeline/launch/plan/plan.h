// A launch file made concrete for one group size: its kernels parsed, their parameters matched with
// arguments, and its buffers filled. A plan knows no machine, so the measured run and the reference
// follow the same one.
#pragma once

#include "pipeline/kernel/kernel_compile.h"
#include "pipeline/launch/file/extent.h"
#include "pipeline/launch/file/launch_file.h"

#define PLAN_MAX_BUFFER_BYTES (UINT32_C(1) << 30)
#define PLAN_MAX_TOTAL_BYTES (UINT32_C(1) << 31)

enum { NO_BUFFER = -1 };

typedef struct CheckRule {
    Location where; // line 0 if [check] does not mention the buffer
    bool skip;
    const char *expected_path;
    GBytes *expected; // or NULL, to use the reference
    bool is_approximate;
    double absolute;
    double relative;
    int64_t ulps;
} CheckRule;

typedef struct PlannedImage {
    ImageKind kind;
    ImageDescriptor descriptor; // with no address yet
} PlannedImage;

typedef struct PlannedBuffer {
    const ArgumentEntry *entry;
    size_t size;
    PlannedImage image;
    GBytes *initial;
    CheckRule check;
} PlannedBuffer;

// A source file with its options, after the front end.
typedef struct PlannedSource {
    const char *path;
    char **options;
    KernelProgram parsed;
} PlannedSource;

// What is compiled once, however many launches run it.
typedef struct PlannedKernel {
    int source;
    const KernelInfo *info;
    Extent group_size;
    BufferOverlap buffers;
} PlannedKernel;

typedef struct Binding {
    const ArgumentEntry *entry;
    int buffer;     // or NO_BUFFER
    ValueType type; // of a scalar or vector
    // The bytes of the buffer that a pointer or an image stands for; none for the others.
    size_t offset;
    size_t size;
    PlannedImage image;
} Binding;

typedef struct PlannedLaunch {
    int kernel;
    const Scope *scope;
    Binding *bindings; // one for each parameter
} PlannedLaunch;

typedef struct Plan {
    const LaunchFile *file;
    const OperationTable *operations; // that the kernels can call by name, or NULL
    GPtrArray *memory;
    const Scope *scope; // outside the launches
    ARRAY(PlannedSource) sources;
    ARRAY(PlannedKernel) kernels;
    ARRAY(PlannedLaunch) launches; // as in the file
    ARRAY(PlannedBuffer) buffers;
    IntArray *swaps;           // for each step: pairs of buffers, exchanged in turn
    int sub_group_size;        // of the measured run, which the reference must share
    bool breaks_required_size; // why planning failed, if it did
} Plan;

// `group_size` is that of --wg, or zeroed. Warnings and the front end's diagnostics are added to
// `log`. The file must outlive the plan.
Plan *plan_create(const LaunchFile *file, Extent group_size, const OperationTable *operations,
                  GString *log, Error *error);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

// Refuses a group size that is against a kernel's reqd_work_group_size, and no other fault.
bool plan_check_required_sizes(const LaunchFile *file, Extent group_size, Error *error);

// Returns NO_BUFFER, with an error at `where`, if there is none of that name.
int plan_find_buffer(const Plan *plan, const char *name, Location where, Error *error);

// Every file that the plan was made from. Free the list with g_strfreev.
char **plan_inputs(const Plan *plan);
