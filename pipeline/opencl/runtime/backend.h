// All that differs between the two homes of the OpenCL runtime: the platform on the host
// (pipeline/opencl/host), and the library that is linked into a program for the core
// (pipeline/opencl/core). The runtime itself uses only the C library.
//
// Everything but backend_lock is called with the lock held.
#pragma once

#include "pipeline/launch/opencl_api.h"
#include "pipeline/opencl/runtime/description.h"

// What the ICD loader wants at the start of every object.
struct _cl_icd_dispatch; // NOLINT(bugprone-reserved-identifier): Khronos's name
const struct _cl_icd_dispatch *backend_dispatch(void);

void backend_lock(void);
void backend_unlock(void);
// Sleeps until another thread calls backend_wake. False if there can be no other thread.
bool backend_wait(void);
void backend_wake(void);
// Where the calling thread counts the host's callbacks that it is inside.
unsigned *backend_callback_depth(void);

typedef struct DeviceFacts {
    const char *name;
    cl_device_type types; // that it answers to
    cl_uint clock_mhz;
    cl_uint lanes;
    bool has_dot_products; // of four bytes, in one operation
    cl_ulong memory_size;
    cl_uint nodes;        // of a manycore; else 0
    cl_ulong node_memory; // then what each has of global memory, and of local
    Extent group_size;    // for launches that give none; may be zeroed
    bool has_compiler;    // so a kernel with a fixed size can have code for partial groups too
} DeviceFacts;

// NULL if there is no device.
const DeviceFacts *backend_device(void);
uint64_t backend_cycles(void);

// Tells the user why a launch failed, since host programs often do not look.
void backend_report(const char *message);

// Notes a refused group size for `slotwise exec`. `kernel` is NULL if --wg chose the size, and else
// names the kernel, which the host program may yet launch with the right one.
void backend_note_refusal(const char *kernel, const char *message);

typedef struct DeviceMemory {
    uint32_t address; // as kernels see it; 0 for none
    uint8_t *bytes;   // as the runtime sees it
    uint32_t size;
} DeviceMemory;

// The address is a multiple of LAUNCH_BLOCK_ALIGNMENT, or 0 if there is no room.
DeviceMemory backend_allocate(size_t size);
void backend_free(DeviceMemory memory);
// The address at which kernels can use the host program's own memory, or 0 if they cannot.
uint32_t backend_address_of(const void *bytes);
// Says which parameter of the next launch the memory is for.
void backend_describe(DeviceMemory memory, const ParameterDescription *parameter);

typedef struct Binary {
    uint8_t *bytes; // from malloc
    size_t size;
} Binary;

// CL_PROGRAM_BINARY_TYPE_NONE if it is foreign or damaged.
cl_program_binary_type backend_binary_type(Binary binary);

typedef struct BuildHeader {
    const char *name;
    const char *text;
} BuildHeader;

typedef struct BuildRequest {
    cl_program_binary_type type;
    const char *options;
    const char *source; // or NULL, to link the inputs
    const BuildHeader *headers;
    cl_uint header_count;
    const Binary *inputs;
    cl_uint input_count;
} BuildRequest;

typedef enum BuildOutcome { BUILD_DONE, BUILD_FAILED, BUILD_BAD_OPTIONS } BuildOutcome;

// The kernels of an executable, in the form in which the back end runs them.
typedef struct Executable Executable;

// The strings are from malloc. Only the log is set on failure.
typedef struct BuildResult {
    BuildOutcome outcome;
    char *log;
    Binary binary;
    char *descriptions;
    Executable *executable;
} BuildResult;

BuildResult backend_build(const BuildRequest *request);
void backend_free_executable(Executable *executable);

enum { FAILURE_TEXT_SIZE = 2048 };

// What an argument lets the kernel reach; zeroed for a value.
typedef struct ArgumentMemory {
    DeviceMemory storage;    // the whole allocation, also if the argument is a sub-buffer
    DeviceMemory descriptor; // of an image
    uint32_t offset;         // of the argument's own bytes in the storage
    uint32_t size;
} ArgumentMemory;

typedef struct KernelLaunch {
    const KernelDescription *kernel;
    const LaunchBlock *block;       // followed by the arguments
    const ArgumentMemory *memories; // one for each parameter
    bool buffers_apart;             // as vectorize/launch_abi.h defines it
} KernelLaunch;

// Runs a kernel to its end. On failure it returns an error code and fills in the text.
cl_int backend_launch(Executable *executable, const KernelLaunch *launch,
                      char failure[FAILURE_TEXT_SIZE]);
