; GUARDS: eliminate-phi machine-licm-cse
; RUN: %llc %final %s | %check %s

; CHECK-LABEL: invariant_twice:
; CHECK-NEXT: IMUL64rr a b
; CHECK-NEXT: JMP_1
; CHECK-NEXT: MOV64mr
; CHECK-NEXT: MOVZX32rm8
; CHECK-NEXT: CMP8ri
; CHECK-NEXT: JCC_1
; CHECK-NEXT: MOV64mr
; CHECK-NEXT: JMP_1
; CHECK-NEXT: end
define void @invariant_twice(ptr %p, i64 %x, i64 %y, i1 %go) nounwind {
entry:
  br label %loop
loop:
  %now = load volatile i1, ptr %p
  br i1 %now, label %left, label %right
left:
  %one = mul i64 %x, %y, !a !{}
  store volatile i64 %one, ptr %p
  br label %loop
right:
  %two = mul i64 %x, %y, !b !{}
  store volatile i64 %two, ptr null
  br label %loop
}

; CHECK-LABEL: copies_of_a_phi:
; CHECK-NEXT: MOV32rr b
; CHECK-NEXT: MOV32rr a
; CHECK-NEXT: MOV32mr
; CHECK-NEXT: CMP8mi
; CHECK-NEXT: MOV32rr a
; CHECK-NEXT: JCC_1
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define i32 @copies_of_a_phi(i32 %x, i32 %y, ptr %p) nounwind {
entry:
  br label %loop
loop:
  %one = phi i32 [%x, %entry], [%two, %loop], !a !{}
  %two = phi i32 [%y, %entry], [%one, %loop], !b !{}
  store volatile i32 %one, ptr %p
  %again = load volatile i1, ptr %p
  br i1 %again, label %loop, label %end
end:
  ret i32 %two
}
