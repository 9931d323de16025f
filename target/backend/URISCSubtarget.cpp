#include "target/backend/URISCSubtarget.h"

#include "llvm/CodeGen/LibcallLoweringInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

URISCSubtarget::URISCSubtarget(const TargetMachine &target, StringRef cpu, SchedulingTables tables)
    : TargetSubtargetInfo(target.getTargetTriple(), cpu,
                          tables.processor ? tables.processor->Key : "", "", {}, {},
                          ArrayRef(tables.processor, tables.processor ? 1 : 0), tables.resources,
                          tables.latencies, nullptr, nullptr, nullptr, nullptr),
      description(URISC::machineOfCPU(cpu)), registers(modeOf(description)),
      instructions(*this, registers), lowering(target, *this)
{
}

// LLVM gives an architecture that it does not know no library routines, so borrow the usual names.
void URISCSubtarget::initLibcallLoweringInfo(LibcallLoweringInfo &info) const
{
    static const RTLIB::RuntimeLibcallsInfo usual(Triple("riscv32-unknown-elf"));
    for (const RTLIB::LibcallImpl routine : RTLIB::libcall_impls())
        if (usual.isAvailable(routine))
            info.setLibcallImpl(RTLIB::RuntimeLibcallsInfo::getLibcallFromImpl(routine), routine);
}
