; GUARDS: reassociate-factor-source reassociate-unused
; RUN: %opt -passes=reassociate %s | %check-ir %s

; CHECK-LABEL: constants_meet:
; CHECK-NEXT: add b
; CHECK-NEXT: add a c
; CHECK-NEXT: ret
; CHECK-NEXT: end
define i32 @constants_meet(i32 %x, i32 %y) {
  %first = add i32 %x, 3, !a !{}
  %second = add i32 %first, %y, !b !{}
  %third = add i32 %second, 4, !c !{}
  ret i32 %third
}

; CHECK-LABEL: factored:
; CHECK-NEXT: add a b c
; CHECK-NEXT: mul a b c
; CHECK-NEXT: ret
; CHECK-NEXT: end
define i32 @factored(i32 %x, i32 %y, i32 %z) {
  %first = mul i32 %x, %y, !a !{}
  %second = mul i32 %x, %z, !b !{}
  %sum = add i32 %first, %second, !c !{}
  ret i32 %sum
}
