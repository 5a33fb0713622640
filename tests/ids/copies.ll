; Inlined and unrolled copies keep the ID, and get numbers that change no code.
; RUN: opt -O2 -assign-ids -assign-ids-save=%t.ir %s | llc -filetype=obj -o %t.o
; RUN: %assign %s | %ids | grep '^step call' | cut -d' ' -f3 > %t.id
; RUN: llvm-tags addresses %t.o --ir %t.ir < %t.id | FileCheck %s --match-full-lines
; RUN: opt -O2 %s | llc -filetype=obj -o %t.plain.o
; RUN: objcopy -O binary -j .text %t.o %t.code && objcopy -O binary -j .text %t.plain.o %t.plain
; RUN: cmp %t.code %t.plain

; Copies that LTO makes are numbered anew.
; RUN: opt -passes='lto-pre-link<O0>' -assign-ids %s -o %t.bc
; RUN: ld.lld -shared -mllvm -assign-ids %t.bc -o %t.so
; RUN: llvm-tags addresses %t.so --ir %t.ir < %t.id | FileCheck %s --match-full-lines

; CHECK:      {{[0-9]+}} of step: call void @work()
; CHECK-NEXT: 0x{{.*}} in once (call{{.*}})
; CHECK-NEXT: 0x{{.*}} in thrice, copy 0 (call)
; CHECK-NEXT: 0x{{.*}} in thrice, copy 1 (call)
; CHECK-NEXT: 0x{{.*}} in thrice, copy 2 (call{{.*}})
; CHECK-NOT:  {{.+}}

source_filename = "copies.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @work()

define internal void @step() {
  call void @work()
  ret void
}

define void @once() {
  call void @step()
  ret void
}

define void @thrice() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @step()
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 3
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
