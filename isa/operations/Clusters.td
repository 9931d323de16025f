// Copies between clusters. Every other operation names only registers of its slot's cluster, so it
// needs no bits to say which. A copy has the clusters of its source and of its result in b and c,
// which assembly gives as part of the registers' names.

def uimm2 : ImmediateOperand<2, 0>;

class BetweenClusters<bits<1> is_vector, string mnemonic, dag result, dag source>
    : Result<0xfe, Computes<"a", "copy">, mnemonic, "$d, $a", result,
             !con(source, (ins uimm2:$b, uimm2:$c))> {
  bits<5> a;
  bits<2> b;
  bits<2> c;
  let Inst{15} = is_vector;
  let Inst{13...12} = c;
  let Inst{11...10} = b;
  let Inst{9...5} = a;
  let Option = "clusters";
}

def XCOPY : BetweenClusters<0, "xcopy", (outs GPR:$d), (ins GPR:$a)>;
def VXCOPY : BetweenClusters<1, "vxcopy", (outs VR:$d), (ins VR:$a)>;
