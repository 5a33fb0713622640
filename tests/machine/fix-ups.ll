; GUARDS: kcfi-check machine-deleting machine-removing x86-add-to-lea x86-mask-move
; RUN: %llc %final %s | %check %s

; CHECK-LABEL: widened_byte_load:
; CHECK-NEXT: MOVZX32rm8 a
; CHECK-NEXT: MOV8mr
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define void @widened_byte_load(ptr %p, ptr %q) nounwind {
  %x = load i8, ptr %p, !a !{}
  store i8 %x, ptr %q
  ret void
}

; CHECK-LABEL: zero_extended_setcc:
; CHECK-NEXT: XOR32rr b
; CHECK-NEXT: CMP32rr a
; CHECK-NEXT: SETCCr a
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define i32 @zero_extended_setcc(i32 %x, i32 %y) nounwind {
  %less = icmp slt i32 %x, %y, !a !{}
  %r = zext i1 %less to i32, !b !{}
  ret i32 %r
}

; CHECK-LABEL: slow_lea:
; CHECK-NEXT: LEA64r a b
; CHECK-NEXT: ADD64ri32 a b
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define i64 @slow_lea(i64 %x, i64 %y) nounwind "target-features"="+slow-3ops-lea" {
  %sum = add i64 %x, %y, !a !{}
  %r = add i64 %sum, 12, !b !{}
  ret i64 %r
}

; CHECK-LABEL: bundle:
; CHECK-NEXT: PUSH64r
; CHECK-NEXT: KCFI_CHECK a
; CHECK-NEXT: CALL64r a
; CHECK-NEXT: POP64r
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define void @bundle(ptr %callee) nounwind {
  call void %callee() [ "kcfi"(i32 1) ], !a !{}
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 4, !"kcfi", i32 1}

; CHECK-LABEL: three_operand_add:
; CHECK-NEXT: LEA64r a
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define i64 @three_operand_add(i64 %x, i64 %y) nounwind "target-features"="+ndd" {
  %sum = add i64 %x, %y, !a !{}
  ret i64 %sum
}

; CHECK-LABEL: sign_mask:
; CHECK-NEXT: VMOVMSKPSrr a b
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define i8 @sign_mask(<4 x i32> %x) nounwind "target-features"="+avx512dq,+avx512vl" {
  %negative = icmp slt <4 x i32> %x, zeroinitializer, !a !{}
  %padded = shufflevector <4 x i1> %negative, <4 x i1> zeroinitializer,
                          <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %mask = bitcast <8 x i1> %padded to i8, !b !{}
  ret i8 %mask
}
