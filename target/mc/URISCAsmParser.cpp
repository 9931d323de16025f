// The assembler. A word in braces is emitted as it stands; operations outside braces are sequential
// source, which word_packer.h packs and pads for the machine. See docs/assembly.md.
#include "isa/decode/marks.h"
#include "isa/machine/clusters.h"
#include "isa/machine/operation_table.h"
#include "target/mc/URISCClusters.h"
#include "target/mc/URISCMCTargetDesc.h"
#include "target/mc/URISCOperand.h"
#include "target/mc/URISCSourceLimits.h"
#include "target/mc/word_packer.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCInstBuilder.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCParser/AsmLexer.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace {

using SourceLine = std::optional<MCDwarfLoc>;

// As everywhere in LLVM's parsers, a function returns true after it has reported an error.
class URISCAsmParser : public MCTargetAsmParser {
public:
    URISCAsmParser(const MCSubtargetInfo &subtarget, MCAsmParser &parser,
                   const MCInstrInfo &instructions, const MCTargetOptions &options)
        : MCTargetAsmParser(options, subtarget, instructions),
          machine(URISC::machineOfCPU(subtarget.getCPU()))
    {
        packer.machine = &machine;
        parser.addAliasForDirective(".half", ".2byte");
        parser.addAliasForDirective(".word", ".4byte");
    }

private:
#define GET_ASSEMBLER_HEADER
#include "target/URISCGenAsmMatcher.inc"

    bool tokenIsStartOfStatement(AsmToken::TokenKind kind) override
    {
        return kind == AsmToken::LCurly || kind == AsmToken::LParen;
    }
    bool parseRegister(MCRegister &reg, SMLoc &start, SMLoc &end) override
    {
        return !tryParseRegister(reg, start, end).isSuccess();
    }
    ParseStatus tryParseRegister(MCRegister &reg, SMLoc &start, SMLoc &end) override;
    ParseStatus parseDirective(AsmToken directive) override;
    bool parseInstruction(ParseInstructionInfo &, StringRef name, SMLoc where,
                          OperandVector &) override
    {
        statement.clear();
        named_registers.clear();
        statement_is_word = name == "{";
        if (name == "(")
            return parseGuarded(statement.emplace_back()) || parseEOL();
        return statement_is_word ? parseWord() : parseSequential(name, where);
    }
    // A word holds several operations, so parseInstruction has already matched them.
    bool matchAndEmitInstruction(SMLoc where, unsigned &, OperandVector &, MCStreamer &, uint64_t &,
                                 bool) override;
    void doBeforeLabelEmit(MCSymbol *, SMLoc) override
    {
        finishSequence();
        marks.reset();
    }
    void flushPendingInstructions(MCStreamer &) override
    {
        finishSequence();
        marks.reset();
    }
    void onEndOfFile() override;

    bool parseWord();
    bool parseOperation(MCInst &operation);
    bool parseGuarded(MCInst &operation);
    bool parseSequential(StringRef mnemonic, SMLoc where);
    bool parseOperands(StringRef mnemonic, SMLoc where, OperandVector &operands);
    bool parseOperand(OperandVector &operands);
    bool parseAddress(OperandVector &operands);
    bool parseValue(const MCExpr *&value);

    bool match(OperandVector &operands, MCInst &operation);
    bool matchDefined(OperandVector &operands, MCInst &operation);
    bool explainMismatch(OperandVector &operands);
    bool matchesWith(OperandVector &operands, URISCOperand &immediate, int64_t value);
    bool checkForMachine(MCInst &operation, SMLoc where);

    const OperationForm *formOf(const MCInst &operation) const;
    PackedOp describe(const MCInst &operation) const;
    void addWideLoad(MCRegister reg, const MCExpr *value, SMLoc where);
    void emitSequential(const MCInst &operation, SourceLine line);
    void emitInBraces(SMLoc where, SourceLine line);
    bool emitMark(const MCInst &mark);
    void emitOpenWord();
    void finishSequence();

