; A loop's record may start at the function's first block, which has no label of its own.
; RUN: slotwise cc --machine vliw4 -O2 --verify -c %s -o %t.o
; RUN: llvm-readelf -S %t.o | FileCheck %s
; CHECK: .slotwise.loops

define i64 @power(i64 %base, i32 %count) {
entry:
  %none = icmp eq i32 %count, 0
  br i1 %none, label %exit, label %loop
loop:
  %square = phi i64 [ %base, %entry ], [ %next_square, %loop ]
  %product = phi i64 [ 1, %entry ], [ %next_product, %loop ]
  %left = phi i32 [ %count, %entry ], [ %next_left, %loop ]
  %next_product = mul i64 %product, %square
  %next_square = mul i64 %square, %square
  %next_left = add i32 %left, -1
  %done = icmp eq i32 %next_left, 0
  br i1 %done, label %exit, label %loop
exit:
  %result = phi i64 [ 1, %entry ], [ %next_product, %loop ]
  ret i64 %result
}
