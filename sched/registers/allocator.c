// Best-fit linear scan (after Poletto and Sarkar, TOPLAS 1999), with deadlines.
//
// Each register is a track, on which the pinned ranges leave gaps. The scan takes the other ranges
// by their starts, and puts each in the gap that closes soonest after the range ends, so that the
// long gaps are left for the long ranges:
//
//     r1  ====......====        x fits both tracks, and takes r1.
//     r2  ====..........        y then still fits r2.
//     x       xxxx
//     y         yyyyyyyy
//
// A loop's ranges are arcs on a circle (Hendren, Gao, Altman and Mukerji, CC 1992). Cutting the
// circle gives a line, on which each arc across the cut is pinned at both ends. The result depends
// on the cut, so several are tried. No register is pinned there, so the tracks get theirs last.
#include "sched/registers/allocator.h"

#include <glib.h>

enum { NO_SPAN = -1, NO_TRACK = -1 };
enum {
    MOST_CUTS = 24,
    LASTING_WISH_PRICE =
        4, // of a range that reaches the end, where a wish saves a copy; others cost 1
};

// A range together with those that are tied to it.
typedef struct Span {
    int range; // the first of them
    int start;
    int end;
    bool pinned;
    bool granted; // it is pinned only by a wish, which can be taken back
    int next_pin; // the next pinned span on its track, if it is pinned itself
    int wish;     // a track
    int track;
    int previous; // the span before it in the same gap
} Span;

// A register, as far as the scan has come.
typedef struct Track {
    int opening; // of its current gap
    int deadline;
    int last; // the latest span in that gap
    int pin;  // on a line, the span that closes the gap, or NO_SPAN
} Track;

typedef struct Scan {
    Span *spans; // by start
    int span_count;
    Track *tracks;
    int track_count;
} Scan;

static int free_from(const Scan *scan, const Track *track, int span)
{
    return span == NO_SPAN ? track->opening : scan->spans[span].end;
}

static int best_fit(const Scan *scan, const Span *span)
{
    int best = NO_TRACK;
    for (int i = 0; i < scan->track_count; i++) {
        const Track *track = &scan->tracks[i];
        if (free_from(scan, track, track->last) > span->start || track->deadline < span->end)
            continue;
        if (best == NO_TRACK || track->deadline < scan->tracks[best].deadline ||
            (track->deadline == scan->tracks[best].deadline && i == span->wish))
            best = i;
    }
    return best;
}

// Exchanges the two tracks' spans from the last time at which both were free.
static bool trade_tails(const Scan *scan, Track *first, Track *second)
{
    const Track *tracks[2] = {first, second};
    int *links[2] = {&first->last, &second->last};
    int starts[2] = {INT32_MAX, INT32_MAX}; // of the tails
    do {
        const int side = free_from(scan, second, *links[1]) > free_from(scan, first, *links[0]);
        if (*links[side] == NO_SPAN)
            return false;
        starts[side] = scan->spans[*links[side]].start;
        links[side] = &scan->spans[*links[side]].previous;
    } while (MAX(free_from(scan, tracks[0], *links[0]), free_from(scan, tracks[1], *links[1])) >
             MIN(starts[0], starts[1]));
    const int head = *links[0];
    *links[0] = *links[1];
    *links[1] = head;
    const int last = first->last;
    first->last = second->last;
    second->last = last;
    return true;
}

// A track that is idle but closes too soon takes over the spans of one that is open long enough.
static int fit_by_trading(const Scan *scan, const Span *span)
{
    Track *const end = scan->tracks + scan->track_count;
    for (Track *idle = scan->tracks; idle < end; idle++) {
        if (free_from(scan, idle, idle->last) > span->start)
            continue;
        for (Track *taken = scan->tracks; taken < end; taken++)
            if (taken->deadline >= span->end &&
                free_from(scan, taken, taken->last) <= idle->deadline &&
                trade_tails(scan, idle, taken))
                return (int)(taken - scan->tracks);
    }
    return NO_TRACK;
}

static void close_gap(const Scan *scan, int track)
{
    for (int i = scan->tracks[track].last; i != NO_SPAN; i = scan->spans[i].previous)
        scan->spans[i].track = track;
    scan->tracks[track].last = NO_SPAN;
}

static void await_pin(const Scan *scan, Track *track, int pin)
{
    track->pin = pin;
    track->deadline = pin == NO_SPAN ? RANGE_FOREVER : scan->spans[pin].start;
}

