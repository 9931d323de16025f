// Loops that a hardware loop or a rotating kernel could get wrong, each at every small trip count.
#include <setjmp.h>
#include <unistd.h>

#define KERNEL __attribute__((noinline))

enum { SIZE = 40 };

static unsigned input[SIZE * SIZE];
static unsigned output[SIZE];
static jmp_buf escape;

KERNEL static void scale(unsigned *restrict to, const unsigned *restrict from, int count)
{
    for (int i = 0; i < count; i++)
        to[i] = from[i] * from[i] * 3;
}

// Values enter the loop in a late stage, and leave it from an early one.
KERNEL static unsigned carried(const unsigned *from, int count, unsigned before)
{
    unsigned sum = 7;
    unsigned last = 9;
    for (int i = 0; i < count; i++) {
        last = from[i];
        const unsigned square = last * last;
        sum += square ^ before;
        before = square;
    }
    return sum + 3 * last + 5 * before;
}

KERNEL static unsigned nest(const unsigned *from, int depth, int rows, int columns)
{
    unsigned sum = 0;
    for (int plane = 0; plane < depth; plane++)
        for (int row = 0; row < rows; row++)
            for (int column = 0; column <= row && column < columns; column++)
                sum = sum * 3 + from[row * SIZE + column + plane];
    return sum;
}

// It leaves the inner loop early, and then enters it again.
KERNEL static unsigned search(const unsigned *from, int rows, int columns)
{
    unsigned found = 0;
    for (int row = 0; row < rows; row++) {
        int column = 0;
        while (column < columns && from[row * SIZE + column] % 8 != 0)
            column++;
        found = found * 5 + column;
    }
    return found;
}

// The pipeline has counted ahead when an iteration leaves the usual path.
KERNEL static unsigned rare_path(unsigned *restrict to, const unsigned *restrict from, int count)
{
    unsigned sum = 0;
    for (int i = 0; i < count; i++) {
        const unsigned square = from[i] * from[i];
        if (__builtin_expect(square % 8 == 4, 0))
            *(volatile unsigned *)to += i;
        sum += square;
    }
    return sum;
}

// 2^32 trips, of which only a few run.
KERNEL static unsigned longest(const unsigned *from, unsigned start, unsigned wanted)
{
    unsigned i = start;
    do {
        if (from[i - start] == wanted)
            break;
    } while (++i != start);
    return i;
}

KERNEL static unsigned recursive(const unsigned *from, int count)
{
    unsigned sum = 0;
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < count; k++)
            sum = sum * 3 + from[k];
        sum += recursive(from + i, count / 3);
    }
    return sum;
}

KERNEL static void jump_out(const unsigned *from, int count)
{
    for (int i = 0; i < count; i++)
        if (from[i] % 8 == 0)
            longjmp(escape, i + 1);
}

KERNEL static unsigned jumps(int count)
{
    volatile unsigned escapes = 0;
    for (volatile int i = 0; i < count; i++)
        if (setjmp(escape) == 0)
            jump_out(input + i, count);
        else
            escapes += 1;
    return escapes;
}

int main(void)
{
    for (unsigned i = 0, state = 1; i < SIZE * SIZE; i++)
        input[i] = (state = state * 1664525 + 1013904223) >> 8;
    for (int count = 0; count < SIZE - 2; count += 1 + count / 10) {
        scale(output, input + count, count);
        const unsigned rare = rare_path(output, input, count);
        const unsigned results[] = {rare,
                                    carried(output, count + 1, 11),
                                    carried(input, count, 13),
                                    nest(input, count % 3, count, count / 2),
                                    search(input, count, count),
                                    longest(input, -count, input[count]),
                                    recursive(input, count),
                                    jumps(count)};
        if (write(STDOUT_FILENO, results, sizeof results) != sizeof results)
            return 1;
    }
    return 0;
}
