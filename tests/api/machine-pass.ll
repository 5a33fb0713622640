; GUARDS: mir-constant-operand mir-number-nodes
; RUN: %build-plugin %S/Inputs/UseTags.cpp -o %t.so
; RUN: %llc %selected %s > %t.mir
; RUN: llc -load %t.so -run-pass=use-tags %t.mir -o %t.out
; RUN: cat %t.out | %check %s

; A node that the pass made parses back.
; RUN: llc -x mir -run-pass=none < %t.out | FileCheck %s --check-prefix=NODE
; NODE: '[[NODE:![0-9]+]] = !{i64 42, null, !"made"}'
; NODE: MOV8mi {{.*}} "new" [[NODE]])

; CHECK:      f:
; CHECK-NEXT: MOV8mi a new
; CHECK-NEXT: MOV16mi f
; CHECK-NEXT: MOV32mi c
; CHECK-NEXT: MOV64mi32 d
; CHECK-NEXT: MOV64mi32 d
; CHECK-NEXT: RET
define void @f(ptr %p) {
  store volatile i8 0, ptr %p, !a !{}
  store volatile i16 0, ptr %p, !b !{}, !f !{}
  store volatile i32 0, ptr %p, !c !{}
  store volatile i64 0, ptr %p, !d !{}
  ret void
}
