; GUARDS: reassociate-factor reassociate-visit
; RUN: %opt -passes=reassociate %s | %check-ir %s

; CHECK-LABEL: factored:
; CHECK-NEXT: add a b d
; CHECK-NEXT: mul a b d
; CHECK-NEXT: add c d
; CHECK-NEXT: ret
; CHECK-NEXT: end
define i32 @factored(i32 %x, i32 %y, i32 %z, i32 %w) {
  %one = mul i32 %x, %y, !a !{}
  %two = mul i32 %x, %z, !b !{}
  %sum = add i32 %one, %two, !c !{}
  %all = add i32 %sum, %w, !d !{}
  ret i32 %all
}

; CHECK-LABEL: subtracted_sum:
; CHECK-NEXT: sub b
; CHECK-NEXT: add a b
; CHECK-NEXT: mul c
; CHECK-NEXT: ret
; CHECK-NEXT: end
define i32 @subtracted_sum(i32 %x, i32 %y) {
  %sum = add i32 %x, 5, !a !{}
  %less = sub i32 9, %sum, !b !{}
  %all = mul i32 %less, %y, !c !{}
  ret i32 %all
}