    Machine machine;
    WordPacker packer = {};
    SmallVector<MCInst, MAX_SLOTS> statement;
    SmallVector<URISC::NamedRegister> named_registers; // of the operation being read
    bool statement_is_word = false;
    SmallVector<MCInst, MAX_SLOTS> open_word;
    std::array<SourceLine, MAX_SLOTS> open_lines;
    bool in_sequence = false;
    std::optional<WordMarks> marks; // of the last word, if nothing has come since
    bool last_word_is_sequential = false;
    URISC::SourceLimits limits;
};

URISCOperand &operandAt(OperandVector &operands, size_t index)
{
    return static_cast<URISCOperand &>(*operands[index]);
}

ArrayRef<OperationForm> definedForms(const Machine &machine)
{
    const OperationTable &table = *machine.operations;
    return ArrayRef(table.forms, table.count)
        .drop_front(table.defined_count > 0 ? table.defined[0].scalar_form : table.count);
}

template <class Value> void push(OperandVector &operands, Value value, SMLoc where)
{
    operands.push_back(std::make_unique<URISCOperand>(value, where));
}

} // namespace

#define GET_REGISTER_MATCHER
#define GET_MATCHER_IMPLEMENTATION
#define GET_MNEMONIC_SPELL_CHECKER
#include "target/URISCGenAsmMatcher.inc"

ParseStatus URISCAsmParser::tryParseRegister(MCRegister &reg, SMLoc &start, SMLoc &end)
{
    if (!getTok().is(AsmToken::Identifier))
        return ParseStatus::NoMatch;
    const std::string full_name = getTok().getIdentifier().lower();
    StringRef name = full_name;
    const int cluster = machine_is_clustered(&machine) ? URISC::takeClusterPrefix(name) : 0;
    reg = MatchRegisterName(name) ? MatchRegisterName(name) : MatchRegisterAltName(name);
    if (!reg)
        return ParseStatus::NoMatch;
    named_registers.push_back({reg, cluster});
    start = getTok().getLoc();
    end = getTok().getEndLoc();
    Lex();
    return ParseStatus::Success;
}

ParseStatus URISCAsmParser::parseDirective(AsmToken directive)
{
    if (!directive.getIdentifier().equals_insensitive(".machine"))
        return limits.refuse(getParser(), directive) ? ParseStatus::Failure : ParseStatus::NoMatch;
    std::string name;
    if (!getTok().is(AsmToken::String))
        name = getParser().parseStringToEndOfStatement().trim();
    else if (getParser().parseEscapedString(name))
        return ParseStatus::Failure;
    Machine named;
    ::Error error;
    if (!URISC::loadMachine(name, named, error))
        return Error(directive.getLoc(), error_cause(&error));
    if (packer.word > 0 && !machine_runs_same_code(&machine, &named))
        return Error(directive.getLoc(), ".machine must come before the first operation");
    machine = named;
    // The encoder finds the machine in the subtarget.
    const std::unique_ptr<MCSubtargetInfo> subtarget(
        URISC::theTarget().createMCSubtargetInfo(getSTI().getTargetTriple(), name, ""));
    STI = &getContext().getSubtargetCopy(*subtarget);
    return parseEOL();
}

void URISCAsmParser::onEndOfFile()
{
    finishSequence();
    const bool is_inline = getContext().getInlineSourceManager() == &getSourceManager();
    if (!is_inline)
        URISC::emitMachine(getStreamer(), machine);
}

