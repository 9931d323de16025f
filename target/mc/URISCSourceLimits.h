// A few lines of assembly can ask for any amount of work, and LLVM would go on with it until memory
// ran out. See docs/limits.md.
#pragma once

#include "llvm/MC/MCParser/MCAsmParser.h"

namespace llvm::URISC {

constexpr uint64_t MaxObjectBytes = 1 << 30;

// As SourceMgr's own search, but quick for the newest of many expansions.
unsigned bufferHolding(const SourceMgr &sources, SMLoc where);

class SourceLimits {
public:
    // Looks at a directive's first operand without taking it. True after reporting an error.
    bool refuse(MCAsmParser &parser, const AsmToken &directive);

private:
    bool refuseCount(MCAsmParser &parser, StringRef name, SMLoc where);
    bool refuseExpansion(MCAsmParser &parser, SMLoc where, uint64_t coming_bytes);

    unsigned includes = 0;
    unsigned buffers_counted = 1;
    uint64_t expanded_bytes = 0;
    uint64_t filled_values = 0;
};

} // namespace llvm::URISC
