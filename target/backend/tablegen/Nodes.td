// The selection DAG's own nodes for this target, and the operand matchers that patterns share.

class Node<string name, SDTypeProfile profile, list<SDNodeProperty> properties = []>
    : SDNode<"URISCISD::" # name, profile, properties>;

def CallFrame : SDTypeProfile<0, 2, [SDTCisVT<0, i32>, SDTCisVT<1, i32>]>;
def callseq_start : SDNode<"ISD::CALLSEQ_START", CallFrame, [SDNPHasChain, SDNPOutGlue]>;
def callseq_end : SDNode<"ISD::CALLSEQ_END", CallFrame, [SDNPHasChain, SDNPOptInGlue, SDNPOutGlue]>;

def Callee : SDTypeProfile<0, -1, [SDTCisVT<0, i32>]>;
def call : Node<"CALL", Callee, [SDNPHasChain, SDNPOptInGlue, SDNPOutGlue, SDNPVariadic]>;
def tail_call : Node<"TAIL_CALL", Callee, [SDNPHasChain, SDNPOptInGlue, SDNPVariadic]>;
def return : Node<"RETURN", SDTNone, [SDNPHasChain, SDNPOptInGlue, SDNPVariadic]>;

// The address of a symbol, block, jump table or pooled constant.
def address : Node<"ADDRESS", SDTIntUnaryOp>;

def splat : Node<"SPLAT", SDTypeProfile<1, 1, [SDTCisVec<0>, SDTCisInt<0>, SDTCisVT<1, i32>]>>;
def mask_bits : Node<"MASK_BITS", SDTypeProfile<1, 1, [SDTCisVT<0, i32>, SDTCisVec<1>]>>;
// A shuffle of one of the fixed patterns: (first source, second source, ShufflePattern, lane).
def fixed_shuffle : Node<"FIXED_SHUFFLE",
    SDTypeProfile<1, 4, [SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>, SDTCisVT<3, i32>, SDTCisVT<4, i32>]>>;
def indexed_shuffle : Node<"INDEXED_SHUFFLE",
    SDTypeProfile<1, 3, [SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>, SDTCisSameAs<0, 3>]>>;

// The last operand of these is the element's size in bytes, negated for a sign-extending load.
defvar Loading = [SDNPHasChain, SDNPMayLoad, SDNPMemOperand];
defvar Storing = [SDNPHasChain, SDNPMayStore, SDNPMemOperand];
// (address, condition, element)
def load_if : Node<"LOAD_IF",
    SDTypeProfile<1, 3, [SDTCisVT<1, i32>, SDTCisSameAs<0, 2>, SDTCisVT<3, i32>]>, Loading>;
// (value, address, condition, element)
def store_if : Node<"STORE_IF",
    SDTypeProfile<0, 4, [SDTCisVT<1, i32>, SDTCisSameAs<0, 2>, SDTCisVT<3, i32>]>, Storing>;
// (base, indices, shift, mask, element)
def gather : Node<"GATHER",
    SDTypeProfile<1, 5, [SDTCisVT<1, i32>, SDTCisSameAs<0, 2>, SDTCisVT<3, i32>,
                         SDTCisSameAs<0, 4>, SDTCisVT<5, i32>]>, Loading>;
// (values, base, indices, shift, mask, element)
def scatter : Node<"SCATTER",
    SDTypeProfile<0, 6, [SDTCisVT<1, i32>, SDTCisSameAs<0, 2>, SDTCisVT<3, i32>,
                         SDTCisSameAs<0, 4>, SDTCisVT<5, i32>]>, Storing>;

def OffsetAddress : ComplexPattern<i32, 2, "selectOffsetAddress<14>">;
def ShortOffsetAddress : ComplexPattern<i32, 2, "selectOffsetAddress<11>">;
def IndexedAddress : ComplexPattern<i32, 3, "selectIndexedAddress", [], [], 100>;
// A value of which only "zero or not" matters, and one of which only the low five bits do.
def Condition : ComplexPattern<i32, 1, "selectCondition", [], [], 0>;
def Mask : ComplexPattern<ints, 1, "selectCondition", [], [], 0>;
def Count : ComplexPattern<i32, 1, "selectShiftCount", [], [], 0>;
def Counts : ComplexPattern<ints, 1, "selectShiftCount", [], [], 0>;

class Transform<string expression> : SDNodeXForm<imm, [{
  const int64_t value = N->getSExtValue();
  return CurDAG->getSignedTargetConstant(}] # expression # [{, SDLoc(N), MVT::i32);
}]>;
def PlusOne : Transform<"value + 1">;
def MinusOne : Transform<"value - 1">;
def HighPart : Transform<"high_part(value)">;

// Immediates that still fit, and do not wrap as unsigned numbers, after one is added or taken away.
def simm8_plus_one : ImmLeaf<i32, "return isInt<8>(Imm + 1) && Imm != -1;", PlusOne>;
def simm14_plus_one : ImmLeaf<i32, "return isInt<14>(Imm + 1) && Imm != -1;", PlusOne>;
def simm14_minus_one : ImmLeaf<i32, "return isInt<14>(Imm - 1) && Imm != 0;", MinusOne>;
def upper_only : ImmLeaf<i32, "return low_part(Imm) == 0;", HighPart>;
