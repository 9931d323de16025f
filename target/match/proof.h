// Proves that an operation computes what a fragment does.
#pragma once

#include "target/match/blast.h"
#include "target/match/recognize.h"

enum { PROOF_SAMPLES = 64 };

typedef struct FragmentSample {
    uint32_t sources[MEANING_SOURCES];
    uint32_t result;
} FragmentSample;

typedef struct Proof {
    const Fragment *fragment;
    Blaster blaster;
    Wires inputs[MEANING_SOURCES];
    Wires expected;
} Proof;

// There are 1 to PROOF_SAMPLES samples, on none of which the fragment gives poison.
void proof_start(Proof *proof, const Fragment *fragment, const FragmentSample *samples, int count,
                 bool keeps_factors);
void proof_free(Proof *proof);

// Whether the two give the very same circuit.
bool proof_by_structure(Proof *proof, const Recognition *guess);

// `conflicts` is the solver's budget for each question.
bool proof_by_solver(Proof *proof, const Recognition *guess, int conflicts);
