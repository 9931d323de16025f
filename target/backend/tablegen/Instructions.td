// Makes LLVM instructions of the operations in isa/, and adds the pseudo-instructions and aliases.

class ImmediateOperand<int width, bit signed>
    : Operand<i32>, ImmLeaf<i32, "return is" # !if(signed, "Int", "UInt") # "<" # width # ">(Imm);"> {
  let OperandType = "OPERAND_IMMEDIATE";
  let ParserMatchClass = !cast<AsmOperandClass>("Immediate" # width # "_" # !cast<int>(signed));
}

foreach width = 1...19 in foreach signed = [0, 1] in
  def Immediate # width # _ # signed : AsmOperandClass {
    let Name = "Immediate" # width # "_" # signed;
    let PredicateMethod = "isImmediate<" # width # ", " # signed # ">";
    let RenderMethod = "addImmOperands";
  }

def TargetClass : AsmOperandClass {
  let Name = "Target";
  let RenderMethod = "addImmOperands";
}

class TargetOperand<int width> : Operand<OtherVT> {
  int Width = width;
  let OperandType = "OPERAND_PCREL";
  let PrintMethod = "printTarget";
  let ParserMatchClass = TargetClass;
}

class URISCInstruction<dag results, dag sources, string unit> : Instruction {
  let Namespace = "URISC";
  let Size = 4;
  let OutOperandList = results;
  let InOperandList = sources;
  let UseNamedOperandTable = 1;
  let mayLoad = !eq(unit, "load");
  let mayStore = !eq(unit, "store");
  let hasSideEffects = 0;

  // As in isa/machine/machine.h, plus one; zero for none. URISCMCTargetDesc.h reads these.
  let TSFlags{3...0} = !cond(!eq(unit, "alu") : 1, !eq(unit, "mul") : 2, !eq(unit, "load") : 3,
                             !eq(unit, "store") : 4, !eq(unit, "branch") : 5, !eq(unit, "div") : 6,
                             !eq(unit, "fpu") : 7, !eq(unit, "copy") : 8, !eq(unit, "none") : 0);
}

class OperationBase<dag results, dag sources, string text, string action, string unit,
                    string expression>
    : URISCInstruction<results, sources, unit> {
  defvar conditional = !or(!eq(action, "Branch"), !eq(action, "EndLoop"), !eq(action, "ExitLoop"));
  defvar jump = !eq(action, "Jump");
  defvar constant = !and(!eq(action, "Compute"), !eq(!size(sources), 1),
                         !ne(!find(text, "$imm"), -1));
  int AccessBytes = 0;

  let AsmString = text;
  let isBranch = !or(conditional, jump);
  let isTerminator = isBranch;
  let isBarrier = jump;
  let isIndirectBranch = !and(jump, !eq(!find(text, "$target"), -1));
  let isCall = !eq(action, "Call");
  let hasSideEffects = !or(!eq(action, "System"), !ne(!find(text, "$counter"), -1));
  let Defs = !cond(!eq(action, "Call") : [R14], !eq(action, "System") : [R1], true : []<Register>);
  let Uses = !if(!eq(action, "System"), [R1, R2, R3], []<Register>);
  let isReMaterializable = !or(constant, !eq(expression, "a + b"), !eq(action, "Load"));
  let isAsCheapAsAMove = constant;
  let TSFlags{6...4} = AccessBytes;
  let TSFlags{7} = !or(!eq(action, "Gather"), !eq(action, "Scatter"));
  let TSFlags{9} = !and(!eq(unit, "none"), !ne(action, "Nop"));
  let TSFlags{8} = !ne(!find(!repr(sources), " lane:"), -1);
}

include "isa/operations/Operations.td"

class Pseudo<dag results, dag sources, string unit> : URISCInstruction<results, sources, unit> {
  let isPseudo = 1;
  let isCodeGenOnly = 1;
}

// Each of these is one real operation; they differ from it in what LLVM must know about them.
let isCall = 1, Defs = [R14] in def CALL_SYMBOL : Pseudo<(outs), (ins i32imm:$callee), "branch">;
let isReturn = 1, isTerminator = 1, isBarrier = 1 in {
  def RETURN : Pseudo<(outs), (ins), "branch">;
  let isCall = 1, Uses = [R15] in {
    def TAIL_CALL_SYMBOL : Pseudo<(outs), (ins i32imm:$callee), "branch">;
    def TAIL_CALL_REGISTER : Pseudo<(outs), (ins ScratchGPR:$callee), "branch">;
  }
}
let hasSideEffects = 1, isTrap = 1 in def ABORT : Pseudo<(outs), (ins), "branch">;

let Defs = [R15], Uses = [R15] in {
  def CALL_FRAME_SETUP : Pseudo<(outs), (ins i32imm:$size, i32imm:$unused), "none">;
  def CALL_FRAME_DESTROY : Pseudo<(outs), (ins i32imm:$size, i32imm:$unused), "none">;
}

// A constant or an address, as `lui` and `add`. Until registers are allocated it is one
// instruction, so that the allocator can recompute it instead of spilling it.
let isReMaterializable = 1, Size = 8 in
def LOAD_WIDE : Pseudo<(outs GPR:$d), (ins i32imm:$value), "alu">;

// Any operation that is defined by an expression at run time (isa/machine/defined_operations.h).
// `form` is an index into the machine's table, which has its unit; its sources follow.
def DEFINED : Pseudo<(outs GPR:$d), (ins i32imm:$form, variable_ops), "alu">;
def VDEFINED : Pseudo<(outs VR:$d), (ins i32imm:$form, variable_ops), "alu">;

// The assembler reads these, and nothing prints them.
class Alias<string text, dag result> : InstAlias<text, result, 0>;
def : Alias<"mov $d, $a", (ADDri GPR:$d, GPR:$a, 0)>;
def : Alias<"vmov $d, $a", (VADDvi VR:$d, VR:$a, 0)>;
def : Alias<"ret", (JR R14)>;
def : Alias<"bgt $a, $b, $target", (BLTrr GPR:$b, GPR:$a, target14:$target)>;
def : Alias<"ble $a, $b, $target", (BGErr GPR:$b, GPR:$a, target14:$target)>;
def : Alias<"bgtu $a, $b, $target", (BLTUrr GPR:$b, GPR:$a, target14:$target)>;
def : Alias<"bleu $a, $b, $target", (BGEUrr GPR:$b, GPR:$a, target14:$target)>;
