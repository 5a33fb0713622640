; The machine passes before register allocation.
; GUARDS: machine-cse machine-inserting peephole-compare x86-cmov-to-branch x86-split-load
; GUARDS: x86-split-store
; RUN: %llc %final %s | %check %s

; CHECK-LABEL: common_subexpression:
; CHECK-NEXT: IMUL32rr a b
; CHECK-NEXT: MOV32mr
; CHECK-NEXT: TEST8ri
; CHECK-NEXT: JCC_1
; CHECK-NEXT: MOV32rr
; CHECK-NEXT: RET64
; CHECK-NEXT: MOV32rr
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define i32 @common_subexpression(i32 %x, i32 %y, i1 %c, ptr %p) {
  %one = mul i32 %x, %y, !a !{}
  store i32 %one, ptr %p
  br i1 %c, label %then, label %end
then:
  %two = mul i32 %x, %y, !b !{}
  ret i32 %two
end:
  ret i32 %x
}

; CHECK-LABEL: hoisted:
; CHECK-NEXT: MOV32rr
; CHECK-NEXT: IMUL32rr a
; CHECK-NEXT: MOV32mr
; CHECK-NEXT: XOR32rr b
; CHECK-NEXT: MOV32mr c
; CHECK-NEXT: JMP_1
; CHECK-NEXT: end
define void @hoisted(ptr %p, i32 %x, i32 %y) {
entry:
  %before = mul i32 %x, %y, !a !{}
  store volatile i32 %before, ptr %p
  br label %loop
loop:
  %fixed = xor i32 %x, %y, !b !{}
  store volatile i32 %fixed, ptr %p, !c !{}
  br label %loop
}

; CHECK-LABEL: sunk:
; CHECK-NEXT: TEST8ri
; CHECK-NEXT: JCC_1
; CHECK-NEXT: IMUL32rr a
; CHECK-NEXT: XOR32ri
; CHECK-NEXT: MOV32rr
; CHECK-NEXT: RET64
; CHECK-NEXT: XOR32rr
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define i32 @sunk(i32 %x, i32 %y, i1 %c) {
  %m = mul i32 %x, %y, !a !{}
  br i1 %c, label %then, label %end
then:
  %r = xor i32 %m, 5
  ret i32 %r
end:
  ret i32 0
}

; CHECK-LABEL: reassociated:
; CHECK-NEXT: DIVSSrr
; CHECK-NEXT: ADDSSrr a
; CHECK-NEXT: ADDSSrr a b
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define float @reassociated(float %w, float %x, float %y, float %z) {
  %q = fdiv reassoc nsz float %w, %x
  %s = fadd reassoc nsz float %q, %y, !a !{}
  %r = fadd reassoc nsz float %s, %z, !b !{}
  ret float %r
}

; CHECK-LABEL: two_address_to_lea:
; CHECK-NEXT: LEA64_32r a
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define i32 @two_address_to_lea(i32 %x, i32 %y) {
  %r = add i32 %x, %y, !a !{}
  ret i32 %r
}

; CHECK-LABEL: compare_folded_into_flags:
; CHECK-NEXT: MOV32rr
; CHECK-NEXT: SAR32ri a b c
; CHECK-NEXT: CMOV32rr b c
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define i32 @compare_folded_into_flags(i32 %x, i32 %y) {
  %s = ashr i32 %x, 3, !a !{}
  %zero = icmp eq i32 %s, 0, !b !{}
  %r = select i1 %zero, i32 %y, i32 %s, !c !{}
  ret i32 %r
}

; CHECK-LABEL: cmov_to_branch:
; CHECK-NEXT: MOV32rr
; CHECK-NEXT: CMP32rr a c
; CHECK-NEXT: JCC_1 a c
; CHECK-NEXT: MOV32rm a b c
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define i32 @cmov_to_branch(i32 %x, i32 %y, ptr %p) {
  %less = icmp slt i32 %x, %y, !a !{}
  %z = load i32, ptr %p, !b !{}
  %r = select i1 %less, i32 %z, i32 %y, !c !{}
  ret i32 %r
}

; CHECK-LABEL: split_blocked_copy:
; CHECK-NEXT: TEST8ri
; CHECK-NEXT: JCC_1
; CHECK-NEXT: MOV64mi32
; CHECK-NEXT: MOV64rm a
; CHECK-NEXT: MOV64mr b
; CHECK-NEXT: MOV64rm a
; CHECK-NEXT: MOV64mr b
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define void @split_blocked_copy(ptr noalias %from, ptr noalias %to, i1 %c) {
  br i1 %c, label %then, label %copy
then:
  store i64 0, ptr %from
  br label %copy
copy:
  %v = load <2 x i64>, ptr %from, align 8, !a !{}
  store <2 x i64> %v, ptr %to, align 8, !b !{}
  ret void
}
