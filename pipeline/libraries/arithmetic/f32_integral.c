// Rounding to whole numbers in single precision.
#include "pipeline/libraries/arithmetic/f32.h"

#include "pipeline/libraries/arithmetic/integral.inc"
