; A vector of one element is stored under a condition like any other value.
; RUN: slotwise cc --machine urisc-simd -O3 --verify -S %s -o - | FileCheck %s

; CHECK-LABEL: store_if:
; CHECK: sb
define void @store_if(ptr %out, i1 %wanted) {
  br i1 %wanted, label %store, label %done

store:
  store <1 x i8> zeroinitializer, ptr %out
  br label %done

done:
  ret void
}
