// Common ways of walking through memory, each of which has a widened form of its own.

kernel void matrix_times_vector(global const int *in, global int *out, int n)
{
    int row = get_global_id(0);
    int sum = 0;
    for (int k = 0; k < n - 1; k++)
        sum += in[row * n + k] * in[k];
    out[row] = sum;
}

kernel void row_maxima(global const int *in, global int *out, int n)
{
    global const short *halves = (global const short *)in;
    int row = get_global_id(0);
    short most = SHRT_MIN;
    for (int k = 0; k < n; k++)
        most = halves[row * n + k] > most ? halves[row * n + k] : most;
    out[row] = most;
}

kernel void clamped_window(global const int *in, global int *out, int n)
{
    global const uchar *bytes = (global const uchar *)in;
    int x = get_global_id(0);
    int sum = 0;
    for (int dx = -n / 8; dx <= n / 8; dx++)
        sum += bytes[min(max(x + dx, 0), n - 1)];
    out[x] = sum;
}

kernel void least_neighbour(global const int *in, global int *out, int n)
{
    global const uchar *bytes = (global const uchar *)in;
    int x = get_global_id(0);
    uchar left = bytes[max(x - 1, 0)];
    uchar right = bytes[min(x + 1, n - 1)];
    out[x] = left < right ? left : right;
}

kernel void reads_columns(global const int *in, global int *out, int n)
{
    local int tile[8][9];
    int x = get_local_id(0);
    int y = get_local_id(1);
    tile[y][x] = in[y * n + get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[y * n + get_global_id(0)] = tile[x][y];
}

kernel void writes_columns(global const int *in, global int *out, int n)
{
    local int tile[8][8];
    int x = get_local_id(0);
    int y = get_local_id(1);
    tile[x][y] = in[y * n + get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[y * n + get_global_id(0)] = tile[y][x];
}

kernel void scattered_pairs(global const int *in, global int *out, int n)
{
    int x = get_global_id(0);
    int2 pair = ((global const int2 *)in)[in[x] & 255];
    ((global int2 *)out)[x * 5 % n] = pair.yx;
}
