; GUARDS: x86-x87-stack
; RUN: %llc -mtriple=i386 %final %s | %check %s

; CHECK-LABEL: stackified:
; CHECK-NEXT: MOV32rm
; CHECK-NEXT: MOV32rm
; CHECK-NEXT: LD_F80m a
; CHECK-NEXT: LD_F80m
; CHECK-NEXT: SUB_FPrST0 b
; CHECK-NEXT: ST_FP80m c
; CHECK-NEXT: RET32
; CHECK-NEXT: end
define void @stackified(ptr %p, ptr %q) nounwind {
  %x = load x86_fp80, ptr %p, !a !{}
  %y = load x86_fp80, ptr %q
  %r = fsub x86_fp80 %x, %y, !b !{}
  store x86_fp80 %r, ptr %p, !c !{}
  ret void
}

; CHECK-LABEL: rounding_mode:
; CHECK-NEXT: SUB32ri
; CHECK-NEXT: LD_F80m
; CHECK-NEXT: FNSTCW16m a
; CHECK-NEXT: MOVZX32rm16 a
; CHECK-NEXT: OR32ri a
; CHECK-NEXT: MOV16mr a
; CHECK-NEXT: FLDCW16m a
; CHECK-NEXT: IST_FP32m a
; CHECK-NEXT: FLDCW16m a
; CHECK-NEXT: MOV32rm a
; CHECK-NEXT: ADD32ri
; CHECK-NEXT: RET32
; CHECK-NEXT: end
define i32 @rounding_mode(x86_fp80 %x) nounwind {
  %r = fptosi x86_fp80 %x to i32, !a !{}
  ret i32 %r
}

; CHECK-LABEL: wide_add:
; CHECK-NEXT: MOV32rm
; CHECK-NEXT: MOV32rm
; CHECK-NEXT: MOV32rm
; CHECK-NEXT: ADD32mr a b c
; CHECK-NEXT: ADC32mr a b c
; CHECK-NEXT: RET32
; CHECK-NEXT: end
define void @wide_add(ptr %p, i64 %y) nounwind {
  %x = load i64, ptr %p, !a !{}
  %r = add i64 %x, %y, !b !{}
  store i64 %r, ptr %p, !c !{}
  ret void
}
