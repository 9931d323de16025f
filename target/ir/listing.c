#include "target/ir/listing.h"

#include "target/ir/ir.h"

#include <string.h>

LLVMValueRef ir_listed_address(LLVMValueRef instruction)
{
    if (ir_is(instruction, LLVMStore))
        return LLVMGetOperand(instruction, 1);
    return ir_is(instruction, LLVMLoad) || ir_is(instruction, LLVMAtomicRMW) ||
                   ir_is(instruction, LLVMAtomicCmpXchg)
               ? LLVMGetOperand(instruction, 0)
               : NULL;
}

// LLVM indents an instruction by two spaces, and the rest of one, such as a switch's cases, by
// more.
static bool starts_instruction(const char *text)
{
    return g_str_has_prefix(text, "  ") && !strchr(" ]", text[2]);
}

static bool is_for_compilers_only(const char *text)
{
    return !*text || *text == ';' || g_str_has_prefix(text + strspn(text, " "), "#dbg_");
}

void ir_list_function(IrListings *listings, LLVMValueRef function, ListingSide side,
                      const char *title, const LanePattern *patterns)
{
    if (!listings || listings->line_count + ir_instruction_count(function) > MAX_LISTED_LINES)
        return;
    char *printed = LLVMPrintValueToString(function);
    g_auto(GStrv) texts = g_strsplit(printed, "\n", -1);
    LLVMDisposeMessage(printed);
    g_autoptr(GRegex) clutter =
        g_regex_new(",? ![\\w.]+ !\\d+| #\\d+| +; preds = .*", G_REGEX_RAW, 0, NULL);

    IrListing listing = {.side = side, .title = g_strdup(title)};
    LLVMValueRef instruction = ir_first_in_function(function);
    for (int i = 0, number = 0; texts[i]; i++) {
        if (is_for_compilers_only(texts[i]))
            continue;
        IrLine line = {.text = g_regex_replace_literal(clutter, texts[i], -1, 0, "", 0, NULL)};
        if (instruction && starts_instruction(texts[i])) {
            const Location where = ir_location(instruction);
            line.file = where.line > 0 ? g_strdup(where.file) : NULL;
            line.line = where.line;
            line.pattern = patterns ? patterns[number++] : LANES_UNKNOWN;
            line.is_access = ir_listed_address(instruction) != NULL;
            instruction = ir_next_in_function(instruction);
        }
        ARRAY_PUSH(&listing.lines, line);
    }
    listings->line_count += listing.lines.count;
    ARRAY_PUSH(&listings->all, listing);
}
