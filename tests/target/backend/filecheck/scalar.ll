; Idioms that must become one operation, or two.
; RUN: slotwise cc --machine urisc -O2 --disable optimize --verify -S %s -o - | grep -v '^#' | FileCheck %s

; CHECK-LABEL: scaled_index:
; CHECK-NEXT: lh r1, [r1 + r2 << 1]
; CHECK-NEXT: jr lr
define i32 @scaled_index(ptr %base, i32 %index) {
  %at = getelementptr i16, ptr %base, i32 %index
  %narrow = load i16, ptr %at
  %wide = sext i16 %narrow to i32
  ret i32 %wide
}

@table = external global [4 x i32]

; CHECK-LABEL: global_element:
; CHECK-NEXT: lui [[HIGH:r[0-9]+]], %hi(table+8)
; CHECK-NEXT: lw r1, [[[HIGH]] + %lo(table+8)]
define i32 @global_element() {
  %value = load i32, ptr getelementptr (i32, ptr @table, i32 2)
  ret i32 %value
}

; CHECK-LABEL: constants:
; CHECK-DAG: li r1, -262144
; CHECK-DAG: lui r2, 65536
; CHECK-DAG: lui r3, 18642
; CHECK-DAG: add r3, r3, -8192
define { i32, i32, i32 } @constants() {
  ret { i32, i32, i32 } { i32 -262144, i32 1073741824, i32 305422336 }
}

; CHECK-LABEL: count_is_masked_by_the_shift:
; CHECK-NEXT: shl r1, 1, r1
define i32 @count_is_masked_by_the_shift(i32 %count) {
  %low = and i32 %count, 31
  %bit = shl i32 1, %low
  ret i32 %bit
}

; CHECK-LABEL: select_on_zero:
; CHECK-NEXT: sel r1, r1, r2, 7
define i32 @select_on_zero(i32 %test, i32 %other) {
  %zero = icmp eq i32 %test, 0
  %chosen = select i1 %zero, i32 7, i32 %other
  ret i32 %chosen
}

; CHECK-LABEL: high_product:
; CHECK-NEXT: mulhu r1, r1, r2
; CHECK-NEXT: jr lr
define i32 @high_product(i32 %a, i32 %b) {
  %wide_a = zext i32 %a to i64
  %wide_b = zext i32 %b to i64
  %product = mul i64 %wide_a, %wide_b
  %high = lshr i64 %product, 32
  %narrow = trunc i64 %high to i32
  ret i32 %narrow
}

; CHECK-LABEL: division_by_a_constant:
; CHECK: mulhu
; CHECK-NEXT: shr r1, r1, 3
define i32 @division_by_a_constant(i32 %a) {
  %tenth = udiv i32 %a, 10
  ret i32 %tenth
}

; CHECK-LABEL: unreachable_code_stops:
; CHECK-NEXT: sys
define void @unreachable_code_stops() {
  unreachable
}
