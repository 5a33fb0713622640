; RUN: %llc %selected %s | %check %s

; CHECK-LABEL: select_to_cmov:
; CHECK-NEXT: SUB32rr a b
; CHECK-NEXT: CMOV32rr a b
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i32 @select_to_cmov(i32 %x, i32 %y, i32 %z) {
  %less = icmp slt i32 %x, %y, !a !{}
  %r = select i1 %less, i32 %z, i32 %y, !b !{}
  ret i32 %r
}

; CHECK-LABEL: select_of_constants:
; CHECK-NEXT: SUB32rr a
; CHECK-NEXT: SETCCr a
; CHECK-NEXT: MOVZX32rr8 b
; CHECK-NEXT: SHL32ri b
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i32 @select_of_constants(i32 %x, i32 %y) {
  %less = icmp slt i32 %x, %y, !a !{}
  %r = select i1 %less, i32 4, i32 0, !b !{}
  ret i32 %r
}

; CHECK-LABEL: select_to_minimum:
; CHECK-NEXT: MINSSrr a b
; CHECK-NEXT: RET
; CHECK-NEXT: end
define float @select_to_minimum(float %x, float %y) {
  %less = fcmp olt float %x, %y, !a !{}
  %r = select i1 %less, float %x, float %y, !b !{}
  ret float %r
}

; CHECK-LABEL: inverted_setcc:
; CHECK-NEXT: SUB32rr a b
; CHECK-NEXT: SETCCr a b
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i1 @inverted_setcc(i32 %x, i32 %y) {
  %less = icmp slt i32 %x, %y, !a !{}
  %r = xor i1 %less, true, !b !{}
  ret i1 %r
}

; CHECK-LABEL: sign_test_to_shift:
; CHECK-NEXT: SHR32ri a b
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i32 @sign_test_to_shift(i32 %x) {
  %negative = icmp slt i32 %x, 0, !a !{}
  %r = zext i1 %negative to i32, !b !{}
  ret i32 %r
}

; CHECK-LABEL: mask_to_test:
; CHECK-NEXT: TEST32ri a b
; CHECK-NEXT: SETCCr b
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i1 @mask_to_test(i32 %x) {
  %bits = and i32 %x, 65537, !a !{}
  %r = icmp eq i32 %bits, 0, !b !{}
  ret i1 %r
}

; CHECK-LABEL: joined_zero_tests:
; CHECK-NEXT: OR32rr a b c
; CHECK-NEXT: SETCCr a b c
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i1 @joined_zero_tests(i32 %x, i32 %y) {
  %first = icmp eq i32 %x, 0, !a !{}
  %second = icmp eq i32 %y, 0, !b !{}
  %r = and i1 %first, %second, !c !{}
  ret i1 %r
}

; CHECK-LABEL: setcc_to_carry:
; CHECK-NEXT: SUB32rr a
; CHECK-NEXT: ADC32ri a b
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i32 @setcc_to_carry(i32 %x, i32 %y, i32 %z) {
  %below = icmp ult i32 %x, %y, !a !{}
  %bit = zext i1 %below to i32
  %r = add i32 %z, %bit, !b !{}
  ret i32 %r
}

; CHECK-LABEL: compare_in_memory:
; CHECK-NEXT: MOV32rm a
; CHECK-NEXT: SUB32ri b c
; CHECK-NEXT: JCC_1 b c
; CHECK-NEXT: JMP_1 c
; CHECK-NEXT: MOV32mi
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @compare_in_memory(ptr %p) {
  %x = load i32, ptr %p, !a !{}
  %is = icmp eq i32 %x, 5, !b !{}
  br i1 %is, label %then, label %end, !c !{}
then:
  store i32 0, ptr %p
  br label %end
end:
  ret void
}
