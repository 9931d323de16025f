// Loads and stores. A vector access takes consecutive elements, one to a lane. An access is active
// where its condition, a scalar register or a lane, is not zero; an inactive load gives zero, and an
// inactive access never faults. Gathers and scatters need `gather = yes`; a scatter stores its
// lanes in rising order.

multiclass LoadForms<int kind, string mnemonic, Meaning meaning, dag data, dag condition> {
  defvar indexed = (ins GPR:$base, GPR:$index, uimm3:$shift);
  def ri : OffsetAccess<!add(0x50, kind), meaning, mnemonic, data, (ins GPR:$base, simm14:$offset)>;
  def rx : IndexedAccess<!add(0x40, kind), meaning, mnemonic, data, indexed>;
  def ric : ConditionalOffsetAccess<!add(0x20, kind), meaning, mnemonic, data,
                                    !con((ins GPR:$base, simm11:$offset), condition)>;
  def rxc : ConditionalIndexedAccess<!add(0x40, kind), meaning, mnemonic, data,
                                     !con(indexed, condition)>;
}

multiclass StoreForms<int kind, string mnemonic, Meaning meaning, dag data, dag condition> {
  def ri : OffsetAccess<!add(0x50, kind), meaning, mnemonic, (outs),
                        !con(data, (ins GPR:$base, simm14:$offset))>;
  def rx : IndexedAccess<!add(0x40, kind), meaning, mnemonic, (outs),
                         !con(data, (ins GPR:$base, GPR:$index, uimm3:$shift))>;
  def ric : ConditionalOffsetAccess<!add(0x20, kind), meaning, mnemonic, (outs),
                                    !con(data, (ins GPR:$base, simm11:$offset), condition)>;
}

class SpeculativeLoad<bits<8> opcode, bits<3> kind, Meaning meaning, string mnemonic, dag data>
    : Access<meaning, mnemonic, "[$base + $offset]", data, (ins GPR:$base, simm11:$offset)> {
  bits<11> offset;
  let Inst{31...24} = opcode;
  let Inst{23...21} = kind;
  let Inst{20...10} = offset;
}

// A speculative load has an s after its mnemonic, and one more letter in the name of its record.
multiclass SpeculativeForms<int opcode, int kind, string mnemonic, string what, dag data> {
  defvar meaning = Meaning<"Load", "load", "loads " # what # ", or 0 in place of a fault">;
  let Speculative = 1, Option = "speculative_loads" in {
    def ris : SpeculativeLoad<opcode, !and(kind, 7), meaning, mnemonic # "s", data>;
    def rxs : IndexedAccess<!add(0x40, kind), meaning, mnemonic # "s", data,
                            (ins GPR:$base, GPR:$index, uimm3:$shift)> {
      let Inst{15} = 1;
    }
  }
}

// The access is at the base, which then grows by the step.
multiclass SteppingForm<bits<4> kind, string mnemonic, Meaning meaning, dag results, dag data> {
  let Option = "post_increment" in
  def rp : Access<meaning, mnemonic, "[$base], $step", results,
                  !con(data, (ins GPR:$base, simm12:$step))> {
    bits<12> step;
    let Inst{31...26} = 0x1b;
    let Inst{25...22} = kind;
    let Inst{21...10} = step;
  }
}

multiclass Loads<int kind, string mnemonic, int bytes, bit signed, string what> {
  defvar load = Meaning<"Load", "load", "loads " # what>;
  defvar gather = Meaning<"Gather", "load", "gathers " # what>;
  defvar indexed = (ins GPR:$base, VR:$index, uimm3:$shift);
  let AccessBytes = bytes, SignExtends = signed in {
    defm NAME : LoadForms<kind, mnemonic, load, (outs GPR:$data), (ins GPR:$cond)>;
    defm V # NAME : LoadForms<!add(8, kind), "v" # mnemonic, load, (outs VR:$data), (ins VR:$cond)>;
    defm NAME : SteppingForm<kind, mnemonic, load, (outs GPR:$data), (ins)>;
    defm V # NAME : SteppingForm<!add(8, kind), "v" # mnemonic, load, (outs VR:$data), (ins)>;
    defm NAME : SpeculativeForms<0xfc, kind, mnemonic, what, (outs GPR:$data)>;
    defm V # NAME : SpeculativeForms<0xfd, !add(8, kind), "v" # mnemonic, what, (outs VR:$data)>;
    def V # NAME # rv
        : IndexedAccess<!add(0x70, kind), gather, "v" # mnemonic, (outs VR:$data), indexed>;
    def V # NAME # rvc : ConditionalIndexedAccess<!add(0x70, kind), gather, "v" # mnemonic,
                                                  (outs VR:$data), !con(indexed, (ins VR:$cond))>;
  }
}

multiclass Stores<int kind, string mnemonic, int bytes, string what> {
  defvar store = Meaning<"Store", "store", "stores " # what>;
  defvar scatter = Meaning<"Scatter", "store", "scatters " # what>;
  let AccessBytes = bytes in {
    defm NAME : StoreForms<kind, mnemonic, store, (ins GPR:$data), (ins GPR:$cond)>;
    defm V # NAME
        : StoreForms<!add(8, kind), "v" # mnemonic, store, (ins VR:$data), (ins VR:$cond)>;
    defm NAME : SteppingForm<kind, mnemonic, store, (outs), (ins GPR:$data)>;
    defm V # NAME : SteppingForm<!add(8, kind), "v" # mnemonic, store, (outs), (ins VR:$data)>;
    def V # NAME # rv : IndexedAccess<!add(0x70, kind), scatter, "v" # mnemonic, (outs),
                                      (ins VR:$data, GPR:$base, VR:$index, uimm3:$shift)>;
    // The mask takes the third register, so the lanes hold whole addresses.
    def V # NAME # vic
        : ConditionalOffsetAccess<!add(0x37, kind), scatter, "v" # mnemonic, (outs),
                                  (ins VR:$data, VR:$base, simm11:$offset, VR:$cond)>;
  }
}

defm LB : Loads<0, "lb", 1, 1, "8 bits, sign-extended">;
defm LBU : Loads<1, "lbu", 1, 0, "8 bits">;
defm LH : Loads<2, "lh", 2, 1, "16 bits, sign-extended">;
defm LHU : Loads<3, "lhu", 2, 0, "16 bits">;
defm LW : Loads<4, "lw", 4, 0, "32 bits">;
defm SB : Stores<5, "sb", 1, "the low 8 bits">;
defm SH : Stores<6, "sh", 2, "the low 16 bits">;
defm SW : Stores<7, "sw", 4, "32 bits">;
