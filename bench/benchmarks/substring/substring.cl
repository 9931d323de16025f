// Marks every place in a text at which a pattern starts.
__kernel void substring(__global const uchar *text, __global const uchar *pattern,
                        __global uchar *found, int n, int length)
{
    int start = get_global_id(0);
    int matched = 0;
    if (start + length <= n) {
        while (matched < length && text[start + matched] == pattern[matched])
            matched++;
    }
    found[start] = matched == length;
}
