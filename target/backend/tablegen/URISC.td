// The root of the back end's TableGen description.

include "llvm/Target/Target.td"

include "target/backend/tablegen/Registers.td"
include "target/backend/tablegen/Instructions.td"
include "target/backend/tablegen/Nodes.td"
include "isa/derived_patterns.td" // the build writes it, from what the operations compute
include "target/backend/tablegen/ScalarPatterns.td"
include "target/backend/tablegen/VectorPatterns.td"
include "target/backend/tablegen/MemoryPatterns.td"
include "target/backend/tablegen/PackedPatterns.td"

defm : RemapAllTargetPseudoPointerOperands<GPR>;

def URISCInstrInfo : InstrInfo;

def URISCAsmParser : AsmParser {
  let ShouldEmitMatchRegisterAltName = 1;
}

// There are no processors here: machines are files, read at run time.
def URISC : Target {
  let InstructionSet = URISCInstrInfo;
  let AssemblyParsers = [URISCAsmParser];
  let AllowRegisterRenaming = 1;
}
