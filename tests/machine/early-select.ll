; The join has a third predecessor, so its phi stays and gets a select as an operand.
; GUARDS: early-select-operand
; RUN: %llc -x86-early-ifcvt -stress-early-ifcvt -stop-after=early-ifcvt %s | %check %s

; CHECK-LABEL: shared_join:
; CHECK-NEXT: CMP8mi
; CHECK-NEXT: JCC_1
; CHECK-NEXT: JMP_1
; CHECK-NEXT: MOV32rm
; CHECK-NEXT: JMP_1
; CHECK-NEXT: IMUL32rr b
; CHECK-NEXT: SUB32rr a
; CHECK-NEXT: CMOV32rr a c
; CHECK-NEXT: JMP_1 a
; CHECK-NEXT: PHI c
; CHECK-NEXT: MOV32mr
; CHECK-NEXT: ADJCALLSTACKDOWN64
; CHECK-NEXT: CALL64pcrel32
; CHECK-NEXT: ADJCALLSTACKUP64
; CHECK-NEXT: ADJCALLSTACKDOWN64
; CHECK-NEXT: CALL64pcrel32
; CHECK-NEXT: ADJCALLSTACKUP64
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i32 @shared_join(i32 %x, i32 %y, ptr %p) {
entry:
  %first = load volatile i1, ptr %p
  br i1 %first, label %ask, label %other
other:
  %z = load volatile i32, ptr %p
  br label %end
ask:
  %less = icmp slt i32 %x, %y
  br i1 %less, label %then, label %end, !a !{}
then:
  %product = mul i32 %x, %y, !b !{}
  br label %end
end:
  %result = phi i32 [%z, %other], [%x, %ask], [%product, %then], !c !{}
  store volatile i32 %result, ptr %p
  call void @work()
  call void @work()
  ret i32 %result
}

declare void @work()
