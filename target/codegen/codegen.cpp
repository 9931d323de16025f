#include "target/codegen/codegen.h"

#include "isa/machine/machine_file.h"
#include "support/characters.h"
#include "target/backend/URISCTargetMachine.h"
#include "target/codegen/URISCPassOrder.h"
#include "target/codegen/line_cookie.h"
#include "target/codegen/pass_limits.h"
#include "target/ir/markers.h"
#include "target/mc/assembly_text.h"

#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCObjectWriter.h"
#include "llvm/MC/MCParser/AsmLexer.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetLoweringObjectFile.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <unistd.h>

using namespace llvm;

struct Codegen {
    std::unique_ptr<URISCTargetMachine> target;
    std::string scheduler;
    std::string assigner;
};

namespace {

int lineOfCookie(uint64_t cookie)
{
    return cookie & LINE_COOKIE_MARK ? int(cookie - LINE_COOKIE_MARK) : 0;
}

// Keeps the first error of one compilation, and passes all else on to the context's own handler.
class ErrorCatcher : public DiagnosticHandler {
public:
    ErrorCatcher(const Module &module, std::unique_ptr<DiagnosticHandler> outer, ::Error *error)
        : outer(std::move(outer)), module(module), error(error)
    {
    }

    bool handleDiagnostics(const DiagnosticInfo &diagnostic) override
    {
        if (diagnostic.getSeverity() != DS_Error)
            return is_quiet || outer->handleDiagnostics(diagnostic);
        if (!std::exchange(failed, true))
            record(diagnostic);
        return true;
    }

    std::unique_ptr<DiagnosticHandler> outer;
    bool failed = false;
    bool is_quiet = false;

private:
    void record(const DiagnosticInfo &diagnostic)
    {
        std::string file = module.getSourceFileName();
        int line = 0;
        std::string cause;
        raw_string_ostream out(cause);
        if (const auto *source = dyn_cast<DiagnosticInfoSrcMgr>(&diagnostic)) {
            out << source->getSMDiag().getMessage();
            line = lineOfCookie(source->getLocCookie());
            if (source->isInlineAsmDiag())
                out << ", in the inline assembly '" << source->getSMDiag().getLineContents().trim()
                    << "'";
        } else if (const auto *assembly = dyn_cast<DiagnosticInfoInlineAsm>(&diagnostic)) {
            out << assembly->getMsgStr();
            line = lineOfCookie(assembly->getLocCookie());
        } else if (const auto *unsupported = dyn_cast<DiagnosticInfoUnsupported>(&diagnostic)) {
            if (unsupported->isLocationAvailable()) {
                file = unsupported->getLocation().getRelativePath();
                line = int(unsupported->getLocation().getLine());
            }
            out << "in '" << unsupported->getFunction().getName()
                << "': " << unsupported->getMessage();
        } else {
            DiagnosticPrinterRawOStream printer(out);
            diagnostic.print(printer);
        }
        error_at(error, EXIT_FAILED, {file.c_str(), line}, "%s", cause.c_str());
    }

    const Module &module;
    ::Error *error;
};

// Keeps the assembler's first error, and ends the source there.
struct AssemblyReport {
    ::Error *error;
    const char *path;
    StringRef source;
    AsmLexer *lexer = nullptr;
    bool failed = false;
    bool is_located = false;
    std::string cause = {};
    std::string culprit = {}; // the rest of its line
    std::string file = path;
    int line = 0;

    static void record(const SMDiagnostic &diagnostic, void *context)
    {
        AssemblyReport &report = *static_cast<AssemblyReport *>(context);
        if (diagnostic.getKind() == SourceMgr::DK_Error) {
            report.lexer->setBuffer(report.source, report.source.end());
            if (std::exchange(report.failed, true)) {
                report.is_located = true;
                return;
            }
            report.cause = diagnostic.getMessage();
            report.culprit = diagnostic.getLineContents().substr(diagnostic.getColumnNo());
        }
        // An error in a macro is followed by a note for each use that led there.
        if (report.failed && !report.is_located && diagnostic.getLineNo() > 0 &&
            diagnostic.getFilename() != "<instantiation>") {
            report.is_located = true;
            report.file = diagnostic.getFilename();
            report.line = diagnostic.getLineNo();
        }
    }

