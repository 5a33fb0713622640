; A trap that loops is tested at each branch that leads to it.
; REQUIRES: line-23
; GUARDS-23: loop-trap
; RUN: %opt -passes=pre-isel-intrinsic-lowering %s | %check-ir %s

; CHECK-LABEL: check:
; CHECK-NEXT: call @llvm.cond.loop b
; CHECK-NEXT: br a
; CHECK-NEXT: call @llvm.cond.loop b
; CHECK-NEXT: unreachable
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @check(i1 %is_bad) {
  br i1 %is_bad, label %trap, label %end, !a !{}
trap:
  call void @llvm.looptrap(), !b !{}
  unreachable
end:
  ret void
}
