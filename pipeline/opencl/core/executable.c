// There is no compiler on the core. Every program, whatever its source, holds the kernels that were
// linked in.
#include "pipeline/libraries/runtime/system_call.h"
#include "pipeline/measure/launch_calls.h"
#include "pipeline/opencl/core/registration.h"
#include "pipeline/opencl/runtime/object.h"
#include "pipeline/opencl/runtime/option_words.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

extern const RegisteredKernel kernels_begin[] __asm__("__start_" KERNEL_SECTION);
extern const RegisteredKernel kernels_end[] __asm__("__stop_" KERNEL_SECTION);

struct Executable {
    Descriptions descriptions; // in the order of the table
};

// A binary only has to stand for the linked kernels. Its last byte is its type.
static const char binary_mark[] = "SLOTWISE linked kernels 1";

cl_program_binary_type backend_binary_type(Binary binary)
{
    const size_t last = sizeof binary_mark - 1;
    if (binary.size != sizeof binary_mark || memcmp(binary.bytes, binary_mark, last) != 0)
        return CL_PROGRAM_BINARY_TYPE_NONE;
    const cl_program_binary_type type = binary.bytes[last];
    return type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT ||
                   type == CL_PROGRAM_BINARY_TYPE_LIBRARY ||
                   type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE
               ? type
               : CL_PROGRAM_BINARY_TYPE_NONE;
}

static char *all_descriptions(void)
{
    size_t size = 1;
    for (const RegisteredKernel *kernel = kernels_begin; kernel < kernels_end; kernel++)
        size += strlen(kernel->description);
    char *text = calloc(size, 1), *end = text;
    for (const RegisteredKernel *kernel = kernels_begin; text && kernel < kernels_end; kernel++)
        end = stpcpy(end, kernel->description);
    return text;
}

// `macro` is NAME=VALUE, or NAME alone for NAME=1.
static bool was_compiled_with(const Descriptions *descriptions, const char *macro)
{
    const size_t length = strlen(macro);
    const char *ending = strchr(macro, '=') ? "\t" : "=1\t";
    for (uint32_t i = 0; i < descriptions->count; i++)
        for (const char *known = descriptions->kernels[i].macros; *known;
             known = strchr(known, '\t') + 1)
            if (strncmp(known, macro, length) == 0 &&
                strncmp(known + length, ending, strlen(ending)) == 0)
                return true;
    return false;
}

static bool refuse_build(char **log, const char *before, const char *name, const char *after)
{
    *log = malloc(strlen(before) + strlen(name) + strlen(after) + 1);
    if (*log)
        stpcpy(stpcpy(stpcpy(*log, before), name), after);
    return false;
}

// A macro that arrives only now cannot change the code, so ignoring it could give wrong results.
static bool check_build(const Descriptions *descriptions, const char *options, char **log)
{
    if (descriptions->count == 0)
        return refuse_build(log, "error: no kernel was linked into this program", "",
                            "; give its .cl files to 'slotwise cc' too\n");
    char word[strlen(options) + 1];
    while (option_next_word(&options, word)) {
        if (strncmp(word, "-D", 2) != 0)
            continue;
        const char *macro = word[2] ? word + 2 : word;
        if (macro == word)
            option_next_word(&options, word);
        if (!was_compiled_with(descriptions, macro))
            return refuse_build(log, "error: the kernels were compiled ahead of time without -D",
                                macro, "; give it to 'slotwise cc' too\n");
    }
    return true;
}

BuildResult backend_build(const BuildRequest *request)
{
    BuildResult result = {.outcome = BUILD_FAILED};
    Executable *executable = calloc(1, sizeof *executable);
    uint8_t *bytes = copy_of(binary_mark, sizeof binary_mark);
    if (executable && bytes && descriptions_parse(all_descriptions(), &executable->descriptions) &&
        check_build(&executable->descriptions, request->options, &result.log)) {
        bytes[sizeof binary_mark - 1] = (uint8_t)request->type;
        result = (BuildResult){.outcome = BUILD_DONE, .binary = {bytes, sizeof binary_mark}};
        if (request->type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE) {
            result.executable = executable;
            result.descriptions = all_descriptions();
            return result;
        }
    } else {
        free(bytes);
    }
    if (result.log)
        backend_report(result.log);
    if (executable)
        backend_free_executable(executable);
    return result;
}

void backend_free_executable(Executable *executable)
{
    descriptions_free(&executable->descriptions);
    free(executable);
}

cl_int backend_launch(Executable *executable, const KernelDescription *kernel, LaunchBlock *block,
                      char failure[FAILURE_TEXT_SIZE])
{
    uint32_t index = 0;
    while (strcmp(executable->descriptions.kernels[index].name, kernel->name) != 0)
        index++;
    LaunchBlock *aligned = memalign(LAUNCH_BLOCK_ALIGNMENT, kernel->block_size);
    if (!aligned) {
        snprintf(failure, FAILURE_TEXT_SIZE, "error: no memory to launch '%s'", kernel->name);
        return CL_OUT_OF_HOST_MEMORY;
    }
    memcpy(aligned, block, kernel->block_size);
    fflush(stdout); // a kernel's printf has no buffer
    void (*const launcher)(LaunchBlock *) = kernels_begin[index].launcher;
    SYSTEM_CALL(SYS_LAUNCH_BEGIN, kernel->name, aligned, 0);
    launcher(aligned);
    SYSTEM_CALL(SYS_LAUNCH_END, 0, 0, 0);
    free(aligned);
    return CL_SUCCESS;
}
