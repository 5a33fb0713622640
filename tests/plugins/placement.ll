; GUARDS: emit-begin-function plugin-after plugin-before plugin-last plugin-places
; RUN: %build-plugin %S/Inputs/Watch.cpp -o %t.so
; RUN: llc -load %t.so -filetype=obj %s -o %t.o 2>&1 | FileCheck %s
; RUN: llc -load %t.so -O0 -filetype=obj %s -o %t.O0.o 2>&1 | FileCheck %s
; RUN: llvm-as %s -o %t.bc
; RUN: ld.lld -shared -mllvm -load=%t.so %t.bc -o %t.full 2>&1 | FileCheck %s
; RUN: opt -thinlto-bc %s -o %t.thin.bc
; RUN: ld.lld -shared -mllvm -load=%t.so %t.thin.bc -o %t.thin 2>&1 | FileCheck %s
; CHECK:      before: no frame, 1 call, 1 store, 0 of no kind
; CHECK-NEXT: after: frame, 1 call, 1 store, 0 of no kind
; CHECK-NEXT: last: frame, 1 call, 1 store, 0 of no kind
; CHECK-NEXT: emitting f

; What a hook emits is in the code, and in no record.
; RUN: llvm-tags disasm %t.o | FileCheck %s --check-prefix=HOOK
; RUN: llvm-tags disasm %t.full | FileCheck %s --check-prefix=HOOK
; HOOK:      movl {{.*}} # a [1]
; HOOK-NEXT: nop{{$}}
; HOOK-NEXT: call{{.*}} # a [2]
; HOOK-NEXT: nop{{$}}

; RUN: not llc -load %t.so -watch-beside=prolog %s -o %t.s 2>&1 | FileCheck %s --check-prefix=NAME
; NAME: beside the pass 'prolog', which is not in this pipeline

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @callee()

define void @f(ptr %p) {
  store i32 1, ptr %p, !a !{i32 1}
  notail call void @callee(), !a !{i32 2}
  ret void
}

!llvm.carry = !{!0}
!0 = !{!"a"}
