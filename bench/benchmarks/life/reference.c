#include "bench/reference/reference.h"

#include <string.h>

static int neighbours_of(const int32_t *board, int size, int x, int y)
{
    int count = -board[y * size + x];
    for (int row = MAX(y - 1, 0); row <= MIN(y + 1, size - 1); row++)
        for (int column = MAX(x - 1, 0); column <= MIN(x + 1, size - 1); column++)
            count += board[row * size + column];
    return count;
}

void reference_life(Reference *run)
{
    const int size = reference_parameter(run, "size");
    int32_t *board = REFERENCE_BUFFER(run, int32_t, "board", size *size);
    int32_t *before = REFERENCE_BUFFER(run, int32_t, "next", size *size);
    for (int left = reference_parameter(run, "generations"); left > 0; left--) {
        memcpy(before, board, sizeof *board * size * size);
        for (int y = 0; y < size; y++)
            for (int x = 0; x < size; x++) {
                const int neighbours = neighbours_of(before, size, x, y);
                board[y * size + x] = neighbours == 3 || (neighbours == 2 && before[y * size + x]);
            }
    }
}
