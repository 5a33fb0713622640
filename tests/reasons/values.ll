; Code of an untagged IR instruction has no reason, and no other code lacks one.
; GUARDS: reason-spill reason-reload reason-constant
; RUN: %llc %s %reasons %s
; This allocator spills with no copy in between.
; RUN: %llc -regalloc=basic %s %reasons %s --check-prefix=BASIC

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

; BASIC-LABEL: converted:
; BASIC: cvtsi2sd
; BASIC-NEXT: movsd spill
; BASIC: call
; BASIC-NEXT: movsd reload
define void @converted(i64 %x, ptr %p) nounwind {
  %d = sitofp i64 %x to double
  store volatile double %d, ptr %p
  call void @clobber()
  store volatile double %d, ptr %p
  ret void
}
