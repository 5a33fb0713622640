; RUN: %llc %selected %s | %check %s

; CHECK-LABEL: multiply_by_constant:
; CHECK-NEXT: IMPLICIT_DEF a
; CHECK-NEXT: INSERT_SUBREG a
; CHECK-NEXT: LEA64_32r a
; CHECK-NEXT: IMPLICIT_DEF a
; CHECK-NEXT: INSERT_SUBREG a
; CHECK-NEXT: LEA64_32r a
; CHECK-NEXT: XOR32rr
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i32 @multiply_by_constant(i32 %x, i32 %y) {
  %m = mul i32 %x, 45, !a !{}
  %r = xor i32 %m, %y
  ret i32 %r
}

; CHECK-LABEL: multiply_to_shift:
; CHECK-NEXT: SHL32ri a
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i32 @multiply_to_shift(i32 %x) {
  %r = mul i32 %x, 64, !a !{}
  ret i32 %r
}

; CHECK-LABEL: divide_by_constant:
; CHECK-NEXT: MOVSX64rr32 a
; CHECK-NEXT: IMUL64rri32 a
; CHECK-NEXT: SHR64ri a
; CHECK-NEXT: COPY a
; CHECK-NEXT: ADD32rr a
; CHECK-NEXT: SHR32ri a
; CHECK-NEXT: SAR32ri a
; CHECK-NEXT: ADD32rr a
; CHECK-NEXT: XOR32rr
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i32 @divide_by_constant(i32 %x, i32 %y) {
  %q = sdiv i32 %x, 7, !a !{}
  %r = xor i32 %q, %y
  ret i32 %r
}

; CHECK-LABEL: remainder_by_constant:
; CHECK-NEXT: MOV64ri
; CHECK-NEXT: COPY a
; CHECK-NEXT: MUL64r a
; CHECK-NEXT: COPY a
; CHECK-NEXT: SHR64ri a
; CHECK-NEXT: AND64ri32 a
; CHECK-NEXT: LEA64r a
; CHECK-NEXT: SUB64rr a
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i64 @remainder_by_constant(i64 %x) {
  %r = urem i64 %x, 10, !a !{}
  ret i64 %r
}

; CHECK-LABEL: divide_and_remainder:
; CHECK-NEXT: MOV32r0 a b
; CHECK-NEXT: COPY a b
; CHECK-NEXT: COPY a b
; CHECK-NEXT: DIV32r a b
; CHECK-NEXT: COPY a b
; CHECK-NEXT: COPY a b
; CHECK-NEXT: XOR32rr
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i32 @divide_and_remainder(i32 %x, i32 %y) {
  %q = udiv i32 %x, %y, !a !{}
  %m = urem i32 %x, %y, !b !{}
  %r = xor i32 %q, %m
  ret i32 %r
}

; CHECK-LABEL: lea:
; CHECK-NEXT: LEA64r a b c
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i64 @lea(i64 %x, i64 %y) {
  %scaled = shl i64 %y, 2, !a !{}
  %sum = add i64 %x, %scaled, !b !{}
  %r = add i64 %sum, 12, !c !{}
  ret i64 %r
}

; CHECK-LABEL: fma:
; CHECK-NEXT: VFMADD213SSr a b
; CHECK-NEXT: VDIVSSrr
; CHECK-NEXT: RET
; CHECK-NEXT: end
define float @fma(float %x, float %y, float %z) "target-features"="+fma" {
  %product = fmul contract float %x, %y, !a !{}
  %sum = fadd contract float %product, %z, !b !{}
  %r = fdiv float %sum, %x
  ret float %r
}

; CHECK-LABEL: rotate:
; CHECK-NEXT: ROL32ri a b c
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i32 @rotate(i32 %x) {
  %left = shl i32 %x, 5, !a !{}
  %right = lshr i32 %x, 27, !b !{}
  %r = or i32 %left, %right, !c !{}
  ret i32 %r
}

; CHECK-LABEL: and_not:
; CHECK-NEXT: ANDN32rr a b
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i32 @and_not(i32 %x, i32 %y) "target-features"="+bmi" {
  %not = xor i32 %x, -1, !a !{}
  %r = and i32 %not, %y, !b !{}
  ret i32 %r
}

; CHECK-LABEL: joined_constants:
; CHECK-NEXT: XOR32ri a b
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i32 @joined_constants(i32 %x) {
  %first = xor i32 %x, 3, !a !{}
  %r = xor i32 %first, 1024, !b !{}
  ret i32 %r
}

; CHECK-LABEL: shifts_to_extension:
; CHECK-NEXT: COPY a b
; CHECK-NEXT: MOVSX32rr8 a b
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i32 @shifts_to_extension(i32 %x) {
  %left = shl i32 %x, 24, !a !{}
  %r = ashr i32 %left, 24, !b !{}
  ret i32 %r
}

; CHECK-LABEL: identity_is_deleted:
; CHECK-NEXT: IMUL32rr a
; CHECK-NEXT: XOR32rr
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i32 @identity_is_deleted(i32 %x, i32 %y) {
  %m = mul i32 %x, %y, !a !{}
  %same = add i32 %m, 0, !b !{}
  %r = xor i32 %same, %x
  ret i32 %r
}
