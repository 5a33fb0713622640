; GUARDS: null-check-access null-check-test
; RUN: %llc %final -enable-implicit-null-checks %s | %check %s

; CHECK-LABEL: faulting_load:
; CHECK-NEXT: FAULTING_OP a b c
; CHECK-NEXT: RET64
; CHECK-NEXT: MOV32ri
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define i32 @faulting_load(ptr %p) {
  %null = icmp eq ptr %p, null, !a !{}
  br i1 %null, label %fail, label %read, !make.implicit !{}, !b !{}
fail:
  ret i32 42
read:
  %x = load i32, ptr %p, !c !{}
  ret i32 %x
}
