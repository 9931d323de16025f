; Vectors of eight elements are one register on eight lanes, two on four, and scalars on one.
; RUN: slotwise cc -O2 --verify -S %s -o - --machine urisc-simd --set lanes=8 --set gather=yes |
; RUN:     grep -v '^#' | FileCheck %s --check-prefixes CHECK,EIGHT
; RUN: slotwise cc -O2 --verify -S %s -o - --machine urisc-simd | FileCheck %s --check-prefixes CHECK,FOUR
; RUN: slotwise cc -O2 --verify -S %s -o - --machine urisc | FileCheck %s --check-prefixes CHECK,ONE

; CHECK-LABEL: bytes_get_a_lane_each:
; EIGHT-NEXT: vlb v0, [r1 + 0]
; EIGHT-NEXT: vadd v0, v0, 5
; EIGHT-NEXT: vsh v0, [r2 + 0]
; FOUR-COUNT-2: vsh
; ONE-COUNT-8: sh
define void @bytes_get_a_lane_each(ptr %from, ptr %to) {
  %bytes = load <8 x i8>, ptr %from, align 1
  %halves = sext <8 x i8> %bytes to <8 x i16>
  %sum = add <8 x i16> %halves, splat (i16 5)
  store <8 x i16> %sum, ptr %to, align 2
  ret void
}

; CHECK-LABEL: masked_store:
; EIGHT-NEXT: vsw v0, [r1 + 0] if v1
; FOUR-COUNT-2: vsw {{.*}} if v
; ONE-COUNT-8: sw {{.*}} if r
define void @masked_store(ptr %to, <8 x i32> %value, <8 x i32> %test) {
  %mask = icmp ne <8 x i32> %test, zeroinitializer
  call void @llvm.masked.store.v8i32.p0(<8 x i32> %value, ptr align 4 %to, <8 x i1> %mask)
  ret void
}

; CHECK-LABEL: gather:
; EIGHT-NEXT: vlw v0, [r1 + v0 << 2]
; FOUR-COUNT-8: lw {{r[0-9]+}}, [r1 + {{r[0-9]+}} << 2]
define <8 x i32> @gather(ptr %base, <8 x i32> %indices) {
  %at = getelementptr i32, ptr %base, <8 x i32> %indices
  %value = call <8 x i32> @llvm.masked.gather.v8i32.v8p0(<8 x ptr> align 4 %at, <8 x i1> splat (i1 true), <8 x i32> poison)
  ret <8 x i32> %value
}

; CHECK-LABEL: even_lanes:
; EIGHT-NEXT: veven v0, v0, v1
; FOUR-COUNT-2: veven
define <8 x i32> @even_lanes(<8 x i32> %a, <8 x i32> %b) {
  %even = shufflevector <8 x i32> %a, <8 x i32> %b, <8 x i32> <i32 0, i32 2, i32 4, i32 6, i32 8, i32 10, i32 12, i32 14>
  ret <8 x i32> %even
}

; CHECK-LABEL: any_lane:
; EIGHT-NEXT: vslt v0, v0, v1
; EIGHT-NEXT: vmask r1, v0
; FOUR: vor
; FOUR: vmask
; FOUR-NOT: vmask
define i1 @any_lane(<8 x i32> %a, <8 x i32> %b) {
  %less = icmp slt <8 x i32> %a, %b
  %any = call i1 @llvm.vector.reduce.or.v8i1(<8 x i1> %less)
  ret i1 %any
}

; CHECK-LABEL: sum_of_lanes:
; EIGHT-COUNT-3: vbfly
; FOUR-COUNT-2: vbfly
; CHECK-NOT: vbfly
define i32 @sum_of_lanes(<8 x i32> %a) {
  %sum = call i32 @llvm.vector.reduce.add.v8i32(<8 x i32> %a)
  ret i32 %sum
}

; The load has cleared the upper bits, and neither a shuffle nor a phi makes them unknown.
; CHECK-LABEL: bytes_stay_extended:
; EIGHT-NOT: {{vand|vzext}}
; EIGHT: vminu
; EIGHT-NOT: {{vand|vzext}}
; EIGHT: vsw
define void @bytes_stay_extended(ptr %from, ptr %to, i1 %twice) {
entry:
  %first = load <8 x i8>, ptr %from, align 1
  br i1 %twice, label %more, label %done
more:
  %second = load volatile <8 x i8>, ptr %to, align 1
  %swapped = shufflevector <8 x i8> %second, <8 x i8> poison, <8 x i32> <i32 1, i32 0, i32 3, i32 2, i32 5, i32 4, i32 7, i32 6>
  %least = call <8 x i8> @llvm.umin.v8i8(<8 x i8> %first, <8 x i8> %swapped)
  br label %done
done:
  %bytes = phi <8 x i8> [ %first, %entry ], [ %least, %more ]
  %words = zext <8 x i8> %bytes to <8 x i32>
  store <8 x i32> %words, ptr %to, align 4
  ret void
}
