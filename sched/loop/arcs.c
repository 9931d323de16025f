// Cut the circle, and give each arc across the cut a colour, which is then free until that arc
// comes round again. Sweep the other arcs in order, each taking the free colour with the nearest
// deadline that it still meets. Where none does, two colours may trade deadlines from some earlier
// point at which both were free. The result depends on the cut, so several are tried.
#include "sched/loop/arcs.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { MOST_CUTS = 24, NO_ARC = -1, NO_COLOUR = -1 };

typedef struct Colour {
    int opening; // where the arc across the cut ends
    int deadline;
    int last; // arc
} Colour;

typedef struct Swept {
    int arc;
    int start; // from the cut
    int end;
    int previous; // of the same colour
    int colour;
} Swept;

typedef struct Sweep {
    Swept *arcs;
    Colour *colours;
    int colour_count;
} Sweep;

static int free_from(const Sweep *sweep, const Colour *colour, int arc)
{
    return arc == NO_ARC ? colour->opening : sweep->arcs[arc].end;
}

static int best_fit(const Sweep *sweep, const Swept *arc)
{
    int best = NO_COLOUR;
    for (int i = 0; i < sweep->colour_count; i++) {
        const Colour *colour = &sweep->colours[i];
        if (free_from(sweep, colour, colour->last) <= arc->start && colour->deadline >= arc->end &&
            (best == NO_COLOUR || colour->deadline < sweep->colours[best].deadline))
            best = i;
    }
    return best;
}

// Exchanges the two colours' arcs from the last point at which neither has one.
static bool trade_tails(const Sweep *sweep, Colour *first, Colour *second)
{
    Colour *colours[2] = {first, second};
    int *links[2] = {&first->last, &second->last};
    int starts[2] = {INT32_MAX, INT32_MAX}; // of the tails
    do {
        const int side = free_from(sweep, second, *links[1]) > free_from(sweep, first, *links[0]);
        if (*links[side] == NO_ARC)
            return false;
        starts[side] = sweep->arcs[*links[side]].start;
        links[side] = &sweep->arcs[*links[side]].previous;
    } while (MAX(free_from(sweep, colours[0], *links[0]), free_from(sweep, colours[1], *links[1])) >
             MIN(starts[0], starts[1]));
    const int head = *links[0];
    *links[0] = *links[1];
    *links[1] = head;
    const int last = first->last;
    first->last = second->last;
    second->last = last;
    return true;
}

static int fit_by_trading(const Sweep *sweep, const Swept *arc)
{
    Colour *const end = sweep->colours + sweep->colour_count;
    for (Colour *idle = sweep->colours; idle < end; idle++) {
        if (free_from(sweep, idle, idle->last) > arc->start)
            continue;
        for (Colour *taken = sweep->colours; taken < end; taken++)
            if (taken->deadline >= arc->end &&
                free_from(sweep, taken, taken->last) <= idle->deadline &&
                trade_tails(sweep, idle, taken))
                return (int)(taken - sweep->colours);
    }
    return NO_COLOUR;
}

static int compare_swept(const void *left, const void *right)
{
    const Swept *a = left;
    const Swept *b = right;
    if (a->start != b->start)
        return a->start - b->start;
    return a->end != b->end ? b->end - a->end : a->arc - b->arc;
}

static void sweep_from(Sweep *sweep, const Arc *arcs, int count, int circumference, int cut)
{
    sweep->colour_count = 0;
    for (int i = 0; i < count; i++) {
        const int start = (arcs[i].start - cut + circumference) % circumference;
        sweep->arcs[i] = (Swept){.arc = i, .start = start, .end = start + arcs[i].length};
    }
    qsort(sweep->arcs, count, sizeof(Swept), compare_swept);
    for (Swept *arc = sweep->arcs; arc < sweep->arcs + count; arc++) {
        arc->colour = arc->end > circumference ? sweep->colour_count++ : NO_COLOUR;
        if (arc->colour != NO_COLOUR)
            sweep->colours[arc->colour] = (Colour){arc->end - circumference, arc->start, NO_ARC};
    }
    for (int i = 0; i < count; i++) {
        Swept *arc = &sweep->arcs[i];
        if (arc->colour != NO_COLOUR)
            continue;
        int colour = best_fit(sweep, arc);
        if (colour == NO_COLOUR)
            colour = fit_by_trading(sweep, arc);
        if (colour == NO_COLOUR) {
            colour = sweep->colour_count++;
            sweep->colours[colour] = (Colour){0, circumference, NO_ARC};
        }
        arc->previous = sweep->colours[colour].last;
        sweep->colours[colour].last = i;
    }
    for (int colour = 0; colour < sweep->colour_count; colour++)
        for (int i = sweep->colours[colour].last; i != NO_ARC; i = sweep->arcs[i].previous)
            sweep->arcs[i].colour = colour;
}

int arcs_colour(Arc *arcs, int count, int circumference, int enough)
{
    if (count == 0)
        return 0;
    g_autofree Swept *swept = g_new(Swept, count);
    g_autofree Colour *colours = g_new(Colour, count);
    Sweep sweep = {.arcs = swept, .colours = colours};
    const int cuts = MIN(circumference, MOST_CUTS);
    int fewest = INT32_MAX;
    for (int i = 0; i < cuts && fewest > enough; i++) {
        sweep_from(&sweep, arcs, count, circumference, i * circumference / cuts);
        if (sweep.colour_count >= fewest)
            continue;
        fewest = sweep.colour_count;
        for (int arc = 0; arc < count; arc++)
            arcs[swept[arc].arc].colour = swept[arc].colour;
    }
    return fewest;
}
