// Comparisons, minimum and maximum in single precision.
#include "pipeline/libraries/arithmetic/f32.h"

#include "pipeline/libraries/arithmetic/order.inc"
