; SimplifyCFG keeps an empty latch if both it and its predecessor have a loop ID.
; To the optimizer, an ID that holds only tags is none.
; RUN: opt -S -passes=simplifycfg -carry-metadata=loop %s | FileCheck %s
; RUN: opt -S -passes=simplifycfg %s | FileCheck %s --check-prefix=UNCARRIED

; UNCARRIED: outer.latch:

; The inner latch is now the outer one too, so the outer loop's tag is on its header.
; CHECK:      outer:
; CHECK:      br label %inner, !llvm.loop ![[OUTER:[0-9]+]]
; CHECK:      br i1 %again, label %inner, label %outer, !llvm.loop ![[INNER:[0-9]+]]
; CHECK-NOT:  outer.latch:
; CHECK-DAG:  ![[OUTER]] = distinct !{![[OUTER]], ![[OUTER_TAG:[0-9]+]]}
; CHECK-DAG:  ![[OUTER_TAG]] = !{!"llvm.loop.tag", !"loop", ![[OUTER_NODE:[0-9]+]]}
; CHECK-DAG:  ![[OUTER_NODE]] = !{!"outer"}
; CHECK-DAG:  ![[INNER]] = distinct !{![[INNER]], ![[INNER_TAG:[0-9]+]]}
; CHECK-DAG:  ![[INNER_TAG]] = !{!"llvm.loop.tag", !"loop", ![[INNER_NODE:[0-9]+]]}
; CHECK-DAG:  ![[INNER_NODE]] = !{!"inner"}

; RUN: %build-plugin %S/Inputs/PrintLoops.cpp -o %t.so
; RUN: opt -passes=simplifycfg -carry-metadata=loop %s \
; RUN:   | llc -mtriple=x86_64-linux -load %t.so -o %t.s | FileCheck %s --check-prefix=MACHINE
; MACHINE: nest: (outer(inner))

declare i1 @ask()

define void @nest() {
  br label %outer
outer:
  call i1 @ask()
  br label %inner
inner:
  %again = call i1 @ask()
  br i1 %again, label %inner, label %outer.latch, !llvm.loop !0
outer.latch:
  br label %outer, !llvm.loop !1
}

!0 = distinct !{!0, !{!"llvm.loop.tag", !"loop", !{!"inner"}}}
!1 = distinct !{!1, !{!"llvm.loop.tag", !"loop", !{!"outer"}}}
