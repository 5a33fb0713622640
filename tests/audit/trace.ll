; RUN: opt -passes=instcombine -carry-metadata=a -carry-trace=wanted %s -o %t.bc 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=carry-
; RUN: llc -mtriple=x86_64 -carry-metadata=a -carry-trace='= shl' -carry-trace='in f' %s -o %t.s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=MACHINE --implicit-check-not=other

; CHECK:      carry-trace: a !{!"wanted"} of '%shifted = shl i32 %x, 2' in f
; CHECK-NEXT:  after code outside any pass, in f:
; CHECK-NEXT:   + %shifted = shl i32 %x, 2
; CHECK-NEXT: carry-trace: a !{!"wanted"}
; CHECK-NEXT:  after InstCombinePass, in f:
; CHECK-NEXT:   - %shifted = shl i32 %x, 2
; CHECK-NEXT:   + %product = mul i32 %x, 28

; MACHINE:      after X86 DAG->DAG Instruction Selection, in f:
; MACHINE-NEXT:   - %shifted = shl i32 %x, 2
; MACHINE-NEXT:   + %{{.*}} =
define i32 @f(i32 %x) {
  %shifted = shl i32 %x, 2, !a !{!"wanted"}
  %product = mul i32 %shifted, 7, !a !{!"other"}
  ret i32 %product
}
