; GUARDS: idiom-memset
; RUN: %opt -passes='loop(loop-idiom)' %s | %check-ir %s

; CHECK-LABEL: cleared:
; CHECK-NEXT: shl a
; CHECK-NEXT: call @llvm.memset.p0.i64 a
; CHECK-NEXT: br
; CHECK-NEXT: phi
; CHECK-NEXT: getelementptr
; CHECK-NEXT: add
; CHECK-NEXT: icmp
; CHECK-NEXT: br
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @cleared(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %at = getelementptr inbounds i32, ptr %p, i64 %i
  store i32 0, ptr %at, !a !{}
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret void
}
