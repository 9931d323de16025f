; RUN: opt -load-pass-plugin %lib/libslotwise-passes.so -S %s -passes='slotwise-wfv<machine=urisc-simd>' \
; RUN:   | FileCheck %s
; RUN: opt -load-pass-plugin %lib/libslotwise-passes.so -S %s -passes='slotwise-wfv<set=gather=yes>' \
; RUN:   | FileCheck %s --check-prefix=GATHER
target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"

; The odd elements belong to someone else.
; CHECK-LABEL: @gaps.x4(
; CHECK-COUNT-2: masked.load{{.*}} <i1 true, i1 false, i1 true, i1 false>
; CHECK: shufflevector {{.*}} <i32 0, i32 2, i32 4, i32 6>
define void @gaps(i32 "slotwise-stride"="1" %id, ptr %in, ptr %out) {
  %from = getelementptr [2 x i32], ptr %in, i32 %id
  %value = load i32, ptr %from
  %to = getelementptr i32, ptr %out, i32 %id
  store i32 %value, ptr %to
  ret void
}

; CHECK-LABEL: @reversed.x4(
; CHECK: getelementptr i8, ptr {{.*}}, i32 -12
; CHECK: load <4 x i32>
; CHECK: shufflevector {{.*}} <i32 3, i32 2, i32 1, i32 0>
define void @reversed(i32 "slotwise-stride"="1" %id, ptr %in, ptr %out, i32 %last) {
  %index = sub i32 %last, %id
  %from = getelementptr i32, ptr %in, i32 %index
  %value = load i32, ptr %from
  %to = getelementptr i32, ptr %out, i32 %id
  store i32 %value, ptr %to
  ret void
}

; CHECK-LABEL: @in_memory_order.x4(
; CHECK-NOT: shufflevector
; CHECK-COUNT-4: mul <4 x i32>
; CHECK-NOT: shufflevector
; CHECK: ret void
define void @in_memory_order(i32 "slotwise-stride"="1" %id, ptr %data) {
  %place = getelementptr <4 x i32>, ptr %data, i32 %id
  %value = load <4 x i32>, ptr %place
  %product = mul <4 x i32> %value, <i32 3, i32 5, i32 7, i32 9>
  store <4 x i32> %product, ptr %place
  ret void
}

; The second load may read what the store wrote, so it stays after it.
; CHECK-LABEL: @may_alias.x4(
; CHECK: masked.load
; CHECK: store <4 x i32>
; CHECK: masked.load
define void @may_alias(i32 "slotwise-stride"="1" %id, ptr %in, ptr %out) {
  %first = getelementptr [2 x i32], ptr %in, i32 %id, i32 0
  %second = getelementptr [2 x i32], ptr %in, i32 %id, i32 1
  %to = getelementptr i32, ptr %out, i32 %id
  %left = load i32, ptr %first
  store i32 %left, ptr %to
  %right = load i32, ptr %second
  store i32 %right, ptr %to
  ret void
}

; CHECK-LABEL: @clamped.x4(
; CHECK-NOT: br
; CHECK: masked.load.v4i32
; CHECK-NOT: load
; CHECK: ret void
define void @clamped(i32 "slotwise-stride"="1" %id, ptr %in, ptr %out, i32 %last) {
  %index = call i32 @llvm.smin.i32(i32 %id, i32 %last)
  %from = getelementptr i32, ptr %in, i32 %index
  %value = load i32, ptr %from
  %to = getelementptr i32, ptr %out, i32 %id
  store i32 %value, ptr %to
  ret void
}

; CHECK-LABEL: @private_array.x4(
; CHECK: alloca [128 x i8]
; CHECK: getelementptr [16 x i8], ptr {{.*}}, i32 %written
; CHECK: store <4 x i32>
; CHECK: load <4 x i32>
define void @private_array(i32 "slotwise-stride"="1" %id, ptr %out, i32 %written, i32 %read) {
  %array = alloca [8 x i32]
  %first = getelementptr i32, ptr %array, i32 %written
  store i32 %id, ptr %first
  %second = getelementptr i32, ptr %array, i32 %read
  %value = load i32, ptr %second
  %to = getelementptr i32, ptr %out, i32 %id
  store i32 %value, ptr %to
  ret void
}

; CHECK-LABEL: @scattered.x4(
; CHECK-COUNT-4: load i32
; CHECK: store <4 x i32>
; GATHER-LABEL: @scattered.x4(
; GATHER: masked.gather
define void @scattered(i32 "slotwise-stride"="1" %id, i32 "slotwise-varying" %index, ptr %in, ptr %out) {
  %from = getelementptr i32, ptr %in, i32 %index
  %value = load i32, ptr %from
  %to = getelementptr i32, ptr %out, i32 %id
  store i32 %value, ptr %to
  ret void
}

; CHECK-LABEL: @shared_counter.x4(
; CHECK: atomicrmw add
; CHECK-NOT: atomicrmw
; CHECK: ret void
define void @shared_counter(i32 "slotwise-stride"="1" %id, ptr %counter) {
  %old = atomicrmw add ptr %counter, i32 %id monotonic
  ret void
}

; Adding after each round takes six shuffles, where sorting both records into lanes takes sixteen.
; CHECK-LABEL: @dot.x4(
; CHECK-COUNT-4: mul {{.*}}<4 x i32>
; CHECK-COUNT-6: shufflevector
; CHECK-NOT: shufflevector
; CHECK: ret void
define void @dot(i32 "slotwise-stride"="1" %id, ptr %left, ptr %right, ptr %out) {
  %left.place = getelementptr <4 x i32>, ptr %left, i32 %id
  %right.place = getelementptr <4 x i32>, ptr %right, i32 %id
  %a = load <4 x i32>, ptr %left.place
  %b = load <4 x i32>, ptr %right.place
  %products = mul <4 x i32> %a, %b
  %x = extractelement <4 x i32> %products, i32 0
  %y = extractelement <4 x i32> %products, i32 1
  %z = extractelement <4 x i32> %products, i32 2
  %w = extractelement <4 x i32> %products, i32 3
  %xy = add nsw i32 %x, %y
  %xyz = add nsw i32 %xy, %z
  %sum = add nsw i32 %xyz, %w
  %to = getelementptr i32, ptr %out, i32 %id
  store i32 %sum, ptr %to
  ret void
}
