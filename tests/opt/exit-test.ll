; GUARDS: indvars-exit-test
; RUN: %opt -passes=indvars %s | %check-ir %s

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"

; CHECK-LABEL: old_test_has_another_user:
; CHECK-NEXT: br
; CHECK-NEXT: phi
; CHECK-NEXT: add
; CHECK-NEXT: icmp a
; CHECK-NEXT: store
; CHECK-NEXT: icmp a
; CHECK-NEXT: br
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @old_test_has_another_user(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, 100, !a !{}
  store volatile i1 %more, ptr %p
  br i1 %more, label %loop, label %end
end:
  ret void
}
