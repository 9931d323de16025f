; Masks are compared and the result extended, with no optimizer to turn that into logic first.
; RUN: timeout 60 slotwise cc --machine urisc-simd -O0 --verify -S %s -o - | FileCheck %s

; CHECK-LABEL: differ:
; CHECK: vxor
; CHECK: vand
define <4 x i32> @differ(<4 x i1> %a, <4 x i1> %b) {
  %differ = icmp ne <4 x i1> %a, %b
  %wide = zext <4 x i1> %differ to <4 x i32>
  ret <4 x i32> %wide
}
