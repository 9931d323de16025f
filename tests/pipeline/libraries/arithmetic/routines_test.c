// Every routine against the host, on all combinations of edge values and on seeded operands.
#include "pipeline/libraries/arithmetic/routines.h"
#include "tests/pipeline/libraries/arithmetic/oracle/reference.h"

#include <criterion/criterion.h>
#include <inttypes.h>

enum { BATCH = 1000 };

typedef struct Routine {
    const char *name;
    Kind kind;
    Kind result;
    uint64_t (*actual)(Operands);
    uint64_t (*expected)(Operands);
} Routine;

#define OPERATION(name, kind, result, routine, reference)                                          \
    static uint64_t actual_##name(Operands in)                                                     \
    {                                                                                              \
        return (uint64_t)(routine);                                                                \
    }
#include "tests/pipeline/libraries/arithmetic/oracle/operations.def"
#undef OPERATION

static const Routine routines[] = {
#define OPERATION(name, kind, result, routine, reference)                                          \
    {#name, KIND_##kind, KIND_##result, actual_##name, expected_##name},
#include "tests/pipeline/libraries/arithmetic/oracle/operations.def"
#undef OPERATION
};

static void check_routine(const Routine *routine, const Operands *batch, int count)
{
    uint64_t mask = UINT64_MAX >> (64 - kind_bits(routine->result));
    for (int index = 0; index < count; index++) {
        Operands in = batch[index];
        uint64_t actual = routine->actual(in) & mask;
        uint64_t expected = routine->expected(in);
        if (actual != expected)
            cr_assert_fail("%s(%" PRIx64 ", %" PRIx64 ", %" PRIx64 ") is %" PRIx64 ", not %" PRIx64,
                           routine->name, in.a, in.b, in.c, actual, expected);
    }
}

static void check_batch(Kind kind, const Operands *batch, int count)
{
    for (size_t index = 0; index < sizeof routines / sizeof *routines; index++)
        if (routines[index].kind == kind)
            check_routine(&routines[index], batch, count);
}

static void check_kind(Kind kind)
{
    long random_count = operands_random_count();
    for (int number = 0; number < operands_edge_count(); number++)
        check_batch(kind, (Operands[]){operands_edge(kind, number)}, 1);
    Generator generator = {kind};
    Operands batch[BATCH];
    for (long done = 0; done < random_count; done += BATCH) {
        for (int index = 0; index < BATCH; index++)
            batch[index] = operands_random(kind, &generator);
        check_batch(kind, batch, BATCH);
    }
}

Test(routines, of_32_bit_integers)
{
    check_kind(KIND_I32);
}

Test(routines, of_64_bit_integers)
{
    check_kind(KIND_I64);
}

Test(routines, of_every_half)
{
    for (uint64_t bits = 0; bits <= UINT16_MAX; bits++)
        check_batch(KIND_F16, &(Operands){.a = bits}, 1);
}

Test(routines, of_floats)
{
    check_kind(KIND_F32);
}

Test(routines, of_doubles)
{
    check_kind(KIND_F64);
}

Test(routines, root_of_every_significand)
{
    const Routine root = {"f32_sqrt", KIND_F32, KIND_F32, actual_f32_sqrt, expected_f32_sqrt};
    for (uint64_t bits = bits_of_f32(1); bits < bits_of_f32(4); bits++)
        check_routine(&root, &(Operands){.a = bits}, 1);
}
