// Rounding to whole numbers in double precision.
#include "pipeline/libraries/arithmetic/f64.h"

#include "pipeline/libraries/arithmetic/integral.inc"
