#include "isa/machine/rings.h"

// The base pointer, fp, lr and sp.
enum { FIRST_FIXED = 12, LAST_FIXED = 15 };

bool register_may_rotate(RegisterFile file, int number)
{
    return file != FILE_SCALAR || (number != 0 && (number < FIRST_FIXED || number > LAST_FIXED));
}

int ring_capacity(const Machine *machine, RegisterFile file)
{
    int count = 0;
    for (int number = 0; number < machine_register_file(machine, file).registers; number++)
        count += register_may_rotate(file, number);
    return count;
}

Ring ring_of_count(const Machine *machine, RegisterFile file, int first, int count)
{
    const int registers = machine_register_file(machine, file).registers;
    Ring ring = {.count = 0};
    for (int number = first; ring.count < count; number = (number + 1) % registers)
        if (register_may_rotate(file, number))
            ring.numbers[ring.count++] = (uint8_t)number;
    return ring;
}

Ring ring_between(const Machine *machine, RegisterFile file, int first, int last)
{
    Ring ring = ring_of_count(machine, file, first, ring_capacity(machine, file));
    ring.count = ring_position(&ring, last) + 1;
    return ring;
}

int ring_position(const Ring *ring, int number)
{
    for (int position = 0; position < ring->count; position++)
        if (ring->numbers[position] == number)
            return position;
    return -1;
}

int ring_successor(const Ring *ring, int number)
{
    const int position = ring_position(ring, number);
    return position < 0 ? number : ring->numbers[(position + 1) % ring->count];
}
