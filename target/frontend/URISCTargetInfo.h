// What Clang knows of the target: type sizes, predefined macros and inline assembly constraints.
#pragma once

#include <clang/Basic/TargetInfo.h>

namespace slotwise {

// `options` must outlive the result.
clang::TargetInfo *createURISCTargetInfo(clang::TargetOptions &options);

} // namespace slotwise
