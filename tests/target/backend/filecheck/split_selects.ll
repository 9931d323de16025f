; A select becomes a branch only where branches are free and that saves operations.
; RUN: slotwise cc --machine urisc -O2 --disable optimize --verify -S %s -o - | FileCheck %s --check-prefixes CHECK,BRANCH
; RUN: slotwise cc --machine vliw4 -O2 --disable optimize --verify -S %s -o - | FileCheck %s --check-prefixes CHECK,SELECT

; CHECK-LABEL: long_sides:
; BRANCH-NOT: mul
; BRANCH: {{blt|bge}} r1, r2
; BRANCH-NOT: sel r
; SELECT: sel r
define i32 @long_sides(i32 %a, i32 %b) {
  %less = icmp slt i32 %a, %b
  %square = mul i32 %a, %a
  %first = xor i32 %square, %b
  %shifted = lshr i32 %b, 3
  %second = sub i32 %shifted, %a
  %chosen = select i1 %less, i32 %first, i32 %second
  ret i32 %chosen
}

; CHECK-LABEL: nothing_to_save:
; CHECK: sel r1, {{r[0-9]+}}, r3, r4
define i32 @nothing_to_save(i32 %a, i32 %b, i32 %c, i32 %d) {
  %less = icmp slt i32 %a, %b
  %chosen = select i1 %less, i32 %c, i32 %d
  ret i32 %chosen
}

; CHECK-LABEL: load_stays_before_the_store:
; BRANCH: lw
; BRANCH: sw
define i32 @load_stays_before_the_store(i32 %a, i32 %b, ptr %cell) {
  %less = icmp slt i32 %a, %b
  %old = load i32, ptr %cell
  store i32 %a, ptr %cell
  %square = mul i32 %old, %b
  %first = xor i32 %square, %b
  %chosen = select i1 %less, i32 %first, i32 %a
  ret i32 %chosen
}
