; The target in stock opt, llc, llvm-mc and llvm-objdump, as docs/c-toolchain.md shows it.
; RUN: opt -load %lib/liburisc.so -mtriple=kalimba-unknown-elf -march=urisc -mcpu=urisc-simd \
; RUN:     -passes=loop-vectorize -S %s -o %t.ll
; RUN: FileCheck %s --check-prefix OPT <%t.ll
; RUN: llc -load %lib/liburisc.so -mtriple=urisc-unknown-elf -mcpu=urisc-simd \
; RUN:     -verify-machineinstrs %t.ll -o %t.s
; RUN: FileCheck %s <%t.s
; RUN: LD_PRELOAD=%lib/liburisc.so llvm-mc -triple=urisc-unknown-elf -filetype=obj %t.s -o %t.o
; RUN: LD_PRELOAD=%lib/liburisc.so llvm-objdump -d %t.o | FileCheck %s
; RUN: slotwise cc --machine urisc-simd -nostdlib -e increment %t.o -o %t.elf

; A machine file and a scheduler, and a listing by word.
; RUN: sed 's/^lanes.*/lanes = 8/' <(slotwise machines vliw4-simd) >%t.ini
; RUN: opt -load %lib/liburisc.so -mtriple=kalimba-unknown-elf -march=urisc -mcpu=%t.ini \
; RUN:     -passes=loop-vectorize -S %s | FileCheck %s --check-prefix EIGHT
; RUN: llc -load %lib/liburisc.so -march=urisc -mcpu=vliw4 -urisc-sched=list -filetype=obj %s -o %t.o
; RUN: LD_PRELOAD=%lib/liburisc.so llvm-objdump -d --mcpu=vliw4 %t.o | FileCheck %s --check-prefix WORDS

; OPT: add <4 x i32>
; EIGHT: add <8 x i32>
; CHECK: vlw
; CHECK: vadd
; CHECK: vsw
; WORDS: { jr lr ; {{.*}} ; {{.*}} ; {{.*}} }

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"

define void @increment(ptr %a, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %a, i32 %i
  %old = load i32, ptr %at
  %new = add i32 %old, 1
  store i32 %new, ptr %at
  %next = add nuw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
