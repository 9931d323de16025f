// Prints a checksum for each trial, to be compared between the core and the host.
//
//     PROGRAM EDGES RANDOM
//
// It takes so many combinations of edge values, or all there are, and so many seeded operands.
#include "tests/vectorize/arithmetic/core/trial.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_TRIALS = 128 };

static uint64_t checksums[MAX_TRIALS];

static void run_batch(Kind kind, const Operands *batch)
{
    for (int index = 0; trials[index].name; index++)
        if (trials[index].kind == kind)
            checksums[index] = trials[index].run(batch, checksums[index]);
}

static void run_kind(Kind kind, long edges, long random)
{
    Operands batch[BATCH];
    for (int done = 0; done < edges && done < operands_edge_count(); done += BATCH) {
        for (int index = 0; index < BATCH; index++)
            batch[index] = operands_edge(kind, done + index);
        run_batch(kind, batch);
    }
    // Whole batches are moderate, for one unusual lane takes its neighbours off the fast path.
    Generator generator = {kind};
    for (long done = 0; done < random; done += BATCH) {
        for (int index = 0; index < BATCH; index++)
            batch[index] = done / BATCH % 2 ? operands_random(kind, &generator)
                                            : operands_moderate(kind, &generator);
        run_batch(kind, batch);
    }
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return EXIT_FAILURE;
    static const Kind kinds[] = {KIND_I32, KIND_I64, KIND_F32, KIND_F64};
    for (size_t index = 0; index < sizeof kinds / sizeof *kinds; index++)
        run_kind(kinds[index], strtol(argv[1], NULL, 10), strtol(argv[2], NULL, 10));
    for (int index = 0; trials[index].name; index++)
        if (trials[index].kind != KIND_F16)
            printf("%s %016llx\n", trials[index].name, (unsigned long long)checksums[index]);
    return EXIT_SUCCESS;
}
