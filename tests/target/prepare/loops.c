// Loops that are if-converted, unrolled and reduced in strength. Each is compiled twice, once with
// no optimization, and both must leave the same memory and result at every trip count.
enum { SIZE = 400, MOST_TRIPS = 37 };

typedef struct Memory {
    int words[SIZE];
    int more[SIZE];
    short halves[SIZE];
    unsigned char bytes[SIZE];
} Memory;

typedef int Loop(Memory *m, int n, int k);

#define LOOPS(X)                                                                                   \
    X(shared_index, for (int i = 0; i < n; i++) m->words[i] = m->halves[i] + m->bytes[i];)         \
    X(neighbours, for (int i = 1; i <= n; i++) m->more[i] = m->words[i - 1] - m->words[i + 1];)    \
    X(overlapping, for (int i = 0; i < n; i++) m->words[i + k] += m->words[i];)                    \
    X(backward, for (int i = n; i > 0; i--) m->words[i] = m->words[i - 1] + i;)                    \
    X(columns, for (int i = 0; i < n; i++) m->more[i * k] = m->words[i * k] + m->bytes[3 * i];)    \
    X(wide_steps, for (int i = 0; i < n / 8; i++) result += m->words[64 * i] * m->more[96 * i];)   \
    X(own_index, for (int i = k; i < n; i++) m->words[i] = i * m->halves[2 * i];)                  \
    X(guarded_store, for (int i = 0; i < n; i++) if (m->words[i] & 1) m->halves[i] = (short)k;)    \
    X(guarded_load,                                                                                \
      for (int i = 0; i < n; i++) if (i > 0 && m->bytes[i] > 99) result += m->words[i - 1];)       \
    X(guarded_difference,                                                                          \
      for (int i = 0; i < n; i++) if (!(m->bytes[i] & 2)) result = m->words[i] - result;)          \
    X(                                                                                             \
        nested_guards, for (int i = 0; i < n; i++) {                                               \
            if (m->bytes[i] & 1) {                                                                 \
                result += m->halves[i];                                                            \
                if (m->bytes[i] & 4)                                                               \
                    result ^= m->words[i];                                                         \
            }                                                                                      \
        })                                                                                         \
    X(                                                                                             \
        cases, for (int i = 0; i < n; i++) switch (m->bytes[i] % 8) {                              \
            case 1:                                                                                \
            case 5:                                                                                \
                m->words[i] = k;                                                                   \
                break;                                                                             \
            case 2:                                                                                \
                result++;                                                                          \
                break;                                                                             \
            default:                                                                               \
                m->more[i] = result;                                                               \
        })                                                                                         \
    X(early_exit, while (result < n && m->bytes[result] > 8 * k) m->words[result++]++;)            \
    X(unknown_trips, const unsigned char *p = m->bytes + n; while (*p > 30) result += *p++;        \
      result += (int)(p - m->bytes);)                                                              \
    X(last_pointer, int *p = m->words; for (int i = 0; i < n; i++) *p++ = k; *p = -1;)             \
    X(narrow_counter,                                                                              \
      for (unsigned char i = 250; i != (unsigned char)(250 + n); i++) m->words[i] = ++result;)     \
    X(wide_counter, for (long long i = 0; i < n; i++) m->words[i] -= (int)(i * k);)                \
    X(in_sequence, int i = 0; for (; i < n; i += 2) m->words[i] = 1;                               \
      for (; i < 2 * n; i++) m->more[i] = i;)                                                      \
    X(rows, for (int y = 0; y < k; y++) for (int x = 0; x < n; x++) m->more[y * n + x] =           \
                m->words[x * k + y] + m->words[y];)

#define DEFINE_AS(name, how, ...)                                                                  \
    __attribute__((how)) static int name(Memory *m, int n, int k)                                  \
    {                                                                                              \
        int result = 0;                                                                            \
        __VA_ARGS__                                                                                \
        return result + k;                                                                         \
    }
#define DEFINE(name, ...)                                                                          \
    DEFINE_AS(name, noinline, __VA_ARGS__) DEFINE_AS(name##_plainly, optnone, __VA_ARGS__)
#define PAIR(name, ...) {name, name##_plainly},

LOOPS(DEFINE)

static Memory filled(unsigned seed)
{
    Memory memory;
    for (int i = 0; i < SIZE; i++) {
        seed = seed * 1664525 + 1013904223;
        memory.words[i] = (int)(seed >> 20);
        memory.more[i] = (int)(seed >> 22);
        memory.halves[i] = (short)(seed >> 9);
        memory.bytes[i] = i == SIZE - 1 ? 0 : seed >> 24;
    }
    return memory;
}

// Returns the number of the first loop that goes wrong, counted from 1.
int main(void)
{
    static Loop *const pairs[][2] = {LOOPS(PAIR)};
    for (int n = 0; n <= MOST_TRIPS; n++) {
        const Memory start = filled(n);
        for (unsigned i = 0; i < sizeof pairs / sizeof *pairs; i++) {
            Memory fast = start;
            Memory plain = start;
            if (pairs[i][0](&fast, n, n % 7) != pairs[i][1](&plain, n, n % 7) ||
                __builtin_memcmp(&fast, &plain, sizeof fast) != 0)
                return (int)i + 1;
        }
    }
    return 0;
}