// The price of the wishes that keep a span off an idle track, or INT32_MAX if one is no mere wish.
static int price_of_track(const Scan *scan, const Track *track, const Span *span)
{
    int price = 0;
    for (int i = track->pin; i != NO_SPAN && scan->spans[i].start < span->end;
         i = scan->spans[i].next_pin) {
        if (!scan->spans[i].granted)
            return INT32_MAX;
        price += scan->spans[i].end == RANGE_FOREVER ? LASTING_WISH_PRICE : 1;
    }
    return price;
}

static int fit_by_revoking(const Scan *scan, const Span *span)
{
    int best = NO_TRACK;
    int lowest = INT32_MAX;
    for (int i = 0; i < scan->track_count; i++) {
        const Track *track = &scan->tracks[i];
        if (free_from(scan, track, track->last) <= span->start &&
            price_of_track(scan, track, span) < lowest) {
            best = i;
            lowest = price_of_track(scan, track, span);
        }
    }
    while (best != NO_TRACK && scan->tracks[best].deadline < span->end) {
        Span *revoked = &scan->spans[scan->tracks[best].pin];
        revoked->pinned = false;
        await_pin(scan, &scan->tracks[best], revoked->next_pin);
    }
    return best;
}

// On a circle, of circumference `period`, it adds tracks as it needs them and so cannot fail.
static bool scan_spans(Scan *scan, int period)
{
    for (int i = 0; i < scan->span_count; i++) {
        Span *span = &scan->spans[i];
        if (span->pinned && period == 0) {
            Track *track = &scan->tracks[span->track];
            close_gap(scan, span->track);
            track->opening = MAX(track->opening, span->end);
            await_pin(scan, track, span->next_pin);
        }
        if (span->pinned)
            continue;
        int track = best_fit(scan, span);
        if (track == NO_TRACK)
            track = fit_by_trading(scan, span);
        if (track == NO_TRACK && period == 0)
            track = fit_by_revoking(scan, span);
        if (track == NO_TRACK && period == 0)
            return false;
        if (track == NO_TRACK) {
            track = scan->track_count++;
            scan->tracks[track] = (Track){0, period, NO_SPAN, NO_SPAN};
        }
        span->previous = scan->tracks[track].last;
        scan->tracks[track].last = i;
    }
    for (int track = 0; track < scan->track_count; track++)
        close_gap(scan, track);
    return true;
}

static int compare_spans(const void *left, const void *right)
{
    const Span *a = left;
    const Span *b = right;
    if (a->start != b->start)
        return a->start - b->start;
    if (a->pinned != b->pinned)
        return b->pinned - a->pinned;
    return a->end != b->end ? (a->end < b->end) - (a->end > b->end) : a->range - b->range;
}

// The ranges of one file.
typedef struct FileProblem {
    Allocation *allocation;
    RegisterFile file;
    Span *spans;
    int span_count;
    const int *span_of;             // by range
    int register_of[FILE_CAPACITY]; // by track
} FileProblem;

static bool is_of_file(const FileProblem *problem, int range)
{
    return problem->allocation->ranges.items[range].file == problem->file;
}

// A value may be wanted in another cluster, but cannot be given a register there.
static bool is_wish_of_file(const FileProblem *problem, const Wish *wish)
{
    return is_of_file(problem, wish->range) && register_file(wish->reg) == problem->file;
}

static void pin(Span *spans, int index, int track, int *latest_pin)
{
    spans[index].pinned = true;
    spans[index].track = track;
    spans[index].previous = latest_pin[track];
    latest_pin[track] = index;
}

static bool clashes_with_pins(const Span *spans, const Span *span, int latest_pin)
{
    for (int i = latest_pin; i != NO_SPAN; i = spans[i].previous)
        if (spans[i].start < span->end && span->start < spans[i].end)
            return true;
    return false;
}

// Copies the spans into the scan, pinned to the registers that they come with and to the wishes
// that are granted. Leaves out the spans of registers that are not in the pool.
static void load_line(const FileProblem *problem, const int *track_of, Scan *scan)
{
    const Allocation *allocation = problem->allocation;
    Span *spans = memcpy(scan->spans, problem->spans, sizeof(Span) * problem->span_count);
    int latest_pin[FILE_CAPACITY]; // by track; each pinned span links to the one before
    for (int track = 0; track < scan->track_count; track++)
        latest_pin[track] = NO_SPAN;
    for (int i = 0; i < problem->span_count; i++) {
        const int reg = allocation->ranges.items[spans[i].range].reg;
        if (registers_have(&allocation->pool, reg))
            pin(spans, i, track_of[register_number(reg)], latest_pin);
    }
    for (int i = 0; i < allocation->wishes.count; i++) {
        const Wish *wish = &allocation->wishes.items[i];
        if (!is_wish_of_file(problem, wish) || !registers_have(&allocation->pool, wish->reg))
            continue;
        const int index = problem->span_of[wish->range];
        const int track = track_of[register_number(wish->reg)];
        if (spans[index].pinned || allocation->ranges.items[spans[index].range].reg != NO_REGISTER)
            continue;
        spans[index].granted =
            allocation->wishes_first && !clashes_with_pins(spans, &spans[index], latest_pin[track]);
        if (spans[index].granted)
            pin(spans, index, track, latest_pin);
        else if (spans[index].wish == NO_TRACK)
            spans[index].wish = track;
    }
    scan->span_count = 0;
    for (int i = 0; i < problem->span_count; i++)
        if (spans[i].pinned || allocation->ranges.items[spans[i].range].reg == NO_REGISTER)
            spans[scan->span_count++] = spans[i];
}

