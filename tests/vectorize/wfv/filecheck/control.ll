; RUN: opt -load-pass-plugin %lib/libslotwise-passes.so -S %s -passes='slotwise-wfv<machine=urisc-simd>' \
; RUN:   2>%t.err | FileCheck %s
; RUN: FileCheck %s --check-prefix=REFUSED <%t.err
target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"

; A uniform branch survives inside a divergent one, and a uniform store waits for an active lane.
; CHECK-LABEL: @uniform_inside_divergent.x4(
; CHECK: [[ODD:%.*]] = trunc <4 x i32> %lanes to <4 x i1>
; CHECK: br i1
; CHECK: bitcast <4 x i1> [[ODD]] to i4
; CHECK: masked.store.v1i32
define void @uniform_inside_divergent(i32 "slotwise-varying" %lanes, i1 %flag, ptr %out) {
  %odd = trunc i32 %lanes to i1
  br i1 %odd, label %some, label %done
some:
  br i1 %flag, label %then, label %done
then:
  store i32 1, ptr %out
  br label %done
done:
  ret void
}

; The counter is uniform inside the loop, and varies once lanes have left at different times.
; CHECK-LABEL: @leaves_at_different_times.x4(
; CHECK: phi i32
; CHECK: add i32
; CHECK: select <4 x i1>
; CHECK: br i1 %any
; CHECK: store <4 x i32>
define void @leaves_at_different_times(i32 "slotwise-stride"="1" %id, i32 "slotwise-varying" %start, ptr %out) {
entry:
  br label %loop
loop:
  %count = phi i32 [ 0, %entry ], [ %next, %loop ]
  %value = phi i32 [ %start, %entry ], [ %third, %loop ]
  %next = add i32 %count, 1
  %third = udiv i32 %value, 3
  %more = icmp ne i32 %third, 0
  br i1 %more, label %loop, label %done
done:
  %to = getelementptr i32, ptr %out, i32 %id
  store i32 %next, ptr %to
  ret void
}

; While all lanes are below the bound, the loop has no mask and a scalar test.
; CHECK-LABEL: @grid_stride.x4(
; CHECK: {{^}}together:
; CHECK-NOT: select
; CHECK: load <4 x i32>
; CHECK-NOT: select
; CHECK: icmp slt i32
; CHECK-NEXT: br i1 {{.*}}, label %together,
; CHECK: masked.load
define void @grid_stride(i32 "slotwise-stride"="1" %id, ptr %in, ptr %out, i32 %step, i32 %end) {
entry:
  br label %loop
loop:
  %index = phi i32 [ %id, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  %from = getelementptr i32, ptr %in, i32 %index
  %value = load i32, ptr %from
  %total = add i32 %sum, %value
  %next = add nsw i32 %index, %step
  %more = icmp slt i32 %next, %end
  br i1 %more, label %loop, label %done
done:
  %to = getelementptr i32, ptr %out, i32 %id
  store i32 %total, ptr %to
  ret void
}

; CHECK-LABEL: @guarded_division.x4(
; CHECK: [[SAFE:%.*]] = select <4 x i1> {{.*}}, <4 x i32> %divisor, <4 x i32> splat (i32 1)
; CHECK: sdiv <4 x i32> {{.*}}, [[SAFE]]
define void @guarded_division(i32 "slotwise-stride"="1" %id, i32 "slotwise-varying" %divisor, ptr %out) {
  %positive = icmp sgt i32 %divisor, 0
  br i1 %positive, label %then, label %done
then:
  %quotient = sdiv i32 %id, %divisor
  %to = getelementptr i32, ptr %out, i32 %id
  store i32 %quotient, ptr %to
  br label %done
done:
  ret void
}

; CHECK-NOT: @spin_lock.x4
; REFUSED: spin_lock: not widened: a loop may wait for a lock that another lane holds
define void @spin_lock(i32 "slotwise-stride"="1" %id, ptr %lock) {
entry:
  br label %wait
wait:
  %held = atomicrmw xchg ptr %lock, i32 1 monotonic
  %free = icmp eq i32 %held, 0
  br i1 %free, label %release, label %wait
release:
  %old = atomicrmw xchg ptr %lock, i32 0 monotonic
  ret void
}
