; RUN: opt %s -o %t.full.bc
; RUN: ld.lld -shared --fatal-warnings %t.full.bc -o %t
; RUN: objdump -d %t | FileCheck %s
; RUN: opt -module-summary %s -o %t.thin.bc
; RUN: ld.lld -shared --fatal-warnings %t.thin.bc -o %t
; RUN: objdump -d %t | FileCheck %s

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux"

; CHECK-LABEL: <clear_negative>:
; CHECK-NOT:   {{[[:space:]]j[a-z]+ }}
; CHECK:       cmov
; CHECK:       {{[[:space:]]j[a-z]+ }}
; CHECK-NOT:   {{[[:space:]]j[a-z]+ }}
define void @clear_negative(ptr %first) {
entry:
  br label %loop
loop:
  %at = phi ptr [ %first, %entry ], [ %next, %latch ]
  %x = load i32, ptr %at
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %clear, label %latch
clear:
  store i32 0, ptr %at
  br label %latch
latch:
  %next = getelementptr i32, ptr %at, i64 1
  %more = icmp ne i32 %x, 0
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.if_convert"}}