static bool scan_line(Scan *scan)
{
    qsort(scan->spans, scan->span_count, sizeof(Span), compare_spans);
    for (int track = 0; track < scan->track_count; track++)
        scan->tracks[track] = (Track){INT32_MIN, RANGE_FOREVER, NO_SPAN, NO_SPAN};
    for (int i = scan->span_count - 1; i >= 0; i--) {
        Span *span = &scan->spans[i];
        if (span->pinned) {
            span->next_pin = scan->tracks[span->track].pin;
            await_pin(scan, &scan->tracks[span->track], i);
        }
    }
    return scan_spans(scan, 0);
}

static bool solve_line(FileProblem *problem)
{
    Track tracks[FILE_CAPACITY];
    int track_of[FILE_CAPACITY];
    g_autofree Span *sorted = g_new(Span, problem->span_count);
    Scan scan = {.spans = sorted, .tracks = tracks};
    FOR_EACH_REGISTER_OF (reg, &problem->allocation->pool, problem->file) {
        problem->register_of[scan.track_count] = reg;
        track_of[register_number(reg)] = scan.track_count++;
    }
    load_line(problem, track_of, &scan);
    if (!scan_line(&scan))
        return false;
    for (int i = 0; i < scan.span_count; i++)
        problem->spans[problem->span_of[sorted[i].range]].track = sorted[i].track;
    return true;
}

static void scan_from_cut(const FileProblem *problem, int cut, Scan *scan)
{
    const int period = problem->allocation->period;
    for (int i = 0; i < scan->span_count; i++) {
        Span *span = &scan->spans[i];
        *span = problem->spans[i];
        const int length = span->end - span->start;
        span->start = floor_mod(span->start - cut, period);
        span->end = span->start + length;
    }
    qsort(scan->spans, scan->span_count, sizeof(Span), compare_spans);
    scan->track_count = 0;
    for (Span *span = scan->spans; span < scan->spans + scan->span_count; span++) {
        span->pinned = span->end > period;
        if (span->pinned) {
            span->track = scan->track_count++;
            scan->tracks[span->track] = (Track){span->end - period, span->start, NO_SPAN, NO_SPAN};
        }
    }
    scan_spans(scan, period);
}

// The most spans that overlap anywhere on the circle, than which no cut needs fewer tracks.
static int deepest_overlap(const FileProblem *problem)
{
    const int period = problem->allocation->period;
    g_autofree int *change = g_new0(int, period); // from the time before
    int depth = 0;
    for (const Span *span = problem->spans; span < problem->spans + problem->span_count; span++) {
        depth += floor_div(span->end, period) - floor_div(span->start, period);
        change[floor_mod(span->start, period)]++;
        change[floor_mod(span->end, period)]--;
    }
    int deepest = 0;
    for (int time = 0; time < period; time++) {
        depth += change[time];
        deepest = MAX(deepest, depth);
    }
    return deepest;
}

// Returns how many tracks it used. It stops looking for fewer once it is down to `enough`.
static int try_cuts(const FileProblem *problem, int enough)
{
    g_autofree Span *sorted = g_new(Span, problem->span_count);
    g_autofree Track *tracks = g_new(Track, problem->span_count);
    Scan scan = {sorted, problem->span_count, tracks, 0};
    const int period = problem->allocation->period;
    const int cuts = MIN(period, MOST_CUTS);
    int fewest = INT32_MAX;
    for (int cut = 0; cut < cuts && fewest > enough; cut++) {
        scan_from_cut(problem, cut * period / cuts, &scan);
        if (scan.track_count >= fewest)
            continue;
        fewest = scan.track_count;
        for (int i = 0; i < scan.span_count; i++)
            problem->spans[problem->span_of[sorted[i].range]].track = sorted[i].track;
    }
    return fewest;
}

