; GUARDS: shrink-wrap-call idiom-strlen
; RUN: %opt -passes='libcalls-shrinkwrap,loop(loop-idiom)' %s | %check-ir %s

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"

declare double @sqrt(double)

; CHECK-LABEL: only_for_errno:
; CHECK-NEXT: fcmp a
; CHECK-NEXT: br a
; CHECK-NEXT: call @sqrt a
; CHECK-NEXT: br a
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @only_for_errno(double %x) {
  %unused = call double @sqrt(double %x), !a !{}
  ret void
}

; CHECK-LABEL: length:
; CHECK-NEXT: call @strlen a
; CHECK-NEXT: br
; CHECK-NEXT: phi
; CHECK-NEXT: getelementptr
; CHECK-NEXT: load a
; CHECK-NEXT: add
; CHECK-NEXT: icmp
; CHECK-NEXT: br
; CHECK-NEXT: ret
; CHECK-NEXT: end
define i64 @length(ptr %text) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %at = getelementptr inbounds i8, ptr %text, i64 %i
  %c = load i8, ptr %at, !a !{}
  %next = add i64 %i, 1
  %done = icmp eq i8 %c, 0
  br i1 %done, label %end, label %loop
end:
  ret i64 %i
}
