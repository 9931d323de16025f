// Estimates pi: each work-item draws numbers from its own Mersenne Twister (MT19937), then counts
// how many of its points fall in a quarter circle.
#define N 624
#define M 397

__kernel void generate(__global const uint *seeds, __global uint *numbers, int count)
{
    int id = get_global_id(0);
    int generators = get_global_size(0);
    uint state[N];

    state[0] = seeds[id];
    for (int i = 1; i < N; i++)
        state[i] = 1812433253u * (state[i - 1] ^ (state[i - 1] >> 30)) + i;

    int index = N;
    for (int n = 0; n < count; n++) {
        if (index == N) {
            for (int i = 0; i < N; i++) {
                uint y = (state[i] & 0x80000000u) | (state[(i + 1) % N] & 0x7fffffffu);
                state[i] = state[(i + M) % N] ^ (y >> 1);
                if (y & 1)
                    state[i] ^= 0x9908b0dfu;
            }
            index = 0;
        }
        uint y = state[index++];
        y ^= y >> 11;
        y ^= (y << 7) & 0x9d2c5680u;
        y ^= (y << 15) & 0xefc60000u;
        y ^= y >> 18;
        numbers[n * generators + id] = y;
    }
}

__kernel void count_hits(__global const uint *numbers, __global int *hits, int count)
{
    int id = get_global_id(0);
    int generators = get_global_size(0);
    int inside = 0;

    for (int n = 0; n + 1 < count; n += 2) {
        float x = numbers[n * generators + id] / 4294967296.0f;
        float y = numbers[(n + 1) * generators + id] / 4294967296.0f;
        if (x * x + y * y <= 1.0f)
            inside++;
    }
    hits[id] = inside;
}