    void fillError() const
    {
        error_at(error, EXIT_FAILED, {file.c_str(), line}, "%s", cause.c_str());
        if (cause == "unknown directive")
            assembly_text_suggest_directive(culprit.c_str(), error);
        else if (!culprit.empty() && !isASCII(culprit[0]))
            characters_point_out(culprit.c_str(), error);
    }
};

thread_local const char *file_in_progress = "slotwise";

// LLVM cannot recover from a fatal error. This ends the process with a message instead of abort().
void exitOnFatalError(void *, const char *cause, bool)
{
    errs() << file_in_progress << ": error: LLVM cannot compile this: " << cause << '\n';
    _exit(EXIT_FAILED);
}

} // namespace

void codegen_register_target()
{
    URISC::initializeTarget();
}

Codegen *codegen_create(const CodegenOptions *options)
{
    codegen_register_target();
    remove_fatal_error_handler();
    install_fatal_error_handler(exitOnFatalError);

    g_autofree char *cpu = machine_to_text(&options->machine);
    const CodeGenOptLevel level =
        options->level == OPT_SIZE ? CodeGenOptLevel::Default : CodeGenOptLevel(options->level);
    TargetOptions target_options;
    target_options.MCOptions.AsmVerbose = true;
    auto *codegen =
        new Codegen{URISC::createTargetMachine(Triple(TARGET_TRIPLE), cpu, target_options, level),
                    options->scheduler ? options->scheduler : "auto",
                    options->assigner ? options->assigner : "auto"};
    CodegenOptions kept = *options;
    kept.scheduler = codegen->scheduler.c_str();
    kept.assigner = codegen->assigner.c_str();
    codegen->target->setOptions(kept);
    return codegen;
}

void codegen_free(Codegen *codegen)
{
    if (codegen)
        pass_runner_report(codegen_runner(codegen));
    delete codegen;
}

const CodegenOptions *codegen_options(const Codegen *codegen)
{
    return &codegen->target->options();
}

PassRunner *codegen_runner(const Codegen *codegen)
{
    return codegen->target->runner();
}

LLVMTargetMachineRef codegen_target_machine(const Codegen *codegen)
{
    return reinterpret_cast<LLVMTargetMachineRef>(
        static_cast<TargetMachine *>(codegen->target.get()));
}

void codegen_set_loop_optimizer(const Codegen *codegen, LoopOptimizer *optimizer,
                                bool may_vectorize)
{
    codegen->target->loop_optimizer = optimizer;
    const Machine &machine = codegen_options(codegen)->machine;
    codegen->target->may_vectorize_loops = may_vectorize && (machine.lanes > 1 || machine.packed);
}

void codegen_adopt(const Codegen *codegen, LLVMModuleRef module_ref)
{
    Module &module = *unwrap(module_ref);
    module.setTargetTriple(codegen->target->getTargetTriple());
    module.setDataLayout(TARGET_DATA_LAYOUT);
    NamedMDNode *machine = module.getOrInsertNamedMetadata(MACHINE_METADATA);
    machine->clearOperands();
    machine->addOperand(MDNode::get(
        module.getContext(), MDString::get(module.getContext(), codegen->target->getTargetCPU())));
}

// A trial passes on no warning, since the real compilation will repeat it.
static GBytes *emit(const Codegen *codegen, Module &module, OutputKind kind, bool is_trial,
                    ::Error *error)
{
    LLVMContext &context = module.getContext();
    auto owned_catcher =
        std::make_unique<ErrorCatcher>(module, context.getDiagnosticHandler(), error);
    ErrorCatcher &catcher = *owned_catcher;
    catcher.is_quiet = is_trial;
    context.setDiagnosticHandler(std::move(owned_catcher));

    SmallString<0> bytes;
    {
        raw_svector_ostream out(bytes);
        legacy::PassManager passes;
        codegen->target->addPassesToEmitFile(passes, out, nullptr,
                                             kind == OUTPUT_OBJECT ? CodeGenFileType::ObjectFile
                                                                   : CodeGenFileType::AssemblyFile,
                                             !codegen_options(codegen)->verify);
        PassLimits *limits = pass_limits_impose(wrap(&module));
        const SaveAndRestore in_progress(file_in_progress, module.getSourceFileName().c_str());
        passes.run(module);
        pass_limits_lift(limits);
    }
    const bool failed = catcher.failed;
    context.setDiagnosticHandler(std::move(catcher.outer));
    return failed ? nullptr : g_bytes_new(bytes.data(), bytes.size());
}

