; A branch in code that undefined behaviour makes unreachable is removed, and not lost.
; RUN: %opt -O2 %s 2>&1 | FileCheck %s --implicit-check-not='lost tag'
; CHECK: unreachable

define void @spin(i1 %which) {
  call void null()
  br label %choose
choose:
  br i1 %which, label %left, label %right, !a !{}
orphan:
  br label %choose
left:
  br label %left
right:
  br label %right
}
