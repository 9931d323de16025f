; RUN: opt -load-pass-plugin %lib/libslotwise-passes.so -S %s -passes='slotwise-cost<machine=urisc>' 2>&1 \
; RUN:   | FileCheck %s --check-prefix=COST
; RUN: opt -load-pass-plugin %lib/libslotwise-passes.so -S %s \
; RUN:   -passes='slotwise-wfv<width=8;masked>,slotwise-arithmetic' | FileCheck %s
; RUN: opt -load-pass-plugin %lib/libslotwise-passes.so -S %s -passes='slotwise-wfv<widht=8>' 2>%t && exit 1
; RUN: FileCheck %s --check-prefix=MISSPELT <%t
target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"

; MISSPELT: slotwise-wfv: error: unknown parameter 'widht'; did you mean 'width'?

; The square of the factor is hoisted out of the loop over work-items.
; COST: scale: 3.0 cycles; mul 1.0 load 1.0 store 1.0
define void @scale(i32 "slotwise-stride"="1" %id, ptr %data, i32 %factor) {
  %square = mul i32 %factor, %factor
  %place = getelementptr i32, ptr %data, i32 %id
  %value = load i32, ptr %place
  %product = mul i32 %value, %square
  store i32 %product, ptr %place
  ret void
}

; CHECK-LABEL: @add_one.x8(i32 %id, ptr %data, <8 x i1> %active)
; CHECK-NOT: fadd
; CHECK: masked.store.v8{{.*}} <8 x i1> %active)
define void @add_one(i32 "slotwise-stride"="1" %id, ptr %data) {
  %place = getelementptr float, ptr %data, i32 %id
  %value = load float, ptr %place
  %sum = fadd float %value, 1.0
  store float %sum, ptr %place
  ret void
}
