// Predicts the figures of a machine that has not been run from those of machines that have, and
// says how unsure it is: Gaussian process regression (Rasmussen and Williams, 2006, chapter 2).
#pragma once

enum { MAX_FEATURES = 65, SURROGATE_TARGETS = 2 };

// A machine, as numbers that each span about 0 to 1.
typedef struct Features {
    float of[MAX_FEATURES];
} Features;

typedef struct Sample {
    Features features;
    double targets[SURROGATE_TARGETS];
} Sample;

typedef struct Prediction {
    double means[SURROGATE_TARGETS];
    double deviations[SURROGATE_TARGETS];
} Prediction;

typedef struct Surrogate Surrogate;

// The samples must outlive it. The time goes with the cube of their number.
Surrogate *surrogate_fit(const Sample *samples, int count, int feature_count);
void surrogate_free(Surrogate *surrogate);

Prediction surrogate_predict(Surrogate *surrogate, const Features *features);
