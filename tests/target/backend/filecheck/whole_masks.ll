; With 32 lanes, a mask fills a scalar register.
; RUN: slotwise cc --machine urisc-simd --set lanes=32 -O0 --verify -S %s -o - | FileCheck %s

; CHECK-LABEL: all:
; CHECK: vslt [[LESS:v[0-9]+]],
; CHECK: vmask [[BITS:r[0-9]+]], [[LESS]]
; CHECK: seq r1, [[BITS]], -1
define i32 @all(<32 x i32> %a, <32 x i32> %b) {
  %less = icmp slt <32 x i32> %a, %b
  %bits = bitcast <32 x i1> %less to i32
  %all = icmp eq i32 %bits, -1
  %result = zext i1 %all to i32
  ret i32 %result
}
