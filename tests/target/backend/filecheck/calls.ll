; The calling convention, on a machine with the fewest registers too.
; RUN: slotwise cc --machine urisc-simd -O2 --disable optimize --verify -S %s -o - | FileCheck %s
; RUN: slotwise cc --machine urisc-simd --set registers=16 --set vector_registers=8 -O2 --verify \
; RUN:     -S %s -o %t.s
; RUN: FileCheck %s --implicit-check-not '{{r(1[6-9]|[23][0-9])|v([89]|[123][0-9])}}' <%t.s

declare i32 @callee(i32)
declare void @variadic(i32, ...)

; CHECK-LABEL: ninth_argument:
; CHECK: lw r1, [sp + 0]
define i32 @ninth_argument(i32, i32, i32, i32, i32, i32, i32, i32, i32 %ninth) {
  ret i32 %ninth
}

; CHECK-LABEL: vectors_have_their_own_registers:
; CHECK: vadd v0, v1, r1
define <4 x i32> @vectors_have_their_own_registers(<4 x i32>, i32 %scalar, <4 x i32> %second) {
  %first = insertelement <4 x i32> poison, i32 %scalar, i32 0
  %splat = shufflevector <4 x i32> %first, <4 x i32> poison, <4 x i32> zeroinitializer
  %sum = add <4 x i32> %second, %splat
  ret <4 x i32> %sum
}

; CHECK-LABEL: variadic_arguments_are_aligned_on_the_stack:
; CHECK-DAG: sw r1, [sp + 0]
; CHECK-DAG: sw r2, [sp + 8]
; CHECK-DAG: sw r3, [sp + 12]
; CHECK: call variadic
define void @variadic_arguments_are_aligned_on_the_stack(i32 %word, i64 %pair) "disable-tail-calls"="true" {
  call void (i32, ...) @variadic(i32 %word, i32 %word, i64 %pair)
  ret void
}

; CHECK-LABEL: tail_call:
; CHECK-NOT: sp
; CHECK: j callee
define i32 @tail_call(i32 %a) {
  %result = tail call i32 @callee(i32 %a)
  ret i32 %result
}

; CHECK-LABEL: many_values_across_a_call:
; CHECK: sw lr, [sp
; CHECK: call callee
; CHECK: lw lr, [sp
define void @many_values_across_a_call(ptr %words) {
  %before = load volatile [20 x i32], ptr %words
  call i32 @callee(i32 0)
  store volatile [20 x i32] %before, ptr %words
  ret void
}