bool URISCAsmParser::parseWord()
{
    finishSequence();
    SmallVectorImpl<MCInst> &word = statement;
    while (!parseOptionalToken(AsmToken::RCurly)) {
        if (parseOptionalToken(AsmToken::EndOfStatement))
            continue;
        const SMLoc where = getTok().getLoc();
        const int slot = word.size();
        named_registers.clear();
        if (!getTok().is(AsmToken::Identifier) && !getTok().is(AsmToken::LParen))
            return Error(where, "expected an operation, or '}' to end the word");
        if (slot == machine.slots)
            return Error(where, Twine("a word of ") + machine.name + " has only " +
                                    Twine(machine.slots) + (slot == 1 ? " slot" : " slots"));
        if (parseOptionalToken(AsmToken::LParen) ? parseGuarded(word.emplace_back())
                                                 : parseOperation(word.emplace_back()))
            return true;
        if (URISC::isMark(MII.get(word.back().getOpcode())))
            return Error(where, Twine("'") + formOf(word.back())->mnemonic +
                                    "' takes no slot; write it behind the word's '}'");
        const std::optional<Unit> unit =
            URISC::unitOf(word.back(), MII.get(word.back().getOpcode()));
        if (unit && !(machine.units[*unit].slots >> slot & 1))
            return Error(where, "hazard: slot " + Twine(slot) + " of " + machine.name + " has no " +
                                    machine.unit_names[*unit] + " unit for '" +
                                    formOf(word.back())->mnemonic + "'");
        if (!(URISC::slotsInReach(word.back(), machine) >> slot & 1))
            return Error(where, "hazard: slot " + Twine(slot) + " is in cluster " +
                                    Twine(machine_cluster_of(&machine, slot)) +
                                    ", and cannot use another cluster's registers");
    }
    return parseEOL();
}

bool URISCAsmParser::parseOperation(MCInst &operation)
{
    const SMLoc where = getTok().getLoc();
    StringRef mnemonic;
    SmallVector<std::unique_ptr<MCParsedAsmOperand>, 8> operands;
    if (getParser().parseIdentifier(mnemonic))
        return Error(where, "expected an operation");
    return parseOperands(mnemonic, where, operands) || match(operands, operation);
}

// What follows the parenthesis of `(r1) add ...` or `(!r1) add ...`.
bool URISCAsmParser::parseGuarded(MCInst &operation)
{
    SMLoc where = getTok().getLoc();
    SMLoc end;
    URISC::Guard guard;
    guard.negated = parseOptionalToken(AsmToken::Exclaim);
    if (!tryParseRegister(guard.reg, where, end).isSuccess() || guard.reg == URISC::Zero)
        return Error(where, "expected a guard, which is a register other than r0");
    if (!machine.predication)
        return Error(where, Twine(machine.name) + " has no guards; they need 'predication = yes'");
    if (parseToken(AsmToken::RParen, "expected ')' to end the guard") || parseOperation(operation))
        return true;
    const bool is_mask = URISC::isVectorRegister(guard.reg);
    if (!form_takes_guard(formOf(operation), is_mask ? OPERAND_VECTOR : OPERAND_SCALAR))
        return Error(where, is_mask ? "only an operation that writes or stores lanes takes a mask"
                                    : "'nop' and the marks take no guard");
    URISC::addGuard(operation, guard);
    return checkForMachine(operation, where);
}

// NULL if the machine lacks it.
const OperationForm *URISCAsmParser::formOf(const MCInst &operation) const
{
    if (const OperationForm *defined = URISC::definedFormOf(operation))
        return defined;
    return machine_find_form(&machine, MII.getName(operation.getOpcode()).str().c_str());
}

bool URISCAsmParser::parseSequential(StringRef mnemonic, SMLoc where)
{
    SmallVector<std::unique_ptr<MCParsedAsmOperand>, 8> operands;
    if (parseOperands(mnemonic, where, operands) || parseEOL())
        return true;
    if (mnemonic.equals_insensitive("li") && operands.size() == 3 && operands[1]->isReg() &&
        operands[2]->isImm() && !operandAt(operands, 2).isImmediate<19, true>()) {
        URISCOperand &wide = operandAt(operands, 2);
        const MCExpr *value = wide.getValue();
        if (!isInt<32>(wide.number().value_or(0)) || isa<MCSpecifierExpr>(value))
            return Error(wide.getStartLoc(), "'li' takes an address or a number of 32 bits");
        wide.setValue(MCConstantExpr::create(0, getContext()));
        MCInst narrow;
        if (match(operands, narrow))
            return true;
        addWideLoad(operands[1]->getReg(), value, where);
        for (MCInst &part : statement)
            URISC::setCluster(part, URISC::clusterOf(narrow));
        return false;
    }
    return match(operands, statement.emplace_back());
}

