; Division and single precision are calls, unless the machine has the units.
; RUN: slotwise cc --machine urisc-simd -O1 --verify -S %s -o - | FileCheck %s --check-prefixes CHECK,SOFT
; RUN: slotwise cc --machine urisc-simd -O2 --verify -S %s -o - --set div.slots=0 --set div.latency=1 \
; RUN:     --set fpu.slots=0 --set fpu.latency=1 | FileCheck %s --check-prefixes CHECK,HARD

; CHECK-LABEL: remainder:
; SOFT: __modsi3
; HARD: rem r1, r1, r2
define i32 @remainder(i32 %a, i32 %b) {
  %result = srem i32 %a, %b
  ret i32 %result
}

; CHECK-LABEL: quotients:
; SOFT: __udivsi3
; HARD: vdivu v0, v0, v1
define <4 x i32> @quotients(<4 x i32> %a, <4 x i32> %b) {
  %result = udiv <4 x i32> %a, %b
  ret <4 x i32> %result
}

; CHECK-LABEL: never_contracted:
; SOFT: __mulsf3
; SOFT: __addsf3
; HARD: fmul r1, r1, r2
; HARD-NEXT: fadd r1, r1, r3
define float @never_contracted(float %a, float %b, float %c) {
  %product = fmul float %a, %b
  %sum = fadd float %product, %c
  ret float %sum
}

; CHECK-LABEL: greater:
; SOFT: __gtsf2
; HARD: vflt v0, v1, v0
define <4 x i32> @greater(<4 x float> %a, <4 x float> %b) {
  %test = fcmp ogt <4 x float> %a, %b
  %lanes = sext <4 x i1> %test to <4 x i32>
  ret <4 x i32> %lanes
}

; CHECK-LABEL: double_is_always_software:
; CHECK: __adddf3
define double @double_is_always_software(double %a, double %b) {
  %sum = fadd double %a, %b
  ret double %sum
}
