// The 32-bit MurmurHash3 of keys of four words each.
#define WORDS 4

__kernel void murmur(__global const uint *keys, __global uint *hashes, uint seed)
{
    int id = get_global_id(0);
    uint h = seed;
    for (int i = 0; i < WORDS; i++) {
        uint k = keys[id * WORDS + i] * 0xcc9e2d51u;
        h ^= rotate(k, 15u) * 0x1b873593u;
        h = rotate(h, 13u) * 5 + 0xe6546b64u;
    }
    h ^= WORDS * 4;
    h = (h ^ (h >> 16)) * 0x85ebca6bu;
    h = (h ^ (h >> 13)) * 0xc2b2ae35u;
    hashes[id] = h ^ (h >> 16);
}
