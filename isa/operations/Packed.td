// The operations of `packed` that are no function of one lane. The others are expressions, in
// isa/machine/packed_operations.def.

def simm7 : ImmediateOperand<7, 1>;

class AccessByByte<bits<2> kind, Meaning meaning, string mnemonic, dag results, dag sources>
    : Access<meaning, mnemonic, "[$base + $offset] if $cond", results, sources> {
  bits<7> offset;
  bits<5> cond;
  let Inst{31...24} = 0x6b;
  let Inst{23...22} = kind;
  let Inst{21...15} = offset;
  let Inst{14...10} = cond;
  let AccessBytes = 4;
}

multiclass AccessesByByte<int kind, string prefix, dag result, dag data, dag condition> {
  defvar where = " the bytes whose byte of the condition is not zero";
  defvar address = !con((ins GPR:$base, simm7:$offset), condition);
  def NAME # LWPric : AccessByByte<kind, Meaning<"Load", "load", "loads" # where>, prefix # "lwp",
                                   result, address>;
  def NAME # SWPric : AccessByByte<!add(kind, 1), Meaning<"Store", "store", "stores" # where>,
                                   prefix # "swp", (outs), !con(data, address)>;
}

let Option = "packed" in {
  defm "" : AccessesByByte<0, "", (outs GPR:$data), (ins GPR:$data), (ins GPR:$cond)>;
  defm V : AccessesByByte<2, "v", (outs VR:$data), (ins VR:$data), (ins VR:$cond)>;
  def VSUM : Unary<0x06, 383, Meaning<"Sum", "mul", "the sum of a's lanes">, "vsum", (outs GPR:$d),
                   (ins VR:$a)>;
}
