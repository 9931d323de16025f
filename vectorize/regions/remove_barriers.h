// Removes each barrier that orders no access: nothing that one work-item may do since the previous
// barrier conflicts with anything that another may do before the next.
#pragma once

#include "vectorize/kernel/compilation.h"

Transform remove_barriers;
