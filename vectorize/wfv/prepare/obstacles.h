// What keeps a function from being widened. Each gives a phrase for a remark, or NULL.
#pragma once

#include "vectorize/wfv/analysis/analysis.h"

const char *obstacle_in_request(const WfvRequest *request);
const char *obstacle_in_analysis(const Analysis *analysis);
