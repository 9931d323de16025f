// How an operation is described, and the layouts of its 32 bits. Unnamed bits are zero.
//
// Two files include the operations: the back end's URISC.td, which makes LLVM instructions of them,
// and Tables.td, from which the C tables are made. Each defines beforehand the register files GPR
// and VR and the classes OperationBase, ImmediateOperand and TargetOperand.
//
// The options share out the primary opcodes, and the function codes of Unary and Binary, that the
// reference machines leave free:
//
//     mac, saturate       0x2f, 0x3c      96 to 127       (with one's own: defined_operations.c)
//     hardware loops      0x66, 0x67
//     packed              0x68 to 0x6b    128 to 383
//     post-increment      0x6c to 0x6f
//     one's own           0x78 to 0x7f    384 to 511
//     speculative loads   0xfc, 0xfd
//     clusters            0xfe

def simm8 : ImmediateOperand<8, 1>;
def simm9 : ImmediateOperand<9, 1>;
def simm11 : ImmediateOperand<11, 1>;
def simm12 : ImmediateOperand<12, 1>;
def simm14 : ImmediateOperand<14, 1>;
def simm19 : ImmediateOperand<19, 1>;
def uimm3 : ImmediateOperand<3, 0>;
def uimm5 : ImmediateOperand<5, 0>;
def uimm14 : ImmediateOperand<14, 0>;
def uimm18 : ImmediateOperand<18, 0>;
def lane : ImmediateOperand<5, 0>; // less than the machine's lanes; the fifth bit is a further one
// Signed, in units of four bytes from the start of the word that holds the operation.
def target14 : TargetOperand<14>;
def target24 : TargetOperand<24>;

// What an operation does: one of the actions of isa/machine/operations.h.
class Meaning<string action, string unit, string summary, string expression = ""> {
  string Action = action;
  string Unit = unit; // a section of the machine file, or "none"
  string Summary = summary; // for the manual, which adds the expression
  string Expression = expression;
  bit GivesMask = 0;
}

// A C expression over the sources a, b and c, in the order of `ins`; docs/instruction-set.md has the
// language. In an operation that writes a vector it applies by lane, and a scalar or immediate
// source serves every lane.
class Computes<string expression, string unit = "alu"> : Meaning<"Compute", unit, "", expression>;

// The same for a comparison, which gives all ones instead of 1 in a lane.
class Compares<string expression, string unit = "alu"> : Computes<expression, unit> {
  let GivesMask = 1;
}

