; GUARDS: tail-recursion tail-recursion-jump
; RUN: %opt -passes=tailcallelim %s | %check-ir %s

@other = global i64 0
declare void @use(ptr captures(none))

; CHECK-LABEL: count_down:
; CHECK-NEXT: br
; CHECK-NEXT: phi
; CHECK-NEXT: phi
; CHECK-NEXT: icmp
; CHECK-NEXT: br
; CHECK-NEXT: ret
; CHECK-NEXT: sub
; CHECK-NEXT: br a b
; CHECK-NEXT: end
define i32 @count_down(i32 %n, i32 %r) {
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %base, label %again
base:
  ret i32 %r
again:
  %less = sub i32 %n, 1
  %v = call i32 @count_down(i32 %less, i32 %n), !a !{}
  ret i32 %v, !b !{}
}

; CHECK-LABEL: by_value:
; CHECK-NEXT: alloca a
; CHECK-NEXT: br
; CHECK-NEXT: call @use
; CHECK-NEXT: call @llvm.memcpy.p0.p0.i64 a
; CHECK-NEXT: call @llvm.memcpy.p0.p0.i64 a
; CHECK-NEXT: br a
; CHECK-NEXT: end
define void @by_value(ptr byval(i64) %p) {
  call void @use(ptr %p)
  tail call void @by_value(ptr byval(i64) @other), !a !{}
  ret void
}
