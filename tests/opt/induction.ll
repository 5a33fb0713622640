; GUARDS: loop-exit-value widen-phi widen-result widen-use
; RUN: %opt -passes=indvars %s | %check-ir %s

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"

; CHECK-LABEL: widened:
; CHECK-NEXT: icmp
; CHECK-NEXT: br
; CHECK-NEXT: sext b
; CHECK-NEXT: zext e
; CHECK-NEXT: br
; CHECK-NEXT: phi a
; CHECK-NEXT: add b
; CHECK-NEXT: getelementptr
; CHECK-NEXT: trunc a
; CHECK-NEXT: store c
; CHECK-NEXT: add d
; CHECK-NEXT: icmp e
; CHECK-NEXT: br
; CHECK-NEXT: br
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @widened(ptr %p, i32 %n, i32 %offset) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %loop, label %end
loop:
  %i = phi i32 [0, %entry], [%next, %loop], !a !{}
  %index = add nsw i32 %i, %offset, !b !{}
  %wide = sext i32 %index to i64
  %at = getelementptr i32, ptr %p, i64 %wide
  store volatile i32 %i, ptr %at, !c !{}
  %next = add nsw i32 %i, 1, !d !{}
  %more = icmp slt i32 %next, %n, !e !{}
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: exit_value:
; CHECK-NEXT: br
; CHECK-NEXT: phi
; CHECK-NEXT: store
; CHECK-NEXT: add
; CHECK-NEXT: icmp
; CHECK-NEXT: br
; CHECK-NEXT: shl a
; CHECK-NEXT: add a
; CHECK-NEXT: ret
; CHECK-NEXT: end
define i64 @exit_value(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %sum = phi i64 [7, %entry], [%more, %loop]
  store volatile i8 0, ptr %p
  %more = add i64 %sum, 4, !a !{}
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret i64 %more
}
