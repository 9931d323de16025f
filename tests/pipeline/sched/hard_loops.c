// Loops that have broken other pipeliners. The test compares the hashes that it writes with the
// host's build.
#include <stddef.h>
#include <stdint.h>
#include <unistd.h>

enum { SIZE = 64, MOST_TRIPS = 26 };

// NOLINTBEGIN(readability-non-const-parameter): the loops have one type, and share a table
#define LOOP __attribute__((noinline)) static uint32_t

LOOP shift_in_place(uint32_t *words, uint32_t *other, int count)
{
    uint32_t carry = *other;
    for (int i = 0; i < count; i++) {
        const uint32_t word = words[i];
        words[i] = word << 5 | carry;
        carry = word >> 27;
    }
    return carry;
}

LOOP late_store(uint32_t *slow, uint32_t *quick, int count)
{
    for (int i = 0; i < count; i++) {
        const uint32_t x = slow[i];
        slow[i] = ((x * x + 1) * x + 2) * x;
        quick[i] = i;
    }
    return 0;
}

LOOP stepped_twice(uint32_t *pointer, uint32_t *other, int count)
{
    const uint32_t factor = *other | 1;
    while (count-- > 0) {
        const uint32_t first = *pointer++;
        const uint32_t second = *pointer++;
        *pointer = first * factor + second;
    }
    return *pointer;
}

LOOP delay_line(uint32_t *output, uint32_t *input, int count)
{
    uint32_t last = 1;
    uint32_t second_last = 2;
    uint32_t third_last = 3;
    for (int i = 0; i < count; i++) {
        const uint32_t now = input[i];
        output[i] = now * third_last + second_last;
        third_last = second_last;
        second_last = last;
        last = now;
    }
    return last ^ second_last * 3 ^ third_last * 5;
}

LOOP ring_of_copies(uint32_t *output, uint32_t *input, int count)
{
    uint32_t a = input[0];
    uint32_t b = input[1];
    for (int i = 0; i < count; i++) {
        const uint32_t old = a;
        output[i] *= a;
        a = b;
        b = old;
    }
    return a - b;
}

typedef struct Node {
    const struct Node *next;
    uint32_t value;
} Node;

// Looking one node too far ahead would read through the null pointer.
LOOP sum_list(const Node *node)
{
    uint32_t sum = 0;
    for (; node; node = node->next)
        sum += node->value * node->value;
    return sum;
}

LOOP linked_list(uint32_t *values, uint32_t *other, int count)
{
    static Node nodes[MOST_TRIPS];
    const Node *head = NULL;
    for (int i = 0; i < count; i++) {
        Node *node = &nodes[i * 7 % MOST_TRIPS];
        *node = (Node){head, values[i] + *other};
        head = node;
    }
    return sum_list(head);
}

LOOP early_exit(uint32_t *output, uint32_t *input, int count)
{
    uint32_t product = 1;
    int i = 0;
    for (; i < count && input[i] % 16 != 0; i++)
        output[i] = product *= input[i];
    return product + i;
}

LOOP rare_call(uint32_t *output, uint32_t *input, int count)
{
    for (int i = 0; i < count; i++) {
        uint32_t x = input[i] * 9;
        if (__builtin_expect(x % 8 == 0, 0))
            x = shift_in_place(output, input, 2);
        output[i] = x * x;
    }
    return 0;
}

LOOP bytes_over_words(uint32_t *words, uint32_t *other, int count)
{
    uint8_t *bytes = (uint8_t *)other;
    for (int i = 0; i < count; i++)
        bytes[4 * i + 5] = (uint8_t)(words[i] * 0x01010101 >> 24);
    return 0;
}

LOOP volatile_order(uint32_t *port, uint32_t *other, int count)
{
    volatile uint32_t *first = port;
    volatile uint32_t *second = other;
    uint32_t sum = 0;
    for (int i = 0; i < count; i++) {
        *first = *second * 3 + i;
        sum += *second;
    }
    return sum;
}

// NOLINTEND(readability-non-const-parameter)

// Every loop at every trip count, with its two arrays the same, overlapping either way, and apart.
int main(void)
{
    static uint32_t (*const loops[])(uint32_t *, uint32_t *, int) = {
        shift_in_place, late_store, stepped_twice, delay_line,       ring_of_copies,
        linked_list,    early_exit, rare_call,     bytes_over_words, volatile_order};
    static const int offsets[] = {0, 1, -1, 2, -3, SIZE};
    static uint32_t memory[2 * SIZE];
    uint32_t random = 1;
    for (size_t loop = 0; loop < sizeof loops / sizeof *loops; loop++) {
        uint32_t hash = 0;
        for (size_t offset = 0; offset < sizeof offsets / sizeof *offsets; offset++) {
            for (int count = 0; count <= MOST_TRIPS; count++) {
                for (int i = 0; i < 2 * SIZE; i++)
                    memory[i] = (random = random * 1664525 + 1013904223) >> 3;
                hash += loops[loop](memory + 4, memory + 4 + offsets[offset], count);
                for (int i = 0; i < 2 * SIZE; i++)
                    hash = hash * 31 + memory[i];
            }
        }
        if (write(1, &hash, sizeof hash) != sizeof hash)
            return 1;
    }
    return 0;
}
