// Selection of loads and stores, scalar and vector, in every address form.

multiclass PlainLoadPats<PatFrag node, string name, ValueType type> {
  def : Pat<(type (node (OffsetAddress i32:$base, simm14:$offset))),
            (Named<name # "ri">.value GPR:$base, simm14:$offset)>;
  def : Pat<(type (node (IndexedAddress i32:$base, i32:$index, uimm3:$shift))),
            (Named<name # "rx">.value GPR:$base, GPR:$index, uimm3:$shift)>;
}

multiclass PlainStorePats<PatFrag node, string name, ValueType type, RegisterClass file> {
  def : Pat<(node (type file:$data), (OffsetAddress i32:$base, simm14:$offset)),
            (Named<name # "ri">.value file:$data, GPR:$base, simm14:$offset)>;
  def : Pat<(node (type file:$data), (IndexedAddress i32:$base, i32:$index, uimm3:$shift)),
            (Named<name # "rx">.value file:$data, GPR:$base, GPR:$index, uimm3:$shift)>;
}

multiclass ConditionalLoadPats<string name, int element, ValueType type, ComplexPattern test> {
  def : Pat<(type (load_if (ShortOffsetAddress i32:$base, simm11:$offset), test:$c, element)),
            (Named<name # "ric">.value GPR:$base, simm11:$offset, $c)>;
  def : Pat<(type (load_if (IndexedAddress i32:$base, i32:$index, uimm3:$shift), test:$c, element)),
            (Named<name # "rxc">.value GPR:$base, GPR:$index, uimm3:$shift, $c)>;
}

def HasSpeculativeLoads : Predicate<"Subtarget->machine().speculative_loads">;

// Lowering gives a load no condition if its result does not matter where it is inactive.
multiclass SpeculativeLoadPats<string name, int element> {
  let Predicates = [HasSpeculativeLoads], AddedComplexity = 20 in {
    def : Pat<(i32 (load_if (ShortOffsetAddress i32:$base, simm11:$offset), (i32 undef), element)),
              (Named<name # "ris">.value GPR:$base, simm11:$offset)>;
    def : Pat<(i32 (load_if (IndexedAddress i32:$base, i32:$index, uimm3:$shift), (i32 undef),
                            element)),
              (Named<name # "rxs">.value GPR:$base, GPR:$index, uimm3:$shift)>;
  }
}

multiclass LoadPats<string name, int element, list<PatFrag> scalar, list<PatFrag> vector> {
  foreach node = scalar in defm : PlainLoadPats<node, name, i32>;
  foreach node = vector in defm : PlainLoadPats<node, "V" # name, ints>;
  defm : ConditionalLoadPats<name, element, i32, Condition>;
  defm : SpeculativeLoadPats<name, element>;
  defm : ConditionalLoadPats<"V" # name, element, ints, Mask>;
  def : Pat<(ints (gather GPR:$base, VR:$index, timm:$shift, (splat -1), element)),
            (Named<"V" # name # "rv">.value GPR:$base, VR:$index, timm:$shift)>;
  def : Pat<(ints (gather GPR:$base, VR:$index, timm:$shift, Mask:$m, element)),
            (Named<"V" # name # "rvc">.value GPR:$base, VR:$index, timm:$shift, $m)>;
}

multiclass StorePats<string name, int element, PatFrag scalar, PatFrag vector> {
  defm : PlainStorePats<scalar, name, i32, GPR>;
  defm : PlainStorePats<vector, "V" # name, ints, VR>;
  def : Pat<(store_if (i32 GPR:$data), (ShortOffsetAddress i32:$base, simm11:$offset),
                      Condition:$c, element),
            (Named<name # "ric">.value GPR:$data, GPR:$base, simm11:$offset, $c)>;
  def : Pat<(store_if (ints VR:$data), (ShortOffsetAddress i32:$base, simm11:$offset), Mask:$m,
                      element),
            (Named<"V" # name # "ric">.value VR:$data, GPR:$base, simm11:$offset, $m)>;
  def : Pat<(scatter (ints VR:$data), GPR:$base, VR:$index, timm:$shift, (splat -1), element),
            (Named<"V" # name # "rv">.value VR:$data, GPR:$base, VR:$index, timm:$shift)>;
  // Lowering has made whole addresses of the indices of a masked scatter.
  def : Pat<(scatter (ints VR:$data), 0, VR:$address, 0, Mask:$m, element),
            (Named<"V" # name # "vic">.value VR:$data, VR:$address, 0, $m)>;
}

defm : LoadPats<"LB", -1, [sextloadi8], [sextloadvi8]>;
defm : LoadPats<"LBU", 1, [zextloadi8, extloadi8], [zextloadvi8, extloadvi8]>;
defm : LoadPats<"LH", -2, [sextloadi16], [sextloadvi16]>;
defm : LoadPats<"LHU", 2, [zextloadi16, extloadi16], [zextloadvi16, extloadvi16]>;
defm : LoadPats<"LW", 4, [load], [load]>;
defm : StorePats<"SB", 1, truncstorei8, truncstorevi8>;
defm : StorePats<"SH", 2, truncstorei16, truncstorevi16>;
defm : StorePats<"SW", 4, store, store>;

defm : PlainLoadPats<load, "LW", f32>;
defm : PlainLoadPats<load, "VLW", floats>;
defm : PlainStorePats<store, "SW", f32, GPR>;
defm : PlainStorePats<store, "VSW", floats, VR>;
