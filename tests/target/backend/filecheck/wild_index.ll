; An index outside its vector gives poison, and the rest of the function is still compiled.
; RUN: slotwise cc --machine urisc -O2 --disable optimize --verify -S %s -o - | FileCheck %s

; CHECK-LABEL: wild:
; CHECK: sw
; CHECK: jr lr
define float @wild(<2 x float> %a, <2 x float> %b, ptr %out) {
  %sum = fadd <2 x float> %a, %b
  store <2 x float> %sum, ptr %out
  %outside = extractelement <2 x float> %sum, i32 400000
  ret float %outside
}
