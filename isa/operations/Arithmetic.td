// Operations that work on scalars and, with a v before the mnemonic, by lane.

multiclass OfRegisters<int code_point, string mnemonic, Meaning meaning> {
  def NAME # rr : Binary<0x01, code_point, meaning, mnemonic, (outs GPR:$d), (ins GPR:$a, GPR:$b)>;
  def V # NAME # vv
      : Binary<0x02, code_point, meaning, "v" # mnemonic, (outs VR:$d), (ins VR:$a, VR:$b)>;
}

multiclass OfVectorAndScalar<int code_point, string mnemonic, Meaning meaning> {
  def V # NAME # vr
      : Binary<0x03, code_point, meaning, "v" # mnemonic, (outs VR:$d), (ins VR:$a, GPR:$b)>;
}

multiclass OfScalarAndVector<int code_point, string mnemonic, Meaning meaning> {
  def V # NAME # rv
      : Binary<0x04, code_point, meaning, "v" # mnemonic, (outs VR:$d), (ins GPR:$a, VR:$b)>;
}

multiclass ImmediateSecond<int code_point, string mnemonic, Meaning meaning> {
  def NAME # ri : WithImmediate<!add(0x10, code_point), meaning, mnemonic, "$d, $a, $imm",
                                (outs GPR:$d), (ins GPR:$a, simm14:$imm)>;
  def V # NAME # vi : WithImmediate<!add(0x30, code_point), meaning, "v" # mnemonic, "$d, $a, $imm",
                                    (outs VR:$d), (ins VR:$a, simm14:$imm)>;
}

// For the code points 10 to 15.
multiclass ImmediateFirst<int code_point, string mnemonic, Meaning meaning> {
  def NAME # ir : WithImmediate<!add(0x16, code_point), meaning, mnemonic, "$d, $imm, $a",
                                (outs GPR:$d), (ins simm14:$imm, GPR:$a)>;
  def V # NAME # iv : WithImmediate<!add(0x1e, code_point), meaning, "v" # mnemonic, "$d, $imm, $a",
                                    (outs VR:$d), (ins simm14:$imm, VR:$a)>;
}

multiclass Commutative<int code_point, string mnemonic, Meaning meaning>
    : OfRegisters<code_point, mnemonic, meaning>, OfVectorAndScalar<code_point, mnemonic, meaning>,
      ImmediateSecond<code_point, mnemonic, meaning>;

multiclass Ordered<int code_point, string mnemonic, Meaning meaning>
    : OfRegisters<code_point, mnemonic, meaning>, OfVectorAndScalar<code_point, mnemonic, meaning>,
      OfScalarAndVector<code_point, mnemonic, meaning>;

multiclass LessThan<int code_point, string mnemonic, Meaning meaning>
    : Ordered<code_point, mnemonic, meaning>, ImmediateFirst<code_point, mnemonic, meaning>,
      ImmediateSecond<code_point, mnemonic, meaning>;

multiclass Subtract<int code_point, string mnemonic, Meaning meaning>
    : Ordered<code_point, mnemonic, meaning>, ImmediateFirst<code_point, mnemonic, meaning>;

multiclass Shift<int code_point, string mnemonic, Meaning meaning>
    : Subtract<code_point, mnemonic, meaning> {
  def NAME # ri : Binary<!add(0x10, code_point), 0, meaning, mnemonic, (outs GPR:$d),
                         (ins GPR:$a, uimm5:$b)>;
  def V # NAME # vi : Binary<!add(0x30, code_point), 0, meaning, "v" # mnemonic, (outs VR:$d),
                             (ins VR:$a, uimm5:$b)>;
}

multiclass OfOneRegister<int code_point, string mnemonic, Meaning meaning> {
  def NAME # r : Unary<0x05, code_point, meaning, mnemonic, (outs GPR:$d), (ins GPR:$a)>;
  def V # NAME # v : Unary<0x06, code_point, meaning, "v" # mnemonic, (outs VR:$d), (ins VR:$a)>;
}

defm ADD : Commutative<0, "add", Meaning<"Add", "alu", "a + b">>;
defm AND : Commutative<1, "and", Meaning<"And", "alu", "bitwise and">>;
defm OR : Commutative<2, "or", Meaning<"Or", "alu", "bitwise or">>;
defm XOR : Commutative<3, "xor", Meaning<"Xor", "alu", "bitwise exclusive or">>;
defm MIN : Commutative<4, "min", Meaning<"Min", "alu", "the smaller, signed">>;
defm MAX : Commutative<5, "max", Meaning<"Max", "alu", "the larger, signed">>;
defm MINU : Commutative<6, "minu", Meaning<"MinU", "alu", "the smaller, unsigned">>;
defm MAXU : Commutative<7, "maxu", Meaning<"MaxU", "alu", "the larger, unsigned">>;
defm SUB : Subtract<12, "sub", Meaning<"Sub", "alu", "a - b">>;

// Shifts use the low five bits of the count.
defm SHL : Shift<13, "shl", Meaning<"Shl", "alu", "a shifted left by b mod 32">>;
defm SHR : Shift<14, "shr", Meaning<"Shr", "alu", "a shifted right by b mod 32, with zeros">>;
defm SRA : Shift<15, "sra", Meaning<"Sra", "alu", "a shifted right by b mod 32, with its sign">>;

// True is 1 in a scalar register and all ones in a lane.
defm SEQ : Commutative<8, "seq", Meaning<"Eq", "alu", "a == b">>;
defm SNE : Commutative<9, "sne", Meaning<"Ne", "alu", "a != b">>;
defm SLT : LessThan<10, "slt", Meaning<"Lt", "alu", "a < b, signed">>;
defm SLTU : LessThan<11, "sltu", Meaning<"LtU", "alu", "a < b, unsigned">>;
defm SLE : Ordered<16, "sle", Meaning<"Le", "alu", "a <= b, signed">>;
defm SLEU : Ordered<17, "sleu", Meaning<"LeU", "alu", "a <= b, unsigned">>;