static void name_tracks(FileProblem *problem, int track_count, RegisterSet unused)
{
    const Allocation *allocation = problem->allocation;
    for (int track = 0; track < track_count; track++)
        problem->register_of[track] = NO_REGISTER;
    for (int i = 0; i < allocation->wishes.count; i++) {
        const Wish *wish = &allocation->wishes.items[i];
        if (!is_wish_of_file(problem, wish) || !registers_have(&unused, wish->reg))
            continue;
        int *chosen = &problem->register_of[problem->spans[problem->span_of[wish->range]].track];
        if (*chosen == NO_REGISTER) {
            *chosen = wish->reg;
            registers_remove(&unused, wish->reg);
        }
    }
    for (int *chosen = problem->register_of; chosen < problem->register_of + track_count;
         chosen++) {
        if (*chosen == NO_REGISTER) {
            *chosen = registers_first_of(&unused, problem->file);
            registers_remove(&unused, *chosen);
        }
    }
}

static bool solve_circle(FileProblem *problem)
{
    const Allocation *allocation = problem->allocation;
    for (int i = 0; i < problem->span_count; i++)
        if (problem->spans[i].end - problem->spans[i].start > allocation->period)
            return false;
    RegisterSet chosen = allocation->pool;
    int missing = -registers_count(&chosen, problem->file);
    const int track_count = try_cuts(problem, MAX(deepest_overlap(problem), -missing));
    missing += track_count;
    FOR_EACH_REGISTER_OF (reg, &allocation->reserve, problem->file)
        if (missing-- > 0)
            registers_add(&chosen, reg);
    if (missing > 0)
        return false;
    name_tracks(problem, track_count, chosen);
    return true;
}

// Joins a range and those that follow it by ties into a new span. The first takes on any pin.
static void add_span(FileProblem *problem, int first, const int *follower, int *span_of)
{
    LiveRange *ranges = problem->allocation->ranges.items;
    Span span = {.range = first,
                 .start = ranges[first].start,
                 .end = ranges[first].start,
                 .wish = NO_TRACK,
                 .track = NO_TRACK};
    for (int i = first; i != NO_RANGE && span_of[i] == NO_SPAN; i = follower[i]) {
        span_of[i] = problem->span_count;
        span.end = problem->allocation->period > 0 ? span.end + ranges[i].end - ranges[i].start
                                                   : ranges[i].end;
        if (ranges[i].reg != NO_REGISTER)
            ranges[first].reg = ranges[i].reg;
    }
    problem->spans[problem->span_count++] = span;
}

static bool solve_file(Allocation *allocation, RegisterFile file, const int *follower, int *span_of)
{
    LiveRange *ranges = allocation->ranges.items;
    const int count = allocation->ranges.count;
    g_autofree Span *spans = g_new(Span, count);
    FileProblem problem = {
        .allocation = allocation, .file = file, .spans = spans, .span_of = span_of};
    for (int i = 0; i < count; i++)
        if (ranges[i].file == file && ranges[i].tied == NO_RANGE)
            add_span(&problem, i, follower, span_of);
    // What is left is tied in cycles: a register that a loop only ever updates under a guard.
    for (int i = 0; i < count; i++)
        if (ranges[i].file == file && span_of[i] == NO_SPAN)
            add_span(&problem, i, follower, span_of);

    if (!(allocation->period > 0 ? solve_circle(&problem) : solve_line(&problem)))
        return false;
    for (int i = 0; i < count; i++) {
        if (ranges[i].file != file)
            continue;
        const Span *span = &spans[span_of[i]];
        ranges[i].reg =
            span->track == NO_TRACK ? ranges[span->range].reg : problem.register_of[span->track];
    }
    return true;
}

bool allocation_solve(Allocation *allocation)
{
    const int count = allocation->ranges.count;
    g_autofree int *follower = g_new(int, count + 1);
    g_autofree int *span_of = g_new(int, count + 1);
    bool has_ranges[MAX_REGISTER_FILES] = {false};
    for (int i = 0; i < count; i++) {
        follower[i] = NO_RANGE;
        span_of[i] = NO_SPAN;
        has_ranges[allocation->ranges.items[i].file] = true;
    }
    for (int i = 0; i < count; i++)
        if (allocation->ranges.items[i].tied != NO_RANGE)
            follower[allocation->ranges.items[i].tied] = i;
    for (RegisterFile file = 0; file < MAX_REGISTER_FILES; file++)
        if (has_ranges[file] && !solve_file(allocation, file, follower, span_of))
            return false;
    return true;
}

int allocation_add_range(Allocation *allocation, RegisterFile file, int start, int end)
{
    ARRAY_PUSH(&allocation->ranges, (LiveRange){file, start, end, NO_REGISTER, NO_RANGE});
    return allocation->ranges.count - 1;
}

void allocation_free(Allocation *allocation)
{
    ARRAY_FREE(&allocation->ranges);
    ARRAY_FREE(&allocation->wishes);
}
