; GUARDS: custom-inserter dag-legalize dag-legalize-types dag-vector-results
; RUN: %llc %selected %s | %check %s

; CHECK-LABEL: wide_store:
; CHECK-NEXT: MOV8mi
; CHECK-NEXT: MOV64mr a
; CHECK-NEXT: MOV64mr a
; CHECK-NEXT: MOV8mi
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @wide_store(ptr %p, ptr %q, i128 %x) {
  store volatile i8 1, ptr %q
  store volatile i128 %x, ptr %p, !a !{}
  store volatile i8 2, ptr %q
  ret void
}

; CHECK-LABEL: wide_arithmetic:
; CHECK-NEXT: ADD64rm a b
; CHECK-NEXT: ADC64rm a b
; CHECK-NEXT: MOV64mr c
; CHECK-NEXT: MOV64mr c
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @wide_arithmetic(ptr %p, ptr %q, i128 %y) {
  %x = load i128, ptr %p, !a !{}
  %sum = add i128 %x, %y, !b !{}
  store i128 %sum, ptr %q, !c !{}
  ret void
}

; CHECK-LABEL: odd_width:
; CHECK-NEXT: MOVZX32rm16 a
; CHECK-NEXT: MOV8rm a b
; CHECK-NEXT: MOV8mr b
; CHECK-NEXT: COPY b
; CHECK-NEXT: MOV16mr b
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @odd_width(ptr %p, ptr %q) {
  %x = load i24, ptr %p, !a !{}
  store i24 %x, ptr %q, !b !{}
  ret void
}

; CHECK-LABEL: split_vector:
; CHECK-NEXT: PADDDrr a
; CHECK-NEXT: PXORrr
; CHECK-NEXT: PADDDrr a
; CHECK-NEXT: PXORrr
; CHECK-NEXT: RET
; CHECK-NEXT: end
define <8 x i32> @split_vector(<8 x i32> %x, <8 x i32> %y) {
  %sum = add <8 x i32> %x, %y, !a !{}
  %r = xor <8 x i32> %sum, %x
  ret <8 x i32> %r
}

; CHECK-LABEL: unrolled_vector:
; CHECK-NEXT: MOVPQIto64rr a
; CHECK-NEXT: MOV32r0 a
; CHECK-NEXT: SUBREG_TO_REG a
; CHECK-NEXT: MOVPQIto64rr a
; CHECK-NEXT: COPY a
; CHECK-NEXT: COPY a
; CHECK-NEXT: DIV64r a
; CHECK-NEXT: COPY a
; CHECK-NEXT: MOV64toPQIrr a
; CHECK-NEXT: PSHUFDri a
; CHECK-NEXT: MOVPQIto64rr a
; CHECK-NEXT: PSHUFDri a
; CHECK-NEXT: MOVPQIto64rr a
; CHECK-NEXT: COPY a
; CHECK-NEXT: COPY a
; CHECK-NEXT: DIV64r a
; CHECK-NEXT: COPY a
; CHECK-NEXT: MOV64toPQIrr a
; CHECK-NEXT: PUNPCKLQDQrr a
; CHECK-NEXT: PADDQrr
; CHECK-NEXT: RET
; CHECK-NEXT: end
define <2 x i64> @unrolled_vector(<2 x i64> %x, <2 x i64> %y) {
  %q = udiv <2 x i64> %x, %y, !a !{}
  %r = add <2 x i64> %q, %x
  ret <2 x i64> %r
}

; CHECK-LABEL: library_call:
; CHECK-NEXT: ADJCALLSTACKDOWN64 a
; CHECK-NEXT: COPY a
; CHECK-NEXT: COPY a
; CHECK-NEXT: CALL64pcrel32 a
; CHECK-NEXT: ADJCALLSTACKUP64 a
; CHECK-NEXT: COPY a
; CHECK-NEXT: ADDSDrr
; CHECK-NEXT: RET
; CHECK-NEXT: end
define double @library_call(double %x, double %y) {
  %m = frem double %x, %y, !a !{}
  %r = fadd double %m, %m
  ret double %r
}

; CHECK-LABEL: library_tail_call:
; CHECK-NEXT: COPY a
; CHECK-NEXT: COPY a
; CHECK-NEXT: TCRETURNdi64 a b
; CHECK-NEXT: end
define double @library_tail_call(double %x, double %y) {
  %r = frem double %x, %y, !a !{}
  ret double %r, !b !{}
}

; CHECK-LABEL: custom_inserter:
; CHECK-NEXT: TEST32rr a b
; CHECK-NEXT: JCC_1 a b
; CHECK-NEXT: PHI a b
; CHECK-NEXT: ADDSDrr
; CHECK-NEXT: RET
; CHECK-NEXT: end
define double @custom_inserter(i32 %x, double %y, double %z) {
  %is = icmp eq i32 %x, 0, !a !{}
  %chosen = select i1 %is, double %y, double %z, !b !{}
  %r = fadd double %chosen, %y
  ret double %r
}