class Operation<Meaning meaning, string mnemonic, string syntax, dag results, dag sources>
    : OperationBase<results, sources, !if(!empty(syntax), mnemonic, mnemonic # " " # syntax),
                    meaning.Action, meaning.Unit, meaning.Expression> {
  string Mnemonic = mnemonic;
  string Action = meaning.Action;
  string Unit = meaning.Unit;
  string Summary = meaning.Summary;
  string Expression = meaning.Expression;
  bit GivesMask = meaning.GivesMask;
  int AccessBytes = 0; // of one element of a load or store
  bit SignExtends = 0; // a load of fewer than four bytes
  bit Speculative = 0; // a load that gives zero where another would fault
  string Option = ""; // the keys of [machine] that it needs, with spaces between them
  field bits<32> Inst = 0;
}

class Result<bits<8> opcode, Meaning meaning, string mnemonic, string syntax, dag results,
             dag sources> : Operation<meaning, mnemonic, syntax, results, sources> {
  bits<5> d;
  let Inst{31...24} = opcode;
  let Inst{4...0} = d;
}

// d = f(imm)
class Constant<bits<8> opcode, Meaning meaning, string mnemonic, dag results, dag sources>
    : Result<opcode, meaning, mnemonic, "$d, $imm", results, sources> {
  bits<19> imm;
  let Inst{23...5} = imm;
}

// d = f(a)
class Unary<bits<8> opcode, bits<9> function, Meaning meaning, string mnemonic, dag results,
            dag sources> : Result<opcode, meaning, mnemonic, "$d, $a", results, sources> {
  bits<5> a;
  let Inst{23...15} = function;
  let Inst{9...5} = a;
}

// d = f(a, b), where b may be a five-bit immediate
class Binary<bits<8> opcode, bits<9> function, Meaning meaning, string mnemonic, dag results,
             dag sources> : Result<opcode, meaning, mnemonic, "$d, $a, $b", results, sources> {
  bits<5> a;
  bits<5> b;
  let Inst{23...15} = function;
  let Inst{14...10} = b;
  let Inst{9...5} = a;
}

// d = f(a, imm) or f(imm, a)
class WithImmediate<bits<8> opcode, Meaning meaning, string mnemonic, string syntax, dag results,
                    dag sources> : Result<opcode, meaning, mnemonic, syntax, results, sources> {
  bits<5> a;
  bits<14> imm;
  let Inst{23...10} = imm;
  let Inst{9...5} = a;
}

// d = f(a, b, c), where c may be a lane
class Ternary<bits<4> function, Meaning meaning, string mnemonic, dag results, dag sources>
    : Result<0x07, meaning, mnemonic, "$d, $a, $b, $c", results, sources> {
  bits<5> a;
  bits<5> b;
  bits<5> c;
  let Inst{23...20} = function;
  let Inst{19...15} = c;
  let Inst{14...10} = b;
  let Inst{9...5} = a;
}

// d = f(a, b, imm) or f(a, imm, b)
class TernaryWithImmediate<bits<8> opcode, Meaning meaning, string mnemonic, string syntax,
                           dag results, dag sources>
    : Result<opcode, meaning, mnemonic, syntax, results, sources> {
  bits<5> a;
  bits<5> b;
  bits<9> imm;
  let Inst{23...15} = imm;
  let Inst{14...10} = b;
  let Inst{9...5} = a;
}

// Loads and stores. `data` is the result of a load and the first source of a store.
class Access<Meaning meaning, string mnemonic, string address, dag results, dag sources>
    : Operation<meaning, mnemonic, "$data, " # address, results, sources> {
  bits<5> data;
  bits<5> base;
  let Inst{9...5} = base;
  let Inst{4...0} = data;
}

class OffsetAccess<bits<8> opcode, Meaning meaning, string mnemonic, dag results, dag sources>
    : Access<meaning, mnemonic, "[$base + $offset]", results, sources> {
  bits<14> offset;
  let Inst{31...24} = opcode;
  let Inst{23...10} = offset;
}

class ConditionalOffsetAccess<bits<6> opcode, Meaning meaning, string mnemonic, dag results,
                              dag sources>
    : Access<meaning, mnemonic, "[$base + $offset] if $cond", results, sources> {
  bits<11> offset;
  bits<5> cond;
  let Inst{31...26} = opcode;
  let Inst{25...15} = offset;
  let Inst{14...10} = cond;
}

class IndexedAccess<bits<8> opcode, Meaning meaning, string mnemonic, dag results, dag sources,
                    string suffix = "">
    : Access<meaning, mnemonic, "[$base + $index << $shift]" # suffix, results, sources> {
  bits<5> index;
  bits<3> shift;
  let Inst{31...24} = opcode;
  let Inst{22...20} = shift;
  let Inst{14...10} = index;
}

class ConditionalIndexedAccess<bits<8> opcode, Meaning meaning, string mnemonic, dag results,
                               dag sources>
    : IndexedAccess<opcode, meaning, mnemonic, results, sources, " if $cond"> {
  bits<5> cond;
  let Inst{23} = 1;
  let Inst{19...15} = cond;
}

class Branch<Meaning meaning, string mnemonic, dag sources>
    : Operation<meaning, mnemonic, "$a, $b, $target", (outs), sources> {
  bits<5> a;
  bits<14> target;
  let Inst{18...14} = a;
  let Inst{13...0} = target;
}

class DirectJump<bits<8> opcode, Meaning meaning, string mnemonic>
    : Operation<meaning, mnemonic, "$target", (outs), (ins target24:$target)> {
  bits<24> target;
  let Inst{31...24} = opcode;
  let Inst{23...0} = target;
}

class IndirectJump<bits<9> function, Meaning meaning, string mnemonic>
    : Operation<meaning, mnemonic, "$a", (outs), (ins GPR:$a)> {
  bits<5> a;
  let Inst{31...24} = 0x0e;
  let Inst{23...15} = function;
  let Inst{9...5} = a;
}
