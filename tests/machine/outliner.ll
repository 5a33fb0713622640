; The outlined function has the tags of all its originals, and its calls have none.
; GUARDS: emit-machine-node machine-cloned machine-created machine-start outline
; RUN: %llc -enable-machine-outliner -stop-after=machine-outliner %s | %check %s

; CHECK-LABEL: first:
; CHECK-NEXT: CALL64pcrel32
; CHECK-NEXT: MOV8mi c
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define void @first(ptr %p) nounwind noredzone {
  store volatile i32 1, ptr %p, !a !{}, !checked !{}
  store volatile i32 2, ptr %p, !checked !{}
  store volatile i32 3, ptr %p
  store volatile i32 4, ptr %p
  store volatile i8 5, ptr %p, !c !{}
  ret void
}

; CHECK-LABEL: second:
; CHECK-NEXT: CALL64pcrel32
; CHECK-NEXT: MOV16mi
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define void @second(ptr %p) nounwind noredzone {
  store volatile i32 1, ptr %p, !b !{}, !checked !{}
  store volatile i32 2, ptr %p
  store volatile i32 3, ptr %p
  store volatile i32 4, ptr %p
  store volatile i16 6, ptr %p
  ret void
}

; CHECK-LABEL: OUTLINED_FUNCTION_0:
; CHECK-NEXT: MOV32mi a b checked
; CHECK-NEXT: MOV32mi
; CHECK-NEXT: MOV32mi
; CHECK-NEXT: MOV32mi
; CHECK-NEXT: RET64
; CHECK-NEXT: end
