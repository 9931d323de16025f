// Whatever a rule says about its result must hold for real lanes, those that wrap around included.
#include "vectorize/wfv/analysis/shape.h"

#include <criterion/criterion.h>
#include <glib.h>

enum { TRIALS = 20000, STEPS = 4 };

// A shape, and lanes that have it.
typedef struct Sample {
    Domain domain;
    Shape shape;
    uint64_t lanes[WFV_MAX_WIDTH];
} Sample;

typedef enum Step { SCALE, ADD, AND, OR, XOR, SHIFT, RESIZE, STEP_COUNT } Step;

static uint64_t low_bits(uint64_t value, int count)
{
    return count >= 64 ? value : value & ((UINT64_C(1) << count) - 1);
}

static int64_t as_signed(uint64_t value, int bits)
{
    return value >> (bits - 1) ? (int64_t)(value | ~low_bits(UINT64_MAX, bits)) : (int64_t)value;
}

static int any_bits(GRand *random)
{
    return 8 << g_rand_int_range(random, 0, 4);
}

// Near zero or near the least signed value, where lanes wrap.
static Sample any_sample(GRand *random, Domain domain, int stride)
{
    int alignment = 1 << g_rand_int_range(random, 0, 6);
    uint64_t base = (uint64_t)((int64_t)g_rand_int_range(random, -4, 5) * alignment) +
                    ((uint64_t)g_rand_boolean(random) << (domain.bits - 1));
    Sample sample = {.domain = domain, .shape = shape_strided(domain, stride, alignment)};
    for (int lane = 0; lane < domain.width; lane++)
        sample.lanes[lane] = low_bits(base + (uint64_t)((int64_t)lane * stride), domain.bits);
    return sample;
}

static Sample any_operand(GRand *random, Domain domain)
{
    if (g_rand_boolean(random))
        return any_sample(random, domain, g_rand_int_range(random, 0, 3));
    int constant = g_rand_int_range(random, -20, 40);
    Sample sample = {.domain = domain, .shape = shape_of_constant(constant)};
    for (int lane = 0; lane < domain.width; lane++)
        sample.lanes[lane] = low_bits((uint64_t)(int64_t)constant, domain.bits);
    return sample;
}

static uint64_t evaluate(Step step, uint64_t left, uint64_t right, int number)
{
    switch (step) {
    case SCALE:
        return left + right * (uint64_t)(int64_t)(number - 4);
    case ADD:
        return left + right;
    case AND:
        return left & right;
    case OR:
        return left | right;
    case XOR:
        return left ^ right;
    case SHIFT:
        return left >> number;
    default:
        return left;
    }
}

static Sample take_step(GRand *random, const Sample *left)
{
    static const LLVMOpcode opcodes[] = {[AND] = LLVMAnd, [OR] = LLVMOr, [XOR] = LLVMXor};
    Domain domain = left->domain;
    Step step = (Step)g_rand_int_range(random, 0, STEP_COUNT);
    Sample right = any_operand(random, domain);
    int number = g_rand_int_range(random, 0, 8);
    Sample result = {.domain = domain};
    if (step == RESIZE) {
        result.domain.bits = any_bits(random);
        result.shape = shape_resize(domain, &left->shape, result.domain.bits);
    } else if (step == SHIFT) {
        result.shape = shape_shift_right(domain, &left->shape, number);
    } else if (step == SCALE || step == ADD) {
        result.shape =
            shape_add_scaled(domain, &left->shape, &right.shape, step == ADD ? 1 : number - 4);
    } else {
        result.shape = shape_bitwise(domain, opcodes[step], &left->shape, &right.shape);
    }
    bool extends_sign = step == RESIZE && g_rand_boolean(random);
    for (int lane = 0; lane < domain.width; lane++) {
        uint64_t value = evaluate(step, left->lanes[lane], right.lanes[lane], number);
        result.lanes[lane] = low_bits(
            extends_sign ? (uint64_t)as_signed(value, domain.bits) : value, result.domain.bits);
    }
    return result;
}

static void check_lanes(const Sample *sample, int trial)
{
    const Shape *shape = &sample->shape;
    int bits = sample->domain.bits;
    cr_assert_eq(low_bits(sample->lanes[0], shape->known_bits), shape->residue, "trial %d", trial);
    for (int lane = 0; lane < sample->domain.width; lane++)
        cr_assert_eq(low_bits(sample->lanes[0] + (uint64_t)(int64_t)shape->offsets[lane], bits),
                     sample->lanes[lane], "trial %d, lane %d", trial, lane);
}

static void check_comparison(GRand *random, const Sample *sample, int trial)
{
    Sample bound = any_operand(random, sample->domain);
    bool inclusive = g_rand_boolean(random);
    if (!shape_is_on_one_side(sample->domain, &sample->shape, &bound.shape, inclusive))
        return;
    int below = 0;
    for (int lane = 0; lane < sample->domain.width; lane++)
        below += sample->lanes[lane] < bound.lanes[0] ||
                 (inclusive && sample->lanes[lane] == bound.lanes[0]);
    cr_assert_eq(below % sample->domain.width, 0, "trial %d", trial);
}

Test(shape, rules_hold_for_real_lanes)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int claims = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Domain domain = {.width = 2 << g_rand_int_range(random, 0, 4), .bits = any_bits(random)};
        Sample sample = any_sample(random, domain, g_rand_int_range(random, -2, 4));
        for (int step = 0; step < STEPS && sample.shape.kind != SHAPE_VARYING; step++, claims++) {
            check_lanes(&sample, trial);
            check_comparison(random, &sample, trial);
            sample = take_step(random, &sample);
        }
    }
    cr_assert_gt(claims, 2 * TRIALS, "only %d results were not varying", claims);
}

Test(shape, only_an_aligned_id_can_be_divided_or_extended)
{
    Domain domain = {.width = 4, .bits = 32};
    Shape aligned = shape_strided(domain, 1, 4);
    Shape anywhere = shape_strided(domain, 1, 0);
    cr_assert_eq(shape_shift_right(domain, &aligned, 2).kind, SHAPE_UNIFORM);
    cr_assert_eq(shape_resize(domain, &aligned, 64).kind, SHAPE_INDEXED);
    cr_assert_eq(shape_shift_right(domain, &anywhere, 2).kind, SHAPE_VARYING);
    cr_assert_eq(shape_resize(domain, &anywhere, 64).kind, SHAPE_VARYING);
}
