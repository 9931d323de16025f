// The tables of a finished contest.
#pragma once

#include "bench/schedulers/contest.h"

// Writes each table to the contest's folder as CSV, and to standard output as text.
bool scores_publish(const Contest *contest, Error *error);