bool URISCAsmParser::parseOperands(StringRef mnemonic, SMLoc where, OperandVector &operands)
{
    push(operands, mnemonic, where);
    const auto at_end = [&] {
        return getTok().is(AsmToken::EndOfStatement) || getTok().is(AsmToken::RCurly);
    };
    if (at_end())
        return false;
    do {
        if (getTok().is(AsmToken::LBrac) ? parseAddress(operands) : parseOperand(operands))
            return true;
    } while (parseOptionalToken(AsmToken::Comma));
    if (getTok().is(AsmToken::Identifier) && getTok().getIdentifier().equals_insensitive("if")) {
        push(operands, StringRef("if"), getTok().getLoc());
        Lex();
        if (parseOperand(operands))
            return true;
    }
    return !at_end() && TokError("expected ',' or the end of the operation");
}

bool URISCAsmParser::parseOperand(OperandVector &operands)
{
    SMLoc where = getTok().getLoc();
    SMLoc end;
    MCRegister reg;
    if (tryParseRegister(reg, where, end).isSuccess()) {
        push(operands, reg, where);
        return false;
    }
    const MCExpr *value;
    if (parseValue(value))
        return true;
    push(operands, value, where);
    return false;
}

// [base], [base + offset], [base - offset], [base + index] or [base + index << shift]
bool URISCAsmParser::parseAddress(OperandVector &operands)
{
    const SMLoc where = getTok().getLoc();
    const MCExpr *zero = MCConstantExpr::create(0, getContext());
    Lex();
    push(operands, StringRef("["), where);
    if (parseOperand(operands))
        return true;
    if (getTok().is(AsmToken::RBrac) &&
        getLexer().peekTok().is(AsmToken::Comma)) { // a step follows
        push(operands, StringRef("]"), where);
        Lex();
        return false;
    }
    push(operands, StringRef("+"), where);
    if (!parseOptionalToken(AsmToken::Plus) && !getTok().is(AsmToken::Minus))
        push(operands, zero, where);
    else if (parseOperand(operands))
        return true;
    if (operands.back()->isReg()) {
        push(operands, StringRef("<<"), where);
        if (!parseOptionalToken(AsmToken::LessLess))
            push(operands, zero, where);
        else if (parseOperand(operands))
            return true;
    }
    push(operands, StringRef("]"), where);
    return parseToken(AsmToken::RBrac, "expected ']' to end the address");
}

bool URISCAsmParser::parseValue(const MCExpr *&value)
{
    if (getTok().is(AsmToken::Dot))
        finishSequence(); // so that '.' is this operation's own word
    if (!parseOptionalToken(AsmToken::Percent))
        return getParser().parseExpression(value);
    const SMLoc where = getTok().getLoc();
    StringRef name;
    if (getParser().parseIdentifier(name) ||
        !(name.equals_insensitive("hi") || name.equals_insensitive("lo")))
        return Error(where, "expected %hi(...) or %lo(...)");
    if (parseToken(AsmToken::LParen, "expected '('") || getParser().parseExpression(value) ||
        getParser().parseRParen())
        return true;
    const Relocation part = name.equals_insensitive("hi") ? RELOCATION_HIGH : RELOCATION_LOW;
    value = MCSpecifierExpr::create(value, part, getContext(), where);
    return false;
}

bool URISCAsmParser::match(OperandVector &operands, MCInst &operation)
{
    const SMLoc where = operands[0]->getStartLoc();
    uint64_t culprit;
    switch (MatchInstructionImpl(operands, operation, culprit, false)) {
    case Match_Success:
        operation.setLoc(where);
        return checkForMachine(operation, where);
    case Match_MnemonicFail: {
        const StringRef mnemonic = operandAt(operands, 0).getToken();
        if (any_of(definedForms(machine),
                   [&](const OperationForm &form) { return mnemonic == form.mnemonic; }))
            return matchDefined(operands, operation);
        return Error(where, "there is no operation '" + mnemonic + "'" +
                                URISCMnemonicSpellCheck(mnemonic, getAvailableFeatures(), 0));
    }
    default:
        return explainMismatch(operands);
    }
}

