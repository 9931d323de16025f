#include "target/match/proof.h"

enum { WORD_BITS = 32, MERGES_PER_PROOF = 12 };

static Wires source_wires(Netlist *circuit, const SourceFacts *facts, int source,
                          const FragmentSample *samples, int count)
{
    const int sign = WORD_BITS - facts->sign_bits;
    Wires wires = {.width = WORD_BITS};
    for (int bit = 0; bit <= sign; bit++) {
        uint64_t pattern = 0;
        for (int i = 0; i < PROOF_SAMPLES; i++)
            pattern |= (uint64_t)(samples[i % count].sources[source] >> bit & 1) << i;
        // What is known of one copy of the sign holds for all.
        const uint32_t equal = bit < sign ? 1u << bit : UINT32_MAX << sign;
        wires.bits[bit] = facts->zeros & equal  ? WIRE_FALSE
                          : facts->ones & equal ? WIRE_TRUE
                                                : circuit_input(circuit, pattern);
    }
    for (int bit = sign + 1; bit < WORD_BITS; bit++)
        wires.bits[bit] = wires.bits[sign];
    return wires;
}

void proof_start(Proof *proof, const Fragment *fragment, const FragmentSample *samples, int count,
                 bool keeps_factors)
{
    *proof = (Proof){.fragment = fragment,
                     .blaster = {.circuit = circuit_create(),
                                 .keeps_factors = keeps_factors,
                                 .keeps_words = true}};
    for (int i = 0; i < fragment->source_count; i++)
        proof->inputs[i] =
            source_wires(&proof->blaster.circuit, &fragment->sources[i].facts, i, samples, count);
    const Meaning result = fragment_meaning(fragment, fragment->result.term);
    proof->expected = blast_meaning(&proof->blaster, &result, proof->inputs);
    proof->blaster.keeps_words = false;
}

void proof_free(Proof *proof)
{
    blaster_free(&proof->blaster);
}

static Wire differs(Proof *proof, const Recognition *guess)
{
    Netlist *circuit = &proof->blaster.circuit;
    Wires sources[MEANING_SOURCES];
    for (int i = 0; i < MEANING_SOURCES; i++)
        sources[i] = guess->sources[i] == CONSTANT_SOURCE
                         ? wires_constant(guess->constants[i], WORD_BITS)
                         : proof->inputs[guess->sources[i]];
    Wires wrong = blast_meaning(&proof->blaster, guess->operation->meaning, sources);
    for (int bit = 0; bit < WORD_BITS; bit++)
        wrong.bits[bit] = proof->fragment->demanded >> bit & 1
                              ? circuit_xor(circuit, wrong.bits[bit], proof->expected.bits[bit])
                              : WIRE_FALSE;
    return wires_any(circuit, &wrong);
}

bool proof_by_structure(Proof *proof, const Recognition *guess)
{
    return differs(proof, guess) == WIRE_FALSE;
}

bool proof_by_solver(Proof *proof, const Recognition *guess, int conflicts)
{
    Blaster *blaster = &proof->blaster;
    const Fragment *fragment = proof->fragment;
    if (fragment->result.poison != NO_TERM) {
        const Meaning poison = fragment_meaning(fragment, fragment->result.poison);
        const Wires flag = blast_meaning(blaster, &poison, proof->inputs);
        blaster->ignored = wires_any(&blaster->circuit, &flag);
    }
    blaster->conflicts = conflicts;
    blaster->merges_left = MERGES_PER_PROOF;
    const Wire wrong = differs(proof, guess);
    blaster->merges_left = 0;
    return circuit_is_never(&blaster->circuit,
                            circuit_and(&blaster->circuit, wrong, wire_not(blaster->ignored)),
                            conflicts);
}
