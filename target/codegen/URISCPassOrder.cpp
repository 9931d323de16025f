// The order of the back end's passes. It stands above target/backend and target/schedule, since it
// names the passes of both.
#include "target/codegen/URISCPassOrder.h"

#include "target/backend/URISCHardwareLoops.h"
#include "target/backend/URISCPassRunner.h"
#include "target/backend/URISCVariadicVectors.h"
#include "target/prepare/prepare.h"
#include "target/schedule/URISCSchedulePasses.h"
#include "target/schedule/URISCStockPipeliner.h"

#include "llvm/CodeGen/MachinePipeliner.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetLoweringObjectFile.h"

#include <mutex>

using namespace llvm;

namespace {

bool usesStockPipeliner(const CodegenOptions &options)
{
    return StringRef(options.scheduler) == "llvm";
}

bool runsStockPipeliner(const URISCTargetMachine &target)
{
    const CodegenOptions &options = target.options();
    return usesStockPipeliner(options) && options.level != OPT_NONE &&
           pass_is_on(target.runner(), PASS_PIPELINE) && machine_needs_scheduling(&options.machine);
}

// Runs one stage of target/prepare, which is written in C.
class PreparePass : public FunctionPass {
public:
    static inline char ID;
    PreparePass(URISCTargetMachine &target, PrepareStage stage)
        : FunctionPass(ID), target(target), stage(stage)
    {
    }

    StringRef getPassName() const override { return "uRISC preparation for selection"; }
    bool runOnFunction(Function &function) override
    {
        Preparation preparation = {
            wrap(&function), &target.getSubtargetImpl(function)->machine(), target.options().level,
            target.runner(),
            reinterpret_cast<LLVMTargetMachineRef>(static_cast<TargetMachine *>(&target))};
        if (skipFunction(function))
            preparation.level = OPT_NONE;
        else if (function.hasOptSize() && preparation.level != OPT_NONE)
            preparation.level = OPT_SIZE;
        prepare_function(&preparation, stage);
        URISC::exitIfInvalid(*target.runner());
        return true;
    }

private:
    URISCTargetMachine &target;
    const PrepareStage stage;
};

class URISCPassConfig : public TargetPassConfig {
public:
    URISCPassConfig(URISCTargetMachine &target, PassManagerBase &passes, URISC::StockTrials &trials)
        : TargetPassConfig(target, passes), target(target), trials(trials)
    {
        // Merged tails save bytes, at the cost of a jump.
        setEnableTailMerge(target.options().level == OPT_SIZE &&
                           !machine_needs_scheduling(&target.options().machine));
        // These save a jump, but would cut up the loops that the scheduler works on.
        if (machine_needs_scheduling(&target.options().machine)) {
            disablePass(&EarlyTailDuplicateLegacyID);
            disablePass(&TailDuplicateLegacyID);
        }
        disablePass(&PostRASchedulerID);
    }

    void addIRPasses() override
    {
        addPass(createAtomicExpandLegacyPass());
        addPass(URISC::createVariadicVectorsPass(target));
        addPass(new PreparePass(target, PREPARE_LOOPS));
        TargetPassConfig::addIRPasses();
    }

    bool addPreISel() override
    {
        addPass(new PreparePass(target, PREPARE_SELECTION));
        return false;
    }

    bool addInstSelector() override
    {
        addPass(URISC::createSelectionPass(target));
        return false;
    }

    // LLVM's pipeliner needs a loop's counter in a register.
    void addPreRegAlloc() override
    {
        if (!runsStockPipeliner(target))
            addHardwareLoops();
        if (target.options().level != OPT_NONE)
            addPass(URISC::createReorderPass());
        if (!runsStockPipeliner(target))
            return;
        trials.pipeliner = static_cast<MachinePipeliner *>(createPass(&MachinePipelinerID));
        addPass(trials.pipeliner);
        addHardwareLoops();
    }

    void addPreEmitPass2() override { addPass(URISC::createPackingPass(target)); }

private:
    void addHardwareLoops()
    {
        if (target.options().level == OPT_NONE)
            return;
        addPass(URISC::createHardwareLoopsPass(target));
        if (target.options().machine.hardware_loops > 0)
            addPass(&DeadMachineInstructionElimID);
    }

    URISCTargetMachine &target;
    URISC::StockTrials &trials;
};

class TargetMachineWithPasses : public URISCTargetMachine {
public:
    using URISCTargetMachine::URISCTargetMachine;

    TargetPassConfig *createPassConfig(PassManagerBase &passes) override
    {
        return new URISCPassConfig(*this, passes, trials);
    }

    void registerPassBuilderCallbacks(PassBuilder &builder) override
    {
        for (const URISC::PassBuilderHook &hook : hooks)
            hook(builder);
        URISCTargetMachine::registerPassBuilderCallbacks(builder);
    }

    mutable URISC::StockTrials trials;
    SmallVector<URISC::PassBuilderHook, 0> hooks;

private:
    std::unique_ptr<URISCSubtarget> createSubtarget(StringRef cpu) const override
    {
        return usesStockPipeliner(options())
                   ? URISC::createStockPipelinerSubtarget(*this, cpu, trials)
                   : std::make_unique<URISCSubtarget>(*this, cpu);
    }
};

} // namespace

std::unique_ptr<URISCTargetMachine> URISC::createTargetMachine(const Triple &triple, StringRef cpu,
                                                               const TargetOptions &options,
                                                               CodeGenOptLevel level)
{
    return std::make_unique<TargetMachineWithPasses>(theTarget(), triple, cpu, options, level);
}

URISC::StockTrials *URISC::stockTrialsFor(URISCTargetMachine &target)
{
    return runsStockPipeliner(target) ? &static_cast<TargetMachineWithPasses &>(target).trials
                                      : nullptr;
}

void URISC::addPassBuilderHook(URISCTargetMachine &target, PassBuilderHook hook)
{
    static_cast<TargetMachineWithPasses &>(target).hooks.push_back(std::move(hook));
}

void URISC::initializeTarget()
{
    static std::once_flag once;
    std::call_once(once, [] {
        registerMC(theTarget());
        registerAsmPrinter(theTarget());
        TargetRegistry::RegisterTargetMachine(
            theTarget(),
            [](const Target &target, const Triple &triple, StringRef cpu, StringRef,
               const TargetOptions &options, std::optional<Reloc::Model>,
               std::optional<CodeModel::Model>, CodeGenOptLevel level, bool) -> TargetMachine * {
                return new TargetMachineWithPasses(target, triple, cpu, options, level);
            });
    });
}
