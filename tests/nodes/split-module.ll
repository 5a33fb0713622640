; ThinLTO's writer copies a module with virtual tables, and renames its locals.
; GUARDS: split-names split-repair-names
; RUN: opt -passes='%if line-23 %{assign-guid,%}embed-bitcode<thinlto>' -S %s | FileCheck %s
; RUN: grep -v ^.llvm.module.flags %s | opt -thinlto-bc -thinlto-split-lto-unit -o %t.o
; RUN: ld.lld -shared %t.o -o %t.so
; RUN: llvm-tags dump --json %t.so | FileCheck %s --check-prefix=LINKED

; CHECK: @llvm.embedded.object =
; CHECK: = !{ptr @g}
; LINKED: "value":[{"symbol":"g"}]
; LINKED: "value":[{"symbol":"table"}]

target triple = "x86_64-unknown-linux-gnu"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
!llvm.carry = !{!99}
!99 = !{!"t"}

@g = global i32 2
@table = internal constant [1 x ptr] [ptr @method], !type !{i64 0, !"A"}

define i32 @method(ptr %this, i32 %x) memory(none) {
  %r = mul i32 %x, %x, !t !{ptr @g}
  ret i32 %r
}

define void @construct(ptr %this) {
  store ptr @table, ptr %this, !t !{ptr @table}
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"EnableSplitLTOUnit", i32 1}
