#include "bench/render/value_axis.h"

#include <math.h>

enum { MOST_STEPS = 6, MOST_DECADES = 6 };

// Figures beyond these are no counts of anything, and would overflow the arithmetic here.
static const double tiniest = 1e-12, hugest = 1e30;

ValueAxis value_axis_logarithmic(Range values)
{
    const double low = CLAMP(values.low, tiniest, hugest), high = CLAMP(values.high, low, hugest);
    const double room = fmax(1.25, pow(high / low, 0.08));
    return (ValueAxis){.range = {low / room, high * room}, .is_logarithmic = true};
}

static double round_step(double span)
{
    const double decade = pow(10, floor(log10(span / MOST_STEPS)));
    return decade * (span <= 2 * MOST_STEPS * decade   ? 2
                     : span <= 5 * MOST_STEPS * decade ? 5
                                                       : 10);
}

ValueAxis value_axis_from_zero(double high, double least_step)
{
    high = 1.06 * CLAMP(high, 1e-3, hugest);
    return (ValueAxis){.range = {0, high}, .step = fmax(round_step(high), least_step)};
}

ValueAxis value_axis_around(Range values)
{
    const double high = CLAMP(values.high, 1e-3, hugest), low = CLAMP(values.low, 0, high);
    const double room = 0.12 * fmax(high - low, high / 10);
    const Range range = {fmax(low - room, low > 0 ? 0 : -room), high + room};
    return (ValueAxis){.range = range, .step = round_step(1.2 * (range.high - range.low))};
}

double value_axis_share(const ValueAxis *axis, double value)
{
    const Range range = axis->range;
    return axis->is_logarithmic ? log(value / range.low) / log(range.high / range.low)
                                : (value - range.low) / (range.high - range.low);
}

// Such as 500, 2.5k or 10M. A linear axis has one unit throughout.
static void append_tic(const ValueAxis *axis, double value, GString *script)
{
    static const char *const prefixes[] = {"", "k", "M", "G", "T"};
    const double size = axis->is_logarithmic ? value : axis->range.high;
    const int thousands =
        axis->range.high < 1e4 || value == 0
            ? 0
            : (int)CLAMP(floor(log10(size * 1.001) / 3), 0, (double)G_N_ELEMENTS(prefixes) - 1);
    g_string_append_printf(script, "%s'%.6g%s' %.10g",
                           script->str[script->len - 1] == '(' ? "" : ", ",
                           value / pow(1000, thousands), prefixes[thousands], value);
}

// Tics at 1, 2 and 5 where there is room, so that a short axis still has some.
static void append_logarithmic_tics(const ValueAxis *axis, GString *script)
{
    static const int digits[] = {1, 2, 5};
    const Range range = axis->range;
    const double decades = log10(range.high / range.low);
    const int per_decade = decades > 2.5 ? 1 : G_N_ELEMENTS(digits);
    for (int power = (int)floor(log10(range.low)); power <= log10(range.high);
         power += 1 + (int)(decades / MOST_DECADES))
        for (int i = 0; i < per_decade; i++)
            append_tic(axis, digits[i] * pow(10, power), script);
}

void value_axis_append(const ValueAxis *axis, char name, GString *script)
{
    if (axis->is_logarithmic)
        g_string_append_printf(script, "set logscale %c\n", name);
    g_string_append_printf(script, "set %crange [%.6g:%.6g]\nset %ctics (", name, axis->range.low,
                           axis->range.high, name);
    if (axis->is_logarithmic) {
        append_logarithmic_tics(axis, script);
    } else {
        int tic = (int)ceil(fmax(axis->range.low, 0) / axis->step);
        do
            append_tic(axis, tic * axis->step, script);
        while (++tic * axis->step <= axis->range.high);
    }
    g_string_append(script, ")\n");
}