bool URISCAsmParser::matchDefined(OperandVector &operands, MCInst &operation)
{
    const SMLoc where = operands[0]->getStartLoc();
    const StringRef mnemonic = operandAt(operands, 0).getToken();
    const auto fits = [&](const OperandField &field, size_t index) {
        if (index >= operands.size())
            return field.kind == OPERAND_NONE;
        return operands[index]->isReg() &&
               field.kind == (URISC::isVectorRegister(operands[index]->getReg()) ? OPERAND_VECTOR
                                                                                 : OPERAND_SCALAR);
    };
    for (const OperationForm &form : definedForms(machine)) {
        bool is_match = mnemonic == form.mnemonic && fits(form.result, 1);
        for (int source = 0; source <= MEANING_SOURCES; source++)
            is_match &= fits(form.sources[source], 2 + source);
        if (!is_match)
            continue;
        operation =
            MCInstBuilder(form.result.kind == OPERAND_VECTOR ? URISC::VDEFINED : URISC::DEFINED)
                .addReg(operands[1]->getReg())
                .addOperand(URISC::formOperand(&form));
        for (const auto &source : drop_begin(operands, 2))
            operation.addOperand(MCOperand::createReg(source->getReg()));
        operation.setLoc(where);
        return checkForMachine(operation, where);
    }
    return Error(where, "'" + mnemonic +
                            "' has no form with these operands; it takes a register for its result "
                            "and for each source");
}

bool URISCAsmParser::matchesWith(OperandVector &operands, URISCOperand &immediate, int64_t value)
{
    const MCExpr *given = immediate.getValue();
    immediate.setValue(MCConstantExpr::create(value, getContext()));
    MCInst operation;
    uint64_t culprit;
    const bool matches = MatchInstructionImpl(operands, operation, culprit, false) == Match_Success;
    immediate.setValue(given);
    return matches;
}

// The matcher only says no, so an immediate's range is found by offering it other values.
bool URISCAsmParser::explainMismatch(OperandVector &operands)
{
    const StringRef mnemonic = operandAt(operands, 0).getToken();
    for (size_t i = 1; i < operands.size(); i++) {
        URISCOperand &operand = operandAt(operands, i);
        if (!operand.isImm() || !matchesWith(operands, operand, 0))
            continue;
        int64_t end = 1;
        while (matchesWith(operands, operand, end))
            end *= 2;
        const int64_t low = matchesWith(operands, operand, -1) ? -end : 0;
        return Error(operand.getStartLoc(), "the immediate is out of range: here '" + mnemonic +
                                                "' takes a number from " + Twine(low) + " to " +
                                                Twine(end - 1));
    }
    return Error(operands[0]->getStartLoc(), "'" + mnemonic + "' has no form with these operands");
}

