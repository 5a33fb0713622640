; GUARDS: ir-created ir-erasing ir-replace-all legacy-run selection-phi
; RUN: %llc -disable-select-optimize=false -mcpu=skylake %selected %s | %check %s

; CHECK-LABEL: predictable:
; CHECK-NEXT: TEST32rr a b
; CHECK-NEXT: JCC_1 a b
; CHECK-NEXT: JMP_1 b
; CHECK-NEXT: PHI b
; CHECK-NEXT: IMUL32rr
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i32 @predictable(i32 %x, i32 %y, i32 %z) {
  %is = icmp eq i32 %x, 0, !a !{}
  %chosen = select i1 %is, i32 %y, i32 %z, !b !{}, !prof !{!"branch_weights", i32 1000, i32 1}
  %r = mul i32 %chosen, %x
  ret i32 %r
}
