#include "bench/reference/reference.h"

enum { WORDS = 4 };

static uint32_t rotate_left(uint32_t value, int bits)
{
    return value << bits | value >> (32 - bits);
}

static uint32_t hash_key(const uint32_t *key, uint32_t hash)
{
    for (int i = 0; i < WORDS; i++) {
        hash ^= rotate_left(key[i] * 0xcc9e2d51u, 15) * 0x1b873593u;
        hash = rotate_left(hash, 13) * 5 + 0xe6546b64u;
    }
    hash ^= WORDS * sizeof *key;
    hash = (hash ^ hash >> 16) * 0x85ebca6bu;
    hash = (hash ^ hash >> 13) * 0xc2b2ae35u;
    return hash ^ hash >> 16;
}

void reference_murmur(Reference *run)
{
    const int n = reference_parameter(run, "n"), seed = reference_parameter(run, "seed");
    const uint32_t *keys = REFERENCE_BUFFER(run, uint32_t, "keys", WORDS *n);
    uint32_t *hashes = REFERENCE_BUFFER(run, uint32_t, "hashes", n);
    for (int i = 0; i < n; i++)
        hashes[i] = hash_key(&keys[WORDS * i], seed);
}