defm CLZ : OfOneRegister<0, "clz", Meaning<"Clz", "alu", "leading zeros; 32 for zero">>;
defm SEXTB : OfOneRegister<1, "sextb", Meaning<"Sext8", "alu", "the low 8 bits, sign-extended">>;
defm SEXTH : OfOneRegister<2, "sexth", Meaning<"Sext16", "alu", "the low 16 bits, sign-extended">>;
defm ZEXTH : OfOneRegister<3, "zexth", Meaning<"Zext16", "alu", "the low 16 bits">>;

defvar LoadImmediate = Meaning<"Move", "alu", "the immediate">;
def LI : Constant<0x26, LoadImmediate, "li", (outs GPR:$d), (ins simm19:$imm)>;
def VLI : Constant<0x2e, LoadImmediate, "vli", (outs VR:$d), (ins simm19:$imm)>;
def LUI : Result<0x27, Meaning<"LoadUpper", "alu", "the immediate shifted left by 14">, "lui",
                 "$d, $imm", (outs GPR:$d), (ins uimm18:$imm)> {
  bits<18> imm;
  let Inst{22...5} = imm;
}

defvar Select = Meaning<"Select", "alu", "b if a is not zero, otherwise c">;
def SELrrr : Ternary<0, Select, "sel", (outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c)>;
def VSELvvv : Ternary<1, Select, "vsel", (outs VR:$d), (ins VR:$a, VR:$b, VR:$c)>;
def VSELrvv : Ternary<2, Select, "vsel", (outs VR:$d), (ins GPR:$a, VR:$b, VR:$c)>;
def VSELvrv : Ternary<3, Select, "vsel", (outs VR:$d), (ins VR:$a, GPR:$b, VR:$c)>;
def VSELvvr : Ternary<4, Select, "vsel", (outs VR:$d), (ins VR:$a, VR:$b, GPR:$c)>;
def SELrri : TernaryWithImmediate<0x08, Select, "sel", "$d, $a, $b, $imm", (outs GPR:$d),
                                  (ins GPR:$a, GPR:$b, simm9:$imm)>;
def SELrir : TernaryWithImmediate<0x09, Select, "sel", "$d, $a, $imm, $b", (outs GPR:$d),
                                  (ins GPR:$a, simm9:$imm, GPR:$b)>;
def VSELvvi : TernaryWithImmediate<0x0a, Select, "vsel", "$d, $a, $b, $imm", (outs VR:$d),
                                   (ins VR:$a, VR:$b, simm9:$imm)>;
def VSELviv : TernaryWithImmediate<0x0b, Select, "vsel", "$d, $a, $imm, $b", (outs VR:$d),
                                   (ins VR:$a, simm9:$imm, VR:$b)>;

defvar Multiply = Meaning<"Mul", "mul", "the low half of a * b">;
defm MUL : OfRegisters<18, "mul", Multiply>;
def MULri : WithImmediate<0x1c, Multiply, "mul", "$d, $a, $imm", (outs GPR:$d),
                          (ins GPR:$a, simm14:$imm)>;
defm MULH : OfRegisters<19, "mulh", Meaning<"MulH", "mul", "the high half of a * b, signed">>;
defm MULHU : OfRegisters<20, "mulhu", Meaning<"MulHU", "mul", "the high half of a * b, unsigned">>;

// The optional [div]. Division by zero gives all ones and leaves the dividend as the remainder;
// INT_MIN / -1 gives INT_MIN and leaves 0.
defm DIV : OfRegisters<24, "div", Meaning<"Div", "div", "a / b, signed">>;
defm DIVU : OfRegisters<25, "divu", Meaning<"DivU", "div", "a / b, unsigned">>;
defm REM : OfRegisters<26, "rem", Meaning<"Rem", "div", "the remainder of a / b, signed">>;
defm REMU : OfRegisters<27, "remu", Meaning<"RemU", "div", "the remainder of a / b, unsigned">>;

// The optional [fpu]: IEEE single precision, rounded to nearest. A NaN result is 0x7fc00000.
// Conversions to integers truncate and saturate, and make 0 of a NaN.
defm FADD : OfRegisters<32, "fadd", Meaning<"FAdd", "fpu", "a + b, float">>;
defm FSUB : OfRegisters<33, "fsub", Meaning<"FSub", "fpu", "a - b, float">>;
defm FMUL : OfRegisters<34, "fmul", Meaning<"FMul", "fpu", "a * b, float">>;
defm FDIV : OfRegisters<35, "fdiv", Meaning<"FDiv", "fpu", "a / b, float">>;
defm FEQ : OfRegisters<36, "feq", Meaning<"FEq", "fpu", "a == b, float">>;
defm FLT : OfRegisters<37, "flt", Meaning<"FLt", "fpu", "a < b, float">>;
defm FLE : OfRegisters<38, "fle", Meaning<"FLe", "fpu", "a <= b, float">>;
defm FSQRT : OfOneRegister<32, "fsqrt", Meaning<"FSqrt", "fpu", "the square root, float">>;
defm ITOF : OfOneRegister<33, "itof", Meaning<"IntToFloat", "fpu", "signed to float">>;
defm UTOF : OfOneRegister<34, "utof", Meaning<"UintToFloat", "fpu", "unsigned to float">>;
defm FTOI : OfOneRegister<35, "ftoi", Meaning<"FloatToInt", "fpu", "float to signed">>;
defm FTOU : OfOneRegister<36, "ftou", Meaning<"FloatToUint", "fpu", "float to unsigned">>;
