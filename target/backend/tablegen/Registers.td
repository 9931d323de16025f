// The registers of the largest machine; a smaller one reserves those it lacks. See docs/abi.md.

def Lanes8 : HwMode<[Predicate<"Subtarget->machine().lanes == 8">]>;
def Lanes16 : HwMode<[Predicate<"Subtarget->machine().lanes == 16">]>;
defvar LaneModes = [DefaultMode, Lanes8, Lanes16];

def ints : ValueTypeByHwMode<LaneModes, [v4i32, v8i32, v16i32]>;
def floats : ValueTypeByHwMode<LaneModes, [v4f32, v8f32, v16f32]>;

class NumberedRegister<int number, string name, list<string> aliases, int dwarf>
    : Register<name, aliases>, DwarfRegNum<[dwarf]> {
  let Namespace = "URISC";
  let HWEncoding{4...0} = number;
}

foreach n = 0...31 in {
  defvar name = !cond(!eq(n, 14) : "lr", !eq(n, 15) : "sp", true : "r" # n);
  defvar aliases = !cond(!eq(n, 13) : ["fp"], !ne(name, "r" # n) : ["r" # n], true : []<string>);
  let isConstant = !eq(n, 0) in def R # n : NumberedRegister<n, name, aliases, n>;
  def V # n : NumberedRegister<n, "v" # n, [], !add(32, n)>;
}

defvar Scratch = (add (sequence "R%u", 1, 9), (sequence "R%u", 24, 31));
defvar Preserved = (add (sequence "R%u", 16, 23), (sequence "R%u", 10, 14));

def GPR : RegisterClass<"URISC", [i32, f32], 32, (add Scratch, Preserved, R15, R0)>;

// What survives an epilogue, for the target of an indirect tail call.
def ScratchGPR : RegisterClass<"URISC", [i32], 32, Scratch>;

def VR : RegisterClass<"URISC", [ints, floats], 32, (sequence "V%u", 0, 31)> {
  let RegInfos = RegInfoByHwMode<LaneModes, [RegInfo<128, 128, 32>, RegInfo<256, 256, 32>,
                                             RegInfo<512, 512, 32>]>;
}

def CalleeSaved : CalleeSavedRegs<Preserved>;
