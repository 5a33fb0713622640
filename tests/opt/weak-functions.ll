; Two weak functions become thunks to one body, which has the tags of both.
; GUARDS: merge-weak-functions
; RUN: %opt -passes=mergefunc %s | %check-ir %s

; CHECK-LABEL: 0:
; CHECK-NEXT: mul a b
; CHECK-NEXT: add
; CHECK-NEXT: ret
; CHECK-NEXT: end
define weak i32 @one(i32 %x) {
  %square = mul i32 %x, %x, !a !{}
  %sum = add i32 %square, %x
  ret i32 %sum
}

define weak i32 @two(i32 %x) {
  %square = mul i32 %x, %x, !b !{}
  %sum = add i32 %square, %x
  ret i32 %sum
}