bool URISCAsmParser::checkForMachine(MCInst &operation, SMLoc where)
{
    const MCInstrDesc &description = MII.get(operation.getOpcode());
    const std::optional<Unit> unit = URISC::unitOf(operation, description);
    const std::string lacks = std::string(machine.name) + " has no ";
    if (unit && !machine_has_unit(&machine, *unit))
        return Error(where, lacks + "[" + machine.unit_names[*unit] + "] unit");
    if (!formOf(operation))
        return Error(where, lacks + "such operation; it needs '" +
                                machine_option_for_form(
                                    &machine, MII.getName(operation.getOpcode()).str().c_str()) +
                                "' in [machine]");
    for (const MCOperand &operand : operation)
        if (operand.isReg() && !URISC::machineHasRegister(machine, operand.getReg()))
            return Error(where, lacks + "register " +
                                    (URISC::isVectorRegister(operand.getReg()) ? "v" : "r") +
                                    Twine(URISC::registerNumber(operand.getReg())));
    if (form_names_counter(formOf(operation)) &&
        operation.getOperand(0).getImm() >= machine.hardware_loops)
        return Error(where, lacks + "loop counter " + Twine(operation.getOperand(0).getImm()));
    if (URISC::isGatherOrScatter(description) && !machine.gather)
        return Error(where, lacks + "gather or scatter");
    if (URISC::endsWithLane(description)) {
        const int64_t lane = operation.getOperand(description.getNumOperands() - 1).getImm();
        if (lane >= machine.lanes)
            return Error(where, lacks + "lane " + Twine(lane));
    }
    if (const std::string fault = URISC::adoptClusters(operation, named_registers, machine);
        !fault.empty())
        return Error(where, fault);
    if (URISC::isMark(description) && URISC::clusterOf(operation) != 0)
        return Error(where, "only the registers of cluster 0 rotate");
    if (unit && !(machine.units[*unit].slots & URISC::slotsInReach(operation, machine)))
        return Error(where, "cluster " + Twine(URISC::clusterOf(operation)) + " of " + lacks + "[" +
                                machine.unit_names[*unit] + "] unit");
    return false;
}

PackedOp URISCAsmParser::describe(const MCInst &operation) const
{
    const MCInstrDesc &description = MII.get(operation.getOpcode());
    const auto mark = [](bool *registers, MCRegister reg, int cluster = 0) {
        const Operand operand =
            operand_in_cluster({URISC::isVectorRegister(reg) ? OPERAND_VECTOR : OPERAND_SCALAR,
                                int32_t(URISC::registerNumber(reg))},
                               cluster);
        registers[operand_register_index(operand)] = operand_is_register(operand);
    };
    const OperationForm *defined = URISC::definedFormOf(operation);
    PackedOp op = {URISC::unitOf(operation, description).value_or(UNIT_ALU),
                   defined ? defined->latency : 0,
                   {},
                   {},
                   0};
    for (const auto &[index, operand] : enumerate(operation))
        if (operand.isReg())
            mark(index < description.getNumDefs() ? op.writes : op.reads, operand.getReg(),
                 URISC::clusterOfOperand(operation, index));
    if (const OperationForm *form = formOf(operation);
        form && form->sources[ACCESS_STEP].kind != OPERAND_NONE)
        mark(op.writes, operation.getOperand(1).getReg(), URISC::clusterOfOperand(operation, 1));
    op.barred = ~URISC::slotsInReach(operation, machine);
    for (const MCRegister reg : description.implicit_uses())
        mark(op.reads, reg);
    for (const MCRegister reg : description.implicit_defs())
        mark(op.writes, reg);
    return op;
}

// LLVM has just noted the statement's source line for the next bytes to be emitted. Those come only
// when the word is full, so the line is taken back here and kept with its operation.
bool URISCAsmParser::matchAndEmitInstruction(SMLoc where, unsigned &, OperandVector &, MCStreamer &,
                                             uint64_t &, bool)
{
    SourceLine line;
    if (getContext().getDwarfLocSeen())
        line = getContext().getCurrentDwarfLoc();
    getContext().clearDwarfLocSeen();
    if (statement_is_word) {
        emitInBraces(where, line);
        return false;
    }
    if (statement.size() == 1 && URISC::isMark(MII.get(statement[0].getOpcode())))
        return emitMark(statement[0]);
    for (const MCInst &operation : statement)
        emitSequential(operation, line);
    return false;
}

// A mark gets an empty word if there is none for it: after a label or a directive, and for the end
// of a loop after a branch in sequential source.
bool URISCAsmParser::emitMark(const MCInst &mark)
{
    finishSequence();
    ::Operation described = {};
    described.form = formOf(mark);
    const bool ends_loop = form_names_counter(described.form);
    if (!marks || (ends_loop && last_word_is_sequential && marks->control != CONTROL_NONE))
        emitOpenWord();
    for (const auto &[index, operand] : enumerate(mark))
        described.sources[index] = {described.form->sources[index].kind,
                                    int32_t(operand.isReg()
                                                ? URISC::registerNumber(operand.getReg())
                                            : operand.isImm() ? operand.getImm()
                                                              : 0)};
    if (const char *problem =
            marks ? marks_add(&*marks, &machine, &described) : "a mark needs a word before it")
        return Error(mark.getLoc(), problem);
    // The results in flight may now have any name.
    if (!ends_loop)
        std::fill(std::begin(packer.readable), std::end(packer.readable), packer.all_done);
    URISC::emitMark(getStreamer(), getSTI(), machine, mark);
    return false;
}

