#include "target/mc/URISCSourceLimits.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCParser/AsmLexer.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace {

constexpr unsigned MaxIncludes = 1000;
constexpr unsigned MaxExpansions = 1 << 20;
constexpr uint64_t MaxExpandedBytes = 16 << 20;
constexpr uint64_t MaxFilledValues = 1 << 24; // LLVM writes these one by one
constexpr uint64_t MaxAlignmentBits = 24;

enum class Count : uint8_t { None, Repeats, Bytes, Values, Alignment, AlignmentBits };

Count countOf(StringRef directive)
{
    return StringSwitch<Count>(directive)
        .Cases({".rept", ".rep"}, Count::Repeats)
        .Cases({".zero", ".skip", ".space", ".org"}, Count::Bytes)
        .Cases({".fill", ".ds", ".dcb"}, Count::Values)
        .StartsWith(".ds.", Count::Values)
        .StartsWith(".dcb.", Count::Values)
        .StartsWith(".align", Count::Alignment)
        .StartsWith(".balign", Count::Alignment)
        .StartsWith(".p2align", Count::AlignmentBits)
        .Default(Count::None);
}

uint64_t limitOf(Count count)
{
    switch (count) {
    case Count::Repeats:
        return MaxExpansions;
    case Count::Values:
        return MaxFilledValues;
    case Count::Alignment:
        return 1 << MaxAlignmentBits;
    case Count::AlignmentBits:
        return MaxAlignmentBits;
    default:
        return URISC::MaxObjectBytes;
    }
}

StringRef textHolding(MCAsmParser &parser, SMLoc where)
{
    const SourceMgr &sources = parser.getSourceManager();
    return sources.getMemoryBuffer(URISC::bufferHolding(sources, where))->getBuffer();
}

// A value that is not known yet, or is negative, counts as 0: those are LLVM's to judge.
bool peekCount(MCAsmParser &parser, uint64_t &count)
{
    const SMLoc start = parser.getTok().getLoc();
    const MCExpr *expression;
    if (parser.parseExpression(expression))
        return true;
    int64_t value = 0;
    const bool known =
        expression->evaluateAsAbsolute(value, parser.getStreamer().getAssemblerPtr());
    count = known && value > 0 ? value : 0;
    parser.getLexer().setBuffer(textHolding(parser, start), start.getPointer());
    parser.getLexer().Lex();
    return false;
}

// From a .rept to its .endr.
size_t repeatedBytes(MCAsmParser &parser, SMLoc where)
{
    const StringRef whole = textHolding(parser, where);
    const StringRef text = whole.drop_front(where.getPointer() - whole.begin());
    int depth = 0;
    for (size_t at = 0; at != StringRef::npos; at = text.find('.', at + 1)) {
        const StringRef rest = text.drop_front(at);
        depth += rest.starts_with_insensitive(".rep") || rest.starts_with_insensitive(".irp");
        if (rest.starts_with_insensitive(".endr") && --depth == 0)
            return at - std::min(at, text.find_first_of(";\n"));
    }
    return text.size();
}

} // namespace

unsigned URISC::bufferHolding(const SourceMgr &sources, SMLoc where)
{
    const auto holds = [&](unsigned buffer) {
        const MemoryBuffer &text = *sources.getMemoryBuffer(buffer);
        return where.getPointer() >= text.getBufferStart() &&
               where.getPointer() <= text.getBufferEnd();
    };
    if (!holds(sources.getMainFileID()))
        for (unsigned buffer = sources.getNumBuffers(); buffer > 1; buffer--)
            if (holds(buffer))
                return buffer;
    return sources.getMainFileID();
}

bool URISC::SourceLimits::refuseExpansion(MCAsmParser &parser, SMLoc where, uint64_t coming_bytes)
{
    const SourceMgr &sources = parser.getSourceManager();
    while (buffers_counted < sources.getNumBuffers())
        if (sources.getMemoryBuffer(++buffers_counted)->getBufferIdentifier() == "<instantiation>")
            expanded_bytes += sources.getMemoryBuffer(buffers_counted)->getBufferSize();
    return (buffers_counted > MaxExpansions || expanded_bytes + coming_bytes > MaxExpandedBytes) &&
           parser.Error(where, "macros and repeats are over the limit of " + Twine(MaxExpansions) +
                                   " expansions or " + Twine(MaxExpandedBytes >> 20) +
                                   " MiB of text");
}

bool URISC::SourceLimits::refuseCount(MCAsmParser &parser, StringRef name, SMLoc where)
{
    const Count kind = countOf(name);
    uint64_t count;
    if (kind == Count::None || parser.getTok().is(AsmToken::EndOfStatement))
        return false;
    if (peekCount(parser, count))
        return true;
    if (kind == Count::Values)
        count = filled_values = SaturatingAdd(filled_values, count);
    if (count > limitOf(kind))
        return parser.Error(where, "the count of " + name + " is over the limit of " +
                                       Twine(limitOf(kind)));
    if (kind != Count::Repeats)
        return false;
    expanded_bytes += count; // an empty body takes time too
    return refuseExpansion(parser, where, count * repeatedBytes(parser, where));
}

bool URISC::SourceLimits::refuse(MCAsmParser &parser, const AsmToken &directive)
{
    const std::string name = directive.getIdentifier().lower();
    const SMLoc where = directive.getLoc();
    if (name == ".include" && ++includes > MaxIncludes)
        return parser.Error(where, "more than " + Twine(MaxIncludes) +
                                       " files are included; does one include itself?");
    // LLVM ends each expansion with a directive, so macros pass here too.
    return refuseCount(parser, name, where) || refuseExpansion(parser, where, 0);
}
