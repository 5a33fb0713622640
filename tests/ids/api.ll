; A pass finds the holders of an ID, inside sets too.
; RUN: %build-plugin %S/Inputs/Find.cpp -o %t.so
; RUN: opt -passes=assign-ids,number-copies %s | llc -mtriple=x86_64 -load %t.so -filetype=null | FileCheck %s --match-full-lines
; CHECK:      1: store#0 load#1 code(1) code(2)
; CHECK-NEXT: 2: load code(2)
; CHECK-NEXT: 3:
; CHECK-NEXT: 18446744073709551615:

define i32 @f(ptr %p) {
  store volatile i32 0, ptr %p, !ir.id !1
  %x = load volatile i32, ptr %p, !ir.id !3
  ret i32 %x, !ir.id !5
}

!1 = !{i64 1}
!2 = !{i64 2}
!3 = !{!"llvm.carry.set", !1, !4}
!4 = !{!"llvm.carry.set", !2, !1}
!5 = !{!"not an ID"}
