; Stock LLVM's parser drops the flags of a phi that has any attachment.
; GUARDS: phi-flags-hold phi-flags-restore
; RUN: opt -S -carry-metadata=a %s | FileCheck %s --check-prefixes=CHECK,CARRIED
; RUN: opt -S %s | FileCheck %s --check-prefixes=CHECK,STOCK

; CARRIED: %tagged = phi fast float
; STOCK:   %tagged = phi float
; CHECK:   %other = phi float
define float @f(float %x) {
entry:
  br label %next
next:
  %tagged = phi fast float [%x, %entry], !a !{}
  %other = phi fast float [%x, %entry], !a !{}, !uncarried !{}
  ret float %tagged
}
