// Hardware loops and rotating registers. docs/mechanisms.md has examples.

def counter : ImmediateOperand<2, 0>; // less than the machine's hardware_loops

class CounterOperation<bits<2> function, Meaning meaning, string mnemonic, string source,
                       dag sources>
    : Operation<meaning, mnemonic, "$counter, " # source, (outs),
                !con((ins counter:$counter), sources)> {
  bits<2> counter;
  let Inst{31...24} = 0x66;
  let Inst{23...22} = function;
  let Inst{21...20} = counter;
}

class CounterImmediate<bits<2> function, Meaning meaning, string mnemonic>
    : CounterOperation<function, meaning, mnemonic, "$imm", (ins uimm18:$imm)> {
  bits<18> imm;
  let Inst{17...0} = imm;
}

// A mark takes no slot. It is stored behind a word, and acts when that word's operations have.
class Mark<bits<3> function, string action, string summary, string mnemonic, string syntax,
           dag sources>
    : Operation<Meaning<action, "none", "a mark: " # summary>, mnemonic, syntax, (outs), sources> {
  let Inst{31...24} = 0x67;
  let Inst{23...21} = function;
}

// Its target counts from the mark itself.
class LoopEnd<bits<3> function, string action, string summary, string mnemonic>
    : Mark<function, action, "counts down, and jumps " # summary, mnemonic, "$counter, $target",
           (ins counter:$counter, target14:$target)> {
  bits<2> counter;
  bits<14> target;
  let Inst{15...14} = counter;
  let Inst{13...0} = target;
}

class RingMark<bits<3> function, string action, string summary, string mnemonic, dag ends>
    : Mark<function, action, summary, mnemonic, "$a, $b", ends> {
  bits<5> a;
  bits<5> b;
  let Inst{14...10} = b;
  let Inst{9...5} = a;
}

let Option = "hardware_loops" in {
  defvar Set = Meaning<"SetCounter", "alu", "sets a loop counter; 0 stands for 2^32">;
  def LOOPr : CounterOperation<0, Set, "loop", "$a", (ins GPR:$a)> {
    bits<5> a;
    let Inst{9...5} = a;
  }
  def LOOPi : CounterImmediate<1, Set, "loop">;
  def LOOPADD : CounterImmediate<2, Meaning<"AddCounter", "alu", "adds to a loop counter">, "loopadd">;
  def ENDLOOP : LoopEnd<0, "EndLoop", "unless the counter is then 0", "endloop">;
  def EXITLOOP : LoopEnd<1, "ExitLoop", "if the counter is then 0", "exitloop">;
}

let Option = "rotating_registers" in {
  defvar moves = "each register from a to b moves to the next, and b to a";
  def ROTATE : RingMark<2, "Rotate", moves, "rotate", (ins GPR:$a, GPR:$b)>;
  def VROTATE : RingMark<3, "Rotate", moves, "vrotate", (ins VR:$a, VR:$b)>;
}

let Option = "rotating_registers predication" in
def STAGES : RingMark<4, "Stages", "shifts the stage predicates from a to b", "stages",
                      (ins GPR:$a, GPR:$b)>;
