; The tracker numbers passes in a few bits. When they wrap, old code stays old.
; RUN: %build-plugin %S/Inputs/ManyRewrites.cpp -o %t.so
; RUN: %llc %selected %s > %t.mir
; RUN: llc -load %t.so -run-pass=many-rewrites %t.mir -o - | %check %s

; CHECK:      f:
; CHECK-NEXT: MOV8mi
; CHECK-NEXT: MOV8mi a
; CHECK-NEXT: MOV16mi b
; CHECK-NEXT: MOV32mi c
; CHECK-NEXT: RET
define void @f(ptr %p) {
  store volatile i8 0, ptr %p, !a !{}
  store volatile i16 0, ptr %p, !b !{}
  store volatile i32 0, ptr %p, !c !{}
  ret void
}
