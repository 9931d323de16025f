// One generation of Conway's Life. Cells beyond the edges are dead.
__kernel void life(__global const int *board, __global int *next, int width, int height)
{
    int x = get_global_id(0);
    int y = get_global_id(1);
    int i = y * width + x;
    int neighbours = 0;

    if (y > 0) {
        if (x > 0)
            neighbours += board[i - width - 1];
        neighbours += board[i - width];
        if (x < width - 1)
            neighbours += board[i - width + 1];
    }
    if (x > 0)
        neighbours += board[i - 1];
    if (x < width - 1)
        neighbours += board[i + 1];
    if (y < height - 1) {
        if (x > 0)
            neighbours += board[i + width - 1];
        neighbours += board[i + width];
        if (x < width - 1)
            neighbours += board[i + width + 1];
    }

    if (board[i]) {
        if (neighbours < 2 || neighbours > 3)
            next[i] = 0;
        else
            next[i] = 1;
    } else {
        if (neighbours == 3)
            next[i] = 1;
        else
            next[i] = 0;
    }
}
