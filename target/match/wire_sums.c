#include "target/match/wire_sums.h"

#include <stdlib.h>

typedef ARRAY(Wire) WireArray;

static uint64_t low_bits(uint64_t value, int width)
{
    return value & UINT64_MAX >> (MAX_WIRES - width);
}

// A complement is 1 minus the wire.
void wire_sum_add_wire(WireSum *sum, Wire wire, uint64_t weight)
{
    if (wire & 1)
        sum->constant += weight;
    if (wire > WIRE_TRUE)
        ARRAY_PUSH(&sum->parts, (WeightedWire){wire & ~1u, wire & 1 ? -weight : weight});
}

void wire_sum_add_wires(WireSum *sum, const Wires *wires)
{
    for (int bit = 0; bit < wires->width; bit++)
        wire_sum_add_wire(sum, wires->bits[bit], UINT64_C(1) << bit);
}

void wire_sum_add(WireSum *sum, const WireSum *other, uint64_t factor)
{
    sum->constant += other->constant * factor;
    for (int i = 0; i < other->parts.count; i++)
        wire_sum_add_wire(sum, other->parts.items[i].wire, other->parts.items[i].weight * factor);
}

static int by_wire(const void *left, const void *right)
{
    const Wire one = ((const WeightedWire *)left)->wire,
               other = ((const WeightedWire *)right)->wire;
    return (one > other) - (one < other);
}

void wire_sum_normalize(WireSum *sum, int width)
{
    WeightedWire *parts = sum->parts.items;
    if (sum->parts.count > 0)
        qsort(parts, sum->parts.count, sizeof *parts, by_wire);
    int kept = 0;
    for (int i = 0; i < sum->parts.count;) {
        WeightedWire merged = parts[i++];
        while (i < sum->parts.count && parts[i].wire == merged.wire)
            merged.weight += parts[i++].weight;
        merged.weight = low_bits(merged.weight, width);
        if (merged.weight != 0)
            parts[kept++] = merged;
    }
    sum->parts.count = kept;
}

void wire_sum_add_product(WireSum *sum, Netlist *circuit, const WireSum *left, const WireSum *right,
                          int width)
{
    wire_sum_add(sum, right, left->constant);
    for (const WeightedWire *x = left->parts.items; x < left->parts.items + left->parts.count;
         x++) {
        wire_sum_add_wire(sum, x->wire, x->weight * right->constant);
        for (const WeightedWire *y = right->parts.items;
             y < right->parts.items + right->parts.count; y++)
            if (low_bits(x->weight * y->weight, width) != 0)
                wire_sum_add_wire(sum, circuit_and(circuit, x->wire, y->wire),
                                  x->weight * y->weight);
    }
}

// Writes each weight with the digits 1 and -1, so that a negative one takes few. Returns the
// constant that is left, since -wire is its complement less 1.
static uint64_t fill_columns(const WireSum *sum, WireArray *columns, int width)
{
    uint64_t constant = sum->constant;
    for (const WeightedWire *part = sum->parts.items; part < sum->parts.items + sum->parts.count;
         part++) {
        for (uint64_t rest = part->weight; low_bits(rest, width) != 0;) {
            const int column = __builtin_ctzll(rest);
            const uint64_t digit = UINT64_C(1) << column;
            const bool is_negative = rest >> column >> 1 & 1;
            ARRAY_PUSH(&columns[column], is_negative ? wire_not(part->wire) : part->wire);
            rest += is_negative ? digit : -digit;
            constant -= is_negative ? digit : 0;
        }
    }
    return constant;
}

// A chain of full adders, whose carries go to the next column.
static Wire add_column(Netlist *circuit, const WireArray *column, WireArray *next)
{
    Wire sum = column->count > 0 ? column->items[0] : WIRE_FALSE;
    for (int i = 1; i < column->count; i += 2) {
        const Wire second = column->items[i];
        const Wire third = i + 1 < column->count ? column->items[i + 1] : WIRE_FALSE;
        const Wire differ = circuit_xor(circuit, sum, second);
        const Wire both = circuit_and(circuit, sum, second);
        ARRAY_PUSH(next, circuit_or(circuit, both, circuit_and(circuit, differ, third)));
        sum = circuit_xor(circuit, differ, third);
    }
    return sum;
}

Wires wire_sum_bits(const WireSum *sum, Netlist *circuit, int width)
{
    WireArray columns[MAX_WIRES + 1] = {0};
    const uint64_t constant = fill_columns(sum, columns, width);
    Wires wires = {.width = width};
    for (int bit = 0; bit < width; bit++) {
        if (constant >> bit & 1)
            ARRAY_PUSH(&columns[bit], WIRE_TRUE);
        wires.bits[bit] = add_column(circuit, &columns[bit], &columns[bit + 1]);
    }
    for (int bit = 0; bit <= width; bit++)
        ARRAY_FREE(&columns[bit]);
    return wires;
}
