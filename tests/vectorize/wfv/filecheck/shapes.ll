; What stays scalar, and what must not.
; RUN: opt -load-pass-plugin %lib/libslotwise-passes.so -S %s -passes='slotwise-wfv<machine=urisc-simd>' \
; RUN:   | FileCheck %s
; RUN: opt -load-pass-plugin %lib/libslotwise-passes.so -S %s -passes='slotwise-wfv<disable=wfv-alignment>' \
; RUN:   | FileCheck %s --check-prefix=OFF
target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"

; CHECK-LABEL: @aligned_quotient.x4(
; CHECK: [[INDEX:%.*]] = lshr i32 %id, 2
; CHECK: load i32,
; CHECK-NOT: load
; CHECK: store <4 x i32>
; OFF-LABEL: @aligned_quotient.x4(
; OFF: lshr <4 x i32>
define void @aligned_quotient(i32 "slotwise-stride"="1" "slotwise-align"="4" %id, ptr %in, ptr %out) {
  %index = lshr i32 %id, 2
  %from = getelementptr i32, ptr %in, i32 %index
  %value = load i32, ptr %from
  %to = getelementptr i32, ptr %out, i32 %id
  store i32 %value, ptr %to
  ret void
}

; One more than an aligned id crosses a multiple of four.
; CHECK-LABEL: @unaligned_quotient.x4(
; CHECK: lshr <4 x i32>
define void @unaligned_quotient(i32 "slotwise-stride"="1" "slotwise-align"="4" %id, ptr %out) {
  %next = add i32 %id, 1
  %value = lshr i32 %next, 2
  %to = getelementptr i32, ptr %out, i32 %id
  store i32 %value, ptr %to
  ret void
}

; The byte may wrap around between two lanes, so the load needs a test.
; CHECK-LABEL: @wraps.x4(
; CHECK: zext <4 x i8>
; CHECK: br i1 %any, label %scattered, label %strided
define void @wraps(i32 "slotwise-stride"="1" %id, ptr %in, ptr %out) {
  %byte = trunc i32 %id to i8
  %index = zext i8 %byte to i32
  %from = getelementptr i32, ptr %in, i32 %index
  %value = load i32, ptr %from
  %to = getelementptr i32, ptr %out, i32 %id
  store i32 %value, ptr %to
  ret void
}

; CHECK-LABEL: @aligned_bound.x4(
; CHECK: [[BELOW:%.*]] = icmp ult i32 %id, 8
; CHECK: br i1 [[BELOW]]
; CHECK: store <4 x i32>
define void @aligned_bound(i32 "slotwise-stride"="1" "slotwise-align"="4" %id, ptr %out) {
  %below = icmp ult i32 %id, 8
  br i1 %below, label %then, label %done
then:
  %to = getelementptr i32, ptr %out, i32 %id
  store i32 1, ptr %to
  br label %done
done:
  ret void
}

; CHECK-LABEL: @unaligned_bound.x4(
; CHECK: [[BELOW:%.*]] = icmp ule <4 x i32> {{.*}}, splat (i32 8)
; CHECK: masked.store{{.*}} <4 x i1> [[BELOW]])
define void @unaligned_bound(i32 "slotwise-stride"="1" "slotwise-align"="4" %id, ptr %out) {
  %below = icmp ule i32 %id, 8
  br i1 %below, label %then, label %done
then:
  %to = getelementptr i32, ptr %out, i32 %id
  store i32 1, ptr %to
  br label %done
done:
  ret void
}
