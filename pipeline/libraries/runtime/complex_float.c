#include "pipeline/libraries/runtime/complex.h"

DEFINE_COMPLEX(float, f, __mulsc3, __divsc3)
