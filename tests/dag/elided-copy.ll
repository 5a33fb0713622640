; An argument's stack slot serves as its variable, so the store needs no code, and is not lost.
; GUARDS: elided-argument-copy
; RUN: %llc %selected %s | %check %s

declare void @keep(ptr)

; CHECK-LABEL: in_place:
; CHECK-NEXT: ADJCALLSTACKDOWN64
; CHECK-NEXT: LEA64r
; CHECK-NEXT: CALL64pcrel32
; CHECK-NEXT: ADJCALLSTACKUP64
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @in_place(i32 %r1, i32 %r2, i32 %r3, i32 %r4, i32 %r5, i32 %r6, i64 %on.stack) {
  %slot = alloca i64
  store i64 %on.stack, ptr %slot, !a !{}
  call void @keep(ptr %slot)
  ret void
}
