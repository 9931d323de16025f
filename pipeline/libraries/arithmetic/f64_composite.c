// Integer powers and complex arithmetic in double precision.
#include "pipeline/libraries/arithmetic/f64.h"

#include "pipeline/libraries/arithmetic/composite.inc"
