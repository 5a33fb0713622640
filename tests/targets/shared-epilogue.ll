; GUARDS: aarch64-shared-epilogue
; REQUIRES: AArch64
; RUN: %llc -mtriple=aarch64-linux -homogeneous-prolog-epilog %last %s | %check %s

declare void @callee()

; CHECK-LABEL: shared:
; CHECK-NEXT: STPXpre
; CHECK-NEXT: STPXi
; CHECK-NEXT: ORRWrs
; CHECK-NEXT: BL a
; CHECK-NEXT: ORRWrs b
; CHECK-NEXT: TCRETURNdi b
; CHECK-NEXT: end
define i32 @shared(i32 %x) minsize nounwind {
  call void @callee(), !a !{}
  ret i32 %x, !b !{}
}
