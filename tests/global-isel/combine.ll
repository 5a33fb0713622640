; The combiner changes the outer address in place.
; GUARDS: gisel-combine
; RUN: %llc -global-isel -global-isel-abort=1 -stop-before=legalizer %s | %check %s

; CHECK-LABEL: two_offsets:
; CHECK-NEXT: G_CONSTANT
; CHECK-NEXT: G_PTR_ADD a b
; CHECK-NEXT: RET
; CHECK-NEXT: end
define ptr @two_offsets(ptr %p) {
  %inner = getelementptr i8, ptr %p, i64 8, !a !{}
  %outer = getelementptr i8, ptr %inner, i64 16, !b !{}
  ret ptr %outer
}
