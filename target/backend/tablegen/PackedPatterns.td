// Selection of the operations in isa/operations/Packed.td.

def ByteMaskedAddress : ComplexPattern<i32, 2, "selectOffsetAddress<7>">;

// An element of 0 bytes stands for a condition on each byte.
multiclass AccessByBytePats<string prefix, ValueType type, RegisterClass file> {
  def : Pat<(type (load_if (ByteMaskedAddress i32:$base, simm7:$offset), (type file:$m), 0)),
            (Named<prefix # "LWPric">.value GPR:$base, simm7:$offset, file:$m)>;
  def : Pat<(store_if (type file:$data), (ByteMaskedAddress i32:$base, simm7:$offset),
                      (type file:$m), 0),
            (Named<prefix # "SWPric">.value file:$data, GPR:$base, simm7:$offset, file:$m)>;
}

defm : AccessByBytePats<"", i32, GPR>;
defm : AccessByBytePats<"V", ints, VR>;

def : Pat<(i32 (vecreduce_add (ints VR:$a))), (VSUM VR:$a)>;
