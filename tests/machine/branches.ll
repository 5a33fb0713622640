; GUARDS: conditional-tail-call
; RUN: %llc %final %s | %check %s

declare dso_local void @callee()
declare dso_local void @other()

; CHECK-LABEL: merged_tails:
; CHECK-NEXT: TEST8ri
; CHECK-NEXT: JCC_1
; CHECK-NEXT: MOV8mi a
; CHECK-NEXT: JMP_1
; CHECK-NEXT: MOV16mi
; CHECK-NEXT: MOV32mi b c
; CHECK-NEXT: MOV64mi32
; CHECK-NEXT: RET64 d
; CHECK-NEXT: end
define void @merged_tails(i1 %c, ptr %p) nounwind minsize {
  br i1 %c, label %left, label %right
left:
  store volatile i8 1, ptr %p, !a !{}
  store volatile i32 3, ptr %p, !b !{}
  store volatile i64 4, ptr %p
  ret void
right:
  store volatile i16 2, ptr %p
  store volatile i32 3, ptr %p, !c !{}
  store volatile i64 4, ptr %p
  ret void, !d !{}
}

; CHECK-LABEL: duplicated_tail:
; CHECK-NEXT: TEST8ri a
; CHECK-NEXT: JCC_1 a
; CHECK-NEXT: MOV8mi
; CHECK-NEXT: MOV32mi c
; CHECK-NEXT: RET64 d
; CHECK-NEXT: MOV16mi
; CHECK-NEXT: MOV32mi c
; CHECK-NEXT: RET64 d
; CHECK-NEXT: end
define void @duplicated_tail(i1 %c, ptr %p) nounwind {
  br i1 %c, label %left, label %right, !a !{}
left:
  store volatile i8 1, ptr %p
  br label %end, !b !{}
right:
  store volatile i16 2, ptr %p
  br label %end
end:
  store volatile i32 3, ptr %p, !c !{}
  ret void, !d !{}
}

; CHECK-LABEL: reversed_by_placement:
; CHECK-NEXT: CMP32ri a b
; CHECK-NEXT: JCC_1 a b
; CHECK-NEXT: MOV16mi
; CHECK-NEXT: MOV32mi
; CHECK-NEXT: MOV64mi32
; CHECK-NEXT: RET64
; CHECK-NEXT: MOV8mi
; CHECK-NEXT: JMP_1 c
; CHECK-NEXT: end
define void @reversed_by_placement(i32 %x, ptr %p) nounwind {
  %is = icmp eq i32 %x, 7, !a !{}
  br i1 %is, label %cold, label %end, !b !{}, !prof !{!"branch_weights", i32 1, i32 1000}
cold:
  store volatile i8 1, ptr %p
  br label %end, !c !{}
end:
  store volatile i16 2, ptr %p
  store volatile i32 3, ptr %p
  store volatile i64 4, ptr %p
  ret void
}

; CHECK-LABEL: conditional_tail_call:
; CHECK-NEXT: CMP32ri a b
; CHECK-NEXT: TAILJMPd64_CC a b e
; CHECK-NEXT: TAILJMPd64 c d
; CHECK-NEXT: end
define void @conditional_tail_call(i32 %x) nounwind optsize {
  %is = icmp eq i32 %x, 7, !a !{}
  br i1 %is, label %left, label %right, !b !{}
left:
  tail call void @callee(), !c !{}
  ret void, !d !{}
right:
  tail call void @other(), !e !{}
  ret void
}
