// Integer powers and complex arithmetic in single precision.
#include "pipeline/libraries/arithmetic/f32.h"

#include "pipeline/libraries/arithmetic/composite.inc"
