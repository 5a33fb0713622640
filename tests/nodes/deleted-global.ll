; A tag holds a global while that has its name, and then the name. Other metadata is left to LLVM.
; RUN: opt -mtriple=x86_64-linux -O2 -carry-metadata=t -carry-audit=strict -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: llc -filetype=obj %t.ll -o %t.o
; RUN: llvm-tags dump --json %t.o | FileCheck %s --check-prefix=OBJECT
; RUN: opt -passes=metarenamer -carry-metadata=t -S %s | FileCheck %s --check-prefix=RENAMED

; CHECK: call void %p(), !callees [[CALLEES:![0-9]+]], !t [[GONE:![0-9]+]]
; CHECK-DAG: [[CALLEES]] = distinct !{null}
; CHECK-DAG: [[GONE]] = !{[[NAME:![0-9]+]]}
; CHECK-DAG: [[NAME]] = !{!"llvm.carry.symbol", !"handler"}
; CHECK-DAG: = !{ptr @kept}
; CHECK-DAG: = !{!"llvm.carry.symbol", !"bound"}

; OBJECT: "value":[{"symbol":"handler"}]
; OBJECT: "value":[{"symbol":"kept"}]
; OBJECT: "value":[{"cycle":1},[{"symbol":"local"}]]
; OBJECT: "value":["ptr getelementptr (i8, ptr @local, i64 1)"]

; RENAMED: !{!"llvm.carry.symbol", !"kept"}

@kept = global i32 0
@local = internal global i32 0
@bound = internal global i32 0
declare void @handler()

define void @f(ptr %p) {
  call void %p(), !callees !0, !t !0
  store volatile i8 1, ptr %p, !t !{ptr @kept}
  store volatile i8 2, ptr %p, !t !1
  store volatile i8 3, ptr %p, !t !{ptr getelementptr (i8, ptr @local, i64 1)}
  br label %loop
loop:
  store volatile i8 4, ptr %p
  br label %loop, !llvm.loop !2
}

!0 = !{ptr @handler}
!1 = distinct !{!1, !{ptr @local}}
!2 = distinct !{!2, !{!"llvm.loop.tag", !"t", !{ptr @bound}}}
