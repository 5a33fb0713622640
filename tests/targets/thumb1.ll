; GUARDS: arm-move-return
; REQUIRES: ARM
; RUN: %llc -mtriple=thumbv4t-none-eabi %last %s | %check %s

declare void @callee()

; CHECK-LABEL: move_return:
; CHECK-NEXT: tPUSH
; CHECK-NEXT: tBL a
; CHECK-NEXT: tPOP
; CHECK-NEXT: tPOP
; CHECK-NEXT: tBX b
; CHECK-NEXT: end
define void @move_return() nounwind {
  call void @callee(), !a !{}
  ret void, !b !{}
}
