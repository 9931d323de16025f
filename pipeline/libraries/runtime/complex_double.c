#include "pipeline/libraries/runtime/complex.h"

DEFINE_COMPLEX(double, , __muldc3, __divdc3)
