// Loads and stores of a web, as accesses of whole registers.
#pragma once

#include "target/packed/columns.h"

void pack_access(Packer *packer, const VectorAccess *access);
