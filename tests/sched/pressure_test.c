#include "sched/pressure/stretch.h"

#include <criterion/criterion.h>
#include <glib.h>

static int add_step(Stretch *stretch, int first, int second, bool outlives)
{
    const int result = stretch_add_temporary(stretch, FILE_SCALAR, outlives);
    stretch_add_step(stretch, result);
    if (first != NO_TEMPORARY)
        stretch_add_read(stretch, first);
    if (second != NO_TEMPORARY)
        stretch_add_read(stretch, second);
    return result;
}

static int *source_order(const Stretch *stretch)
{
    int *order = g_new(int, stretch->steps.count);
    for (int i = 0; i < stretch->steps.count; i++)
        order[i] = i;
    return order;
}

static void expect_valid(const Stretch *stretch, const int *order)
{
    g_autofree bool *placed = g_new0(bool, stretch->steps.count);
    for (int place = 0; place < stretch->steps.count; place++) {
        const IntArray *before = &stretch->steps.items[order[place]].before;
        for (int i = 0; i < before->count; i++)
            cr_assert(placed[before->items[i]]);
        cr_assert(!placed[order[place]]);
        placed[order[place]] = true;
    }
}

Test(pressure, loads_move_to_their_sum)
{
    enum { TERMS = 8 };
    Stretch stretch = {.registers = {4, 0}};
    int terms[TERMS];
    for (int i = 0; i < TERMS; i++)
        terms[i] = add_step(&stretch, NO_TEMPORARY, NO_TEMPORARY, false);
    for (int i = 1, sum = terms[0]; i < TERMS; i++)
        sum = add_step(&stretch, sum, terms[i], i == TERMS - 1);
    g_autofree int *order = source_order(&stretch);
    cr_expect_eq(stretch_count_spills(&stretch, order), 2 * (TERMS - 4));
    stretch_relieve(&stretch, order);
    expect_valid(&stretch, order);
    cr_expect_eq(stretch_count_spills(&stretch, order), 0);
    stretch_free(&stretch);
}

Test(pressure, a_step_waits_for_the_last_reader_of_what_it_replaces)
{
    Stretch stretch = {.registers = {8, 0}};
    const int pointer = stretch_add_temporary(&stretch, FILE_SCALAR, false);
    add_step(&stretch, pointer, NO_TEMPORARY, true);
    add_step(&stretch, pointer, NO_TEMPORARY, true);
    stretch.steps.items[0].replaces = pointer;
    int order[] = {0, 1};
    stretch_delay_replacements(&stretch, order);
    cr_expect(order[0] == 1 && order[1] == 0);
    stretch_free(&stretch);
}

Test(pressure, every_order_of_random_code_is_valid)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 300; round++) {
        Stretch stretch = {.registers = {g_rand_int_range(random, 3, 9), 0}};
        stretch_add_temporary(&stretch, FILE_SCALAR, false);
        for (int i = 0, count = g_rand_int_range(random, 1, 60); i < count; i++) {
            add_step(&stretch, g_rand_int_range(random, -1, i + 1),
                     g_rand_int_range(random, -1, i + 1), g_rand_int_range(random, 0, 9) == 0);
            if (i > 0 && g_rand_int_range(random, 0, 5) == 0)
                stretch_keep_order(&stretch, g_rand_int_range(random, 0, i), i);
            stretch.steps.items[i].replaces = g_rand_int_range(random, -1, i + 1);
        }
        g_autofree int *order = source_order(&stretch);
        const int spills = stretch_count_spills(&stretch, order);
        stretch_relieve(&stretch, order);
        cr_assert_leq(stretch_count_spills(&stretch, order), spills);
        stretch_order_by_demand(&stretch, order);
        expect_valid(&stretch, order);
        stretch_order_backward(&stretch, order);
        stretch_delay_replacements(&stretch, order);
        expect_valid(&stretch, order);
        stretch_free(&stretch);
    }
}
