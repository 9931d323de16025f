// The two things that a simulator may watch beyond its counts: the lanes of vector operations, and
// the calls. Both hang on the core's `watcher`, so every engine serves them alike.
#pragma once

#include "isa/sim/core/core.h"
#include "isa/sim/word_runs.h"

// watch.c
void watch_attach(Simulator *core); // as its options ask
void watch_detach(Simulator *core);
void watch_start(Simulator *core); // a run or call, whose registers are set
void watch_stop(Simulator *core);

// lane_samples.c
LaneWatch *lane_watch_new(const Simulator *core);
void lane_watch_free(LaneWatch *watch);
void lane_watch_start(Simulator *core);
void lane_watch_after(Simulator *core, const DecodedWord *word, bool may_loop);
void lane_watch_stop(Simulator *core);
void lane_watch_reset(LaneWatch *watch);
bool lane_watch_has_sampled(const LaneWatch *watch);
// `watch` may be NULL.
LaneCounts lane_watch_counts(const LaneWatch *watch, const Operation *operation, uint64_t issues);

// calls.c
CallWatch *call_watch_new(const Simulator *core);
void call_watch_free(CallWatch *watch);
void call_watch_after(Simulator *core, const DecodedWord *word);
void call_watch_stop(Simulator *core);
void call_watch_reset(CallWatch *watch);
CallArcs call_watch_arcs(const CallWatch *watch, bool only_marked);
