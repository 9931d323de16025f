// One run of Clang: the seam between frontend.c and the C++.
#pragma once

#include "target/frontend/frontend.h"

C_LINKAGE_BEGIN

// Where the in-memory headers appear to be.
#define CLANG_HEADER_FOLDER "/embedded-headers"

typedef enum ClangOutcome { CLANG_DONE, CLANG_BAD_OPTIONS, CLANG_BAD_SOURCE } ClangOutcome;

typedef struct ClangJob {
    const Source *source;
    const char *const *command; // a clang command line, NULL-terminated
    GString *log;
    LLVMContextRef context; // NULL to preprocess
    LLVMModuleRef module;   // the result of compiling
    GString *preprocessed;  // the result of preprocessing
} ClangJob;

ClangOutcome clang_job_run(ClangJob *job);

C_LINKAGE_END
