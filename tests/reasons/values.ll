; Code of an untagged IR instruction has no reason, and no other code lacks one.
; GUARDS: reason-spill reason-reload reason-constant reason-export
; RUN: %llc %s %reasons %s

@table = external dso_local global i64
declare void @clobber()

; CHECK-LABEL: spilled:
; CHECK-NEXT: push prologue
; CHECK-NEXT: mulsd a
; CHECK-NEXT: movsd spill
; CHECK-NEXT: call
; CHECK-NEXT: movsd reload
; CHECK-NEXT: pop epilogue
; CHECK-NEXT: ret
define double @spilled(double %x, double %y) nounwind {
  %m = fmul double %x, %y, !a !{}
  call void @clobber()
  ret double %m
}

; CHECK-LABEL: constant:
; CHECK-NEXT: movabs constant
; CHECK-NEXT: imul
; CHECK-NEXT: ret
define i64 @constant(i64 %x) nounwind {
  %r = mul i64 %x, 81985529216486895
  ret i64 %r
}

; CHECK-LABEL: expression:
; CHECK-NEXT: mov constant
; CHECK-NEXT: xor constant
; CHECK-NEXT: imul
; CHECK-NEXT: mov
; CHECK-NEXT: ret
define void @expression(ptr %p, i64 %x) nounwind {
  %r = mul i64 %x, xor (i64 ptrtoint (ptr @table to i64), i64 5)
  store i64 %r, ptr %p
  ret void
}

define void @exported(ptr %p, i1 %c) nounwind {
  %w = load volatile i8, ptr %p
  %narrow = trunc i8 %w to i3
  br i1 %c, label %more, label %end
more:
  %less = icmp slt i3 %narrow, 2
  store volatile i1 %less, ptr %p
  br label %end
end:
  ret void
}
