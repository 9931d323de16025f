// A FIR filter in Q15 fixed point, one output sample to a work-item.
__kernel void fir16(__global const short *samples, __constant short *taps, __global short *filtered,
                    int tap_count)
{
    int i = get_global_id(0);
    int sum = 0;
    for (int tap = 0; tap < tap_count; tap++)
        sum += samples[i + tap] * taps[tap];
    filtered[i] = clamp((sum + (1 << 14)) >> 15, -32768, 32767);
}
