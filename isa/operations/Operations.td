// The instruction set. Selection, encoding, printing, parsing, what the simulator computes and the
// manual's table are all generated from these records.
//
// A record's suffix lists its sources: r is a scalar register, v a vector register, i an immediate,
// x a shifted index, c a condition and p a step.

include "isa/operations/Formats.td"

def NOP : Operation<Meaning<"Nop", "none", "nothing">, "nop", "", (outs), (ins)>;

include "isa/operations/Arithmetic.td"
include "isa/operations/Lanes.td"
include "isa/operations/Memory.td"
include "isa/operations/Packed.td"
include "isa/operations/Control.td"
include "isa/operations/Loops.td"
include "isa/operations/Clusters.td"
