// Comparisons, minimum and maximum in double precision.
#include "pipeline/libraries/arithmetic/f64.h"

#include "pipeline/libraries/arithmetic/order.inc"