void URISCAsmParser::emitInBraces(SMLoc where, SourceLine line)
{
    const SourceMgr &sources = getSourceManager();
    const auto line_of = [&](SMLoc place) {
        return sources.FindLineNumber(place, URISC::bufferHolding(sources, place));
    };
    open_lines[0] = line;
    for (const auto &[slot, operation] : enumerate(statement)) {
        if (line && getContext().getGenDwarfForAssembly()) {
            MCDwarfLoc own = *line;
            own.setLine(own.getLine() + line_of(operation.getLoc()) - line_of(where));
            open_lines[slot] = own;
        }
        if (operation.getOpcode() != URISC::NOP) {
            const PackedOp op = describe(operation);
            word_packer_issue(&packer, &op, int(slot));
        }
    }
    open_word = statement;
    emitOpenWord();
}

void URISCAsmParser::emitSequential(const MCInst &operation, SourceLine line)
{
    in_sequence = true;
    if (operation.getOpcode() == URISC::NOP) {
        if (!open_word.empty())
            emitOpenWord();
        open_lines[0] = line;
        return emitOpenWord();
    }
    // The packer knows nothing of loop counters, so their operations take a word each.
    const auto names_counter = [&](const MCInst &one) { return form_names_counter(formOf(one)); };
    if (names_counter(operation) && any_of(open_word, names_counter))
        emitOpenWord();
    const PackedOp op = describe(operation);
    int slot;
    while ((slot = word_packer_find_slot(&packer, &op)) < 0)
        emitOpenWord();
    word_packer_issue(&packer, &op, slot);
    open_word.resize(machine.slots, MCInstBuilder(URISC::NOP));
    open_word[slot] = operation;
    open_lines[slot] = line;
    if (!open_lines[0])
        open_lines[0] = line;
    if (machine.slots == 1)
        emitOpenWord();
}

void URISCAsmParser::addWideLoad(MCRegister reg, const MCExpr *value, SMLoc where)
{
    const auto part = [&](Relocation which) {
        return MCSpecifierExpr::create(value, which, getContext(), where);
    };
    statement.push_back(MCInstBuilder(URISC::LUI).addReg(reg).addExpr(part(RELOCATION_HIGH)));
    statement.push_back(
        MCInstBuilder(URISC::ADDri).addReg(reg).addReg(reg).addExpr(part(RELOCATION_LOW)));
}

void URISCAsmParser::emitOpenWord()
{
    const auto set_line = [&](int slot) {
        if (const SourceLine &line = open_lines[slot])
            getContext().setCurrentDwarfLoc(line->getFileNum(), line->getLine(), line->getColumn(),
                                            line->getFlags(), line->getIsa(),
                                            line->getDiscriminator());
    };
    URISC::emitWord(getStreamer(), getSTI(), machine, open_word, set_line);
    marks.emplace();
    for (const MCInst &operation : open_word)
        marks_note_operation(
            &*marks, formOf(operation),
            URISC::guardOf(operation, MII.get(operation.getOpcode())).reg.isValid());
    last_word_is_sequential = in_sequence || open_word.empty();
    open_lines.fill(std::nullopt);
    open_word.clear();
    word_packer_next_word(&packer);
}

// What follows a label, a directive or a word in braces may count on all results having landed.
void URISCAsmParser::finishSequence()
{
    while (in_sequence && packer.word < packer.all_done)
        emitOpenWord();
    in_sequence = false;
}

void URISC::registerAssembler(Target &target)
{
    const RegisterMCAsmParser<URISCAsmParser> registration(target);
}
