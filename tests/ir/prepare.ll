; CodeGenPrepare and loop strength reduction.
; GUARDS: ir-replace-operand lsr-compare lsr-compare-operands lsr-phi prepare-instruction
; GUARDS: prepare-promote-other
; RUN: %llc %selected %s | %check %s

declare i32 @first()
declare i32 @second()

; CHECK-LABEL: sunk_address_and_compare:
; CHECK-NEXT: TEST8ri
; CHECK-NEXT: JCC_1
; CHECK-NEXT: JMP_1
; CHECK-NEXT: SUB32ri b d
; CHECK-NEXT: MOV32mi a c
; CHECK-NEXT: JCC_1 b d
; CHECK-NEXT: JMP_1 d
; CHECK-NEXT: MOV8mi
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @sunk_address_and_compare(ptr %p, i64 %i, i1 %c, i32 %x) {
  %at = getelementptr i32, ptr %p, i64 %i, !a !{}
  %is = icmp eq i32 %x, 3, !b !{}
  br i1 %c, label %next, label %end
next:
  store i32 1, ptr %at, !c !{}
  br i1 %is, label %last, label %end, !d !{}
last:
  store i8 2, ptr %p
  br label %end
end:
  ret void
}

; CHECK-LABEL: duplicated_return:
; CHECK-NEXT: TEST8ri
; CHECK-NEXT: JCC_1
; CHECK-NEXT: JMP_1
; CHECK-NEXT: TCRETURNdi64 a b
; CHECK-NEXT: TCRETURNdi64 b
; CHECK-NEXT: end
define i32 @duplicated_return(i1 %c) {
  br i1 %c, label %left, label %right
left:
  %x = tail call i32 @first(), !a !{}
  br label %end
right:
  %y = tail call i32 @second()
  br label %end
end:
  %r = phi i32 [ %x, %left ], [ %y, %right ]
  ret i32 %r, !b !{}
}

; CHECK-LABEL: select_to_branch:
; CHECK-NEXT: TEST32rr a c
; CHECK-NEXT: JCC_1 a c
; CHECK-NEXT: JMP_1 c
; CHECK-NEXT: VDIVSSrr b
; CHECK-NEXT: PHI c
; CHECK-NEXT: RET
; CHECK-NEXT: end
define float @select_to_branch(i32 %x, float %y, float %z) "target-cpu"="skylake" {
  %is = icmp eq i32 %x, 0, !a !{}
  %slow = fdiv float %y, %z, !b !{}
  %r = select i1 %is, float %slow, float %z, !c !{}
  ret float %r
}

; CHECK-LABEL: overflow_check:
; CHECK-NEXT: ADD64rr a b
; CHECK-NEXT: SETCCr a b
; CHECK-NEXT: MOV64mr
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i1 @overflow_check(i64 %x, i64 %y, ptr %p) {
  %sum = add i64 %x, %y, !a !{}
  %wrapped = icmp ult i64 %sum, %x, !b !{}
  store i64 %sum, ptr %p
  ret i1 %wrapped
}

; CHECK-LABEL: strength_reduction:
; CHECK-NEXT: PHI a
; CHECK-NEXT: PHI c
; CHECK-NEXT: MOV64mi32 b
; CHECK-NEXT: ADD64ri32 a c
; CHECK-NEXT: DEC64r c
; CHECK-NEXT: JCC_1 d e
; CHECK-NEXT: JMP_1 e
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @strength_reduction(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr [3 x i64], ptr %p, i64 %i, !a !{}
  store i64 0, ptr %at, !b !{}
  %next = add i64 %i, 1, !c !{}
  %done = icmp eq i64 %next, %n, !d !{}
  br i1 %done, label %end, label %loop, !e !{}
end:
  ret void
}

; CHECK-LABEL: induction_used_after_its_loop:
; CHECK-NEXT: MOV64ri32
; CHECK-NEXT: PHI a
; CHECK-NEXT: ADD64ri32 a b
; CHECK-NEXT: CMP8mi
; CHECK-NEXT: JCC_1
; CHECK-NEXT: JMP_1
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i64 @induction_used_after_its_loop(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %scaled = mul i64 %i, 24, !a !{}
  %x = load volatile i8, ptr %p
  %next = add i64 %i, 1, !b !{}
  %done = icmp eq i8 %x, 0
  br i1 %done, label %end, label %loop
end:
  %r = phi i64 [ %scaled, %loop ]
  ret i64 %r
}

; CHECK-LABEL: promoted_extension:
; CHECK-NEXT: MOVZX32rm8 a b d
; CHECK-NEXT: SUBREG_TO_REG a b d
; CHECK-NEXT: ADD64ri32 c
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i64 @promoted_extension(ptr %p) {
  %x = load i8, ptr %p, !a !{}
  %wide = zext i8 %x to i32, !b !{}
  %sum = add nsw i32 %wide, 7, !c !{}
  %r = sext i32 %sum to i64, !d !{}
  ret i64 %r
}
