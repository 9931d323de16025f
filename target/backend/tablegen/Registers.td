// The registers of the largest machine; a smaller one reserves those it lacks. See docs/abi.md.

foreach lanes = [2, 8, 16, 32] in
  def Lanes # lanes : HwMode<[Predicate<"Subtarget->machine().lanes == " # lanes>]>;
defvar LaneModes = [DefaultMode, Lanes2, Lanes8, Lanes16, Lanes32];

def ints : ValueTypeByHwMode<LaneModes, [v4i32, v2i32, v8i32, v16i32, v32i32]>;
def floats : ValueTypeByHwMode<LaneModes, [v4f32, v2f32, v8f32, v16f32, v32f32]>;

class NumberedRegister<int number, string name, list<string> aliases, int dwarf>
    : Register<name, aliases>, DwarfRegNum<[dwarf]> {
  let Namespace = "URISC";
  let HWEncoding{6...0} = number;
}

// DWARF numbers the vector registers from 32, and the scalar ones past r31 after those.
foreach n = 0...127 in {
  defvar name = !cond(!eq(n, 14) : "lr", !eq(n, 15) : "sp", true : "r" # n);
  defvar aliases = !cond(!eq(n, 13) : ["fp"], !ne(name, "r" # n) : ["r" # n], true : []<string>);
  let isConstant = !eq(n, 0) in def R # n : NumberedRegister<n, name, aliases, !if(!lt(n, 32), n, !add(64, n))>;
}
foreach n = 0...63 in def V # n : NumberedRegister<n, "v" # n, [], !add(32, n)>;

defvar Scratch = (add (sequence "R%u", 1, 9), (sequence "R%u", 24, 127));
defvar Preserved = (add (sequence "R%u", 16, 23), (sequence "R%u", 10, 14));

def GPR : RegisterClass<"URISC", [i32, f32], 32, (add Scratch, Preserved, R15, R0)>;

// What survives an epilogue, for the target of an indirect tail call.
def ScratchGPR : RegisterClass<"URISC", [i32], 32, Scratch>;

def VR : RegisterClass<"URISC", [ints, floats], 32, (sequence "V%u", 0, 63)> {
  let RegInfos = RegInfoByHwMode<LaneModes, !foreach(size, [128, 64, 256, 512, 1024],
                                                     RegInfo<size, size, 32>)>;
}

def CalleeSaved : CalleeSavedRegs<Preserved>;