static bool run_trials(const Codegen *codegen, const Module &module, URISC::StockTrials &trials,
                       ::Error *error)
{
    PassRunner &runner = *codegen_runner(codegen);
    const SaveAndRestore real_runner(runner);
    fill(runner.settings.dump_after, false);
    runner.settings.hides_refusals = true;
    while (trials.beginTrial(pass_is_on(&runner, PASS_REPAIR))) {
        g_autoptr(GBytes) code = emit(codegen, *CloneModule(module), OUTPUT_OBJECT, true, error);
        if (!code)
            return false;
    }
    return true;
}

GBytes *codegen_emit(const Codegen *codegen, LLVMModuleRef module_ref, OutputKind kind,
                     ::Error *error)
{
    if (!pass_runner_check(codegen_runner(codegen), error))
        return nullptr;
    codegen_adopt(codegen, module_ref);
    Module &module = *unwrap(module_ref);
    URISC::StockTrials *trials = URISC::stockTrialsFor(*codegen->target);
    if (!trials)
        return emit(codegen, module, kind, false, error);
    trials->clear();
    // A copy has its uses in another order, which can change the code. So this takes one too.
    return run_trials(codegen, module, *trials, error)
               ? emit(codegen, *CloneModule(module), kind, false, error)
               : nullptr;
}

GBytes *codegen_assemble(const Codegen *codegen, const char *path, const char *source,
                         ::Error *error)
{
    const URISCTargetMachine &machine = *codegen->target;
    const Target &target = machine.getTarget();
    const MCSubtargetInfo &subtarget = *machine.getMCSubtargetInfo();
    const MCTargetOptions &options = machine.Options.MCOptions;

    const SaveAndRestore in_progress(file_in_progress, path);
    g_autofree char *tidy = assembly_text_tidy(source);
    AssemblyReport report = {error, path, tidy};
    SourceMgr sources;
    sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(tidy, path), SMLoc());
    sources.setDiagHandler(AssemblyReport::record, &report);
    MCContext context(machine.getTargetTriple(), machine.getMCAsmInfo(),
                      machine.getMCRegisterInfo(), &subtarget, &sources, &options);
    context.setDiagnosticHandler(
        [&](const SMDiagnostic &diagnostic, bool, const SourceMgr &,
            std::vector<const MDNode *> &) { AssemblyReport::record(diagnostic, &report); });
    const std::unique_ptr<MCObjectFileInfo> sections(target.createMCObjectFileInfo(context, false));
    context.setObjectFileInfo(sections.get());
    // Line tables, so that a fault or a hazard names its line of assembly.
    context.setGenDwarfForAssembly(true);
    context.setMainFileName(path);
    context.setGenDwarfRootFile(path, source);

    SmallString<0> bytes;
    raw_svector_ostream out(bytes);
    std::unique_ptr<MCAsmBackend> backend(
        target.createMCAsmBackend(subtarget, *machine.getMCRegisterInfo(), options));
    std::unique_ptr<MCObjectWriter> writer = backend->createObjectWriter(out);
    const std::unique_ptr<MCStreamer> streamer(target.createMCObjectStreamer(
        machine.getTargetTriple(), context, std::move(backend), std::move(writer),
        std::unique_ptr<MCCodeEmitter>(
            target.createMCCodeEmitter(*machine.getMCInstrInfo(), context)),
        subtarget));
    const std::unique_ptr<MCAsmParser> parser(
        createMCAsmParser(sources, context, *streamer, *machine.getMCAsmInfo()));
    const std::unique_ptr<MCTargetAsmParser> operations(
        target.createMCAsmParser(subtarget, *parser, *machine.getMCInstrInfo(), options));
    parser->setTargetParser(*operations);
    report.lexer = &parser->getLexer();
    parser->Run(false);
    if (!report.failed)
        return g_bytes_new(bytes.data(), bytes.size());
    report.fillError();
    return nullptr;
}
