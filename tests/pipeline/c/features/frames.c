#include "check.h"

#include <alloca.h>
#include <setjmp.h>
#include <stdalign.h>
#include <stddef.h>

CALLED void count_into(int *values, int count)
{
    for (int i = 0; i < count; i++)
        values[i] = i;
}

CALLED int last_of_ten(int a, int b, int c, int d, int e, int f, int g, int h, int i, int j)
{
    return j - (a | b | c | d | e | f | g | h | i);
}

CALLED int trace(int size, int matrix[size][size])
{
    int sum = 0;
    for (int i = 0; i < size; i++)
        sum += matrix[i][i];
    return sum;
}

TEST(variable_length_arrays)
{
    const int size = OPAQUE(5);
    int matrix[size][size];
    count_into((int *)matrix, size * size);
    CHECK(last_of_ten(0, 0, 0, 0, 0, 0, 0, 0, 0, 9) == 9);
    CHECK(trace(size, matrix) == 60 && sizeof matrix == 100);

    // Together these are more than the stack, so each must be given back.
    int sum = 0;
    for (int i = 0; i < 100; i++) {
        int block[OPAQUE(100000)];
        count_into(block, 2);
        sum += block[1];
    }
    CHECK(sum == 100);
}

TEST(alloca_lasts_until_the_return)
{
    int *blocks[4];
    for (int i = 0; i < 4; i++) {
        blocks[i] = alloca(OPAQUE(i + 1) * sizeof(int));
        count_into(blocks[i], i + 1);
    }
    CHECK(blocks[0][0] == 0 && blocks[1][1] == 1 && blocks[3][3] == 3);
    CHECK((uintptr_t)OPAQUE(blocks[2]) % alignof(max_align_t) == 0);
}

CALLED int large_frame(int a, int b, int c, int d, int e, int f, int g, int h, int on_stack)
{
    volatile char near[9000];
    int far[100000];
    volatile int64_t beyond = 1LL << 40;
    near[0] = 1, near[8999] = 2;
    count_into(far + 99990, 10);
    return near[0] + near[8999] + far[99999] + (int)(beyond >> 40) +
           last_of_ten(a, b, c, d, e, f, g, h, 0, on_stack);
}

TEST(frames_larger_than_any_offset)
{
    CHECK(large_frame(0, 0, 0, 0, 0, 0, 0, 0, 100) == 113);
}

CALLED bool aligned_beside_an_array(int size, int b, int c, int d, int e, int f, int g, int h,
                                    int on_stack)
{
    alignas(256) int aligned[2];
    int varying[size];
    count_into(aligned, 2);
    count_into(varying, size);
    return (uintptr_t)OPAQUE(&aligned[0]) % 256 == 0 && aligned[1] + varying[2] == on_stack &&
           (b | c | d | e | f | g | h) == 0;
}

TEST(alignment_beyond_the_stacks)
{
    alignas(64) char local[3];
    static alignas(4096) char page[1];
    CHECK((uintptr_t)OPAQUE(&local[0]) % 64 == 0 && (uintptr_t)OPAQUE(&page[0]) % 4096 == 0);
    CHECK(aligned_beside_an_array(3, 0, 0, 0, 0, 0, 0, 0, 3));
}

static jmp_buf way_out;

CALLED int descend(int depth, int value)
{
    if (depth == 0)
        longjmp(way_out, value);
    const int a = OPAQUE(1), b = OPAQUE(2), c = OPAQUE(3), d = OPAQUE(4), e = OPAQUE(5);
    return descend(depth - 1, value) * a * b + c * d - e;
}

CALLED int jump_twice(void)
{
    volatile int visits = 0;
    switch (setjmp(way_out)) {
    case 0:
        visits += 1;
        return descend(5, 7);
    case 7:
        visits += 10;
        return descend(3, 0);
    case 1:
        return visits;
    default:
        return -1;
    }
}

TEST(longjmp_restores_the_callers_registers)
{
    const int a = OPAQUE(11), b = OPAQUE(12), c = OPAQUE(13), d = OPAQUE(14), e = OPAQUE(15);
    const int f = OPAQUE(16), g = OPAQUE(17), h = OPAQUE(18);
    CHECK(jump_twice() == 11);
    CHECK(a == 11 && b == 12 && c == 13 && d == 14 && e == 15 && f == 16 && g == 17 && h == 18);
}

CALLED void *return_address(void)
{
    return __builtin_return_address(0);
}

TEST(built_ins_about_the_frame)
{
    CHECK(return_address() != NULL && OPAQUE(__builtin_frame_address(0)) != NULL);
    __builtin_prefetch(&way_out);
}
