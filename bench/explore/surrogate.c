#include "bench/explore/surrogate.h"

#include <glib.h>
#include <math.h>

// A compiler's heuristics make cycles a little rough in every key.
static const double noise = 0.01;
// The share of the variation that keys cause each on its own, rather than together.
static const double additive_share = 0.5;

struct Surrogate {
    const Sample *samples;
    int count, feature_count;
    double *factor; // Cholesky's, of the samples' covariances: the lower triangle, by rows
    double *scratch;
    double *solved[SURROGATE_TARGETS]; // the factor's inverse times the targets less their means
    double means[SURROGATE_TARGETS], spreads[SURROGATE_TARGETS];
};

static double covariance(const Surrogate *surrogate, const Features *left, const Features *right)
{
    double apart = 0, alike = 0;
    for (int i = 0; i < surrogate->feature_count; i++) {
        const double gap = left->of[i] - right->of[i];
        apart += gap * gap;
        alike += 1 / (1 + 4 * gap * gap);
    }
    return additive_share * alike / surrogate->feature_count +
           (1 - additive_share) * exp(-6 * apart / surrogate->feature_count);
}

static double dot(const double *left, const double *right, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += left[i] * right[i];
    return sum;
}

static double *factor_row(const Surrogate *surrogate, int row)
{
    return surrogate->factor + (size_t)row * (row + 1) / 2;
}

// Forward substitution with the first `count` rows, in place.
static void solve(const Surrogate *surrogate, double *values, int count)
{
    for (int i = 0; i < count; i++) {
        const double *row = factor_row(surrogate, i);
        values[i] = (values[i] - dot(row, values, i)) / row[i];
    }
}

// Returns the variance that the first `count` samples leave unexplained.
static double relate(const Surrogate *surrogate, const Features *features, int count, double *row)
{
    for (int i = 0; i < count; i++)
        row[i] = covariance(surrogate, features, &surrogate->samples[i].features);
    solve(surrogate, row, count);
    return fmax(1 - dot(row, row, count), 0);
}

static void fit_target(Surrogate *surrogate, int target)
{
    const int count = surrogate->count;
    double *values = surrogate->solved[target] = g_new(double, count);
    for (int i = 0; i < count; i++)
        surrogate->means[target] += surrogate->samples[i].targets[target] / count;
    for (int i = 0; i < count; i++)
        values[i] = surrogate->samples[i].targets[target] - surrogate->means[target];
    solve(surrogate, values, count);
    surrogate->spreads[target] = sqrt(dot(values, values, count) / count);
}

Surrogate *surrogate_fit(const Sample *samples, int count, int feature_count)
{
    Surrogate *surrogate = g_new(Surrogate, 1);
    *surrogate = (Surrogate){.samples = samples,
                             .count = count,
                             .feature_count = feature_count,
                             .factor = g_new(double, (size_t)count *(count + 1) / 2),
                             .scratch = g_new(double, count)};
    for (int i = 0; i < count; i++) {
        double *row = factor_row(surrogate, i);
        row[i] = sqrt(noise + relate(surrogate, &samples[i].features, i, row));
    }
    for (int target = 0; target < SURROGATE_TARGETS; target++)
        fit_target(surrogate, target);
    return surrogate;
}

void surrogate_free(Surrogate *surrogate)
{
    for (int target = 0; target < SURROGATE_TARGETS; target++)
        g_free(surrogate->solved[target]);
    g_free(surrogate->factor);
    g_free(surrogate->scratch);
    g_free(surrogate);
}

Prediction surrogate_predict(Surrogate *surrogate, const Features *features)
{
    const double deviation =
        sqrt(relate(surrogate, features, surrogate->count, surrogate->scratch));
    Prediction prediction;
    for (int target = 0; target < SURROGATE_TARGETS; target++) {
        prediction.means[target] =
            surrogate->means[target] +
            dot(surrogate->scratch, surrogate->solved[target], surrogate->count);
        prediction.deviations[target] = surrogate->spreads[target] * deviation;
    }
    return prediction;
}
