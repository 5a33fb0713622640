; A table or a bit test that is not a switch's first test is built in a block of its own.
; GUARDS: build-bit-test-header build-jump-table-header
; RUN: %llc %selected %s | %check %s

; CHECK-LABEL: table:
; CHECK-NEXT: SUB32ri a
; CHECK-NEXT: JCC_1 a
; CHECK-NEXT: JMP_1 a
; CHECK-NEXT: MOV32rr a
; CHECK-NEXT: SUBREG_TO_REG a
; CHECK-NEXT: SUB32ri a
; CHECK-NEXT: JCC_1 a
; CHECK-NEXT: JMP_1 a
; CHECK-NEXT: SUB32ri a
; CHECK-NEXT: JCC_1 a
; CHECK-NEXT: JMP_1 a
; CHECK-NEXT: JMP64m a
; CHECK-NEXT: MOV32ri
; CHECK-NEXT: RET
; CHECK-NEXT: MOV32ri
; CHECK-NEXT: RET
; CHECK-NEXT: MOV32ri
; CHECK-NEXT: RET
; CHECK-NEXT: MOV32ri
; CHECK-NEXT: RET
; CHECK-NEXT: MOV32ri
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i32 @table(i32 %x) {
  switch i32 %x, label %none [i32 -900, label %one
                              i32 -500, label %two
                              i32 0, label %one
                              i32 1, label %two
                              i32 2, label %three
                              i32 3, label %four],
                             !prof !{!"branch_weights", i32 1, i32 900, i32 1, i32 1, i32 1, i32 1, i32 1}, !a !{}
one:
  ret i32 1
two:
  ret i32 2
three:
  ret i32 3
four:
  ret i32 4
none:
  ret i32 9
}

; CHECK-LABEL: bits:
; CHECK-NEXT: SUB32ri a
; CHECK-NEXT: JCC_1 a
; CHECK-NEXT: JMP_1 a
; CHECK-NEXT: ADD32ri a
; CHECK-NEXT: SUB32ri a
; CHECK-NEXT: JCC_1 a
; CHECK-NEXT: MOV32ri
; CHECK-NEXT: BT32rr a
; CHECK-NEXT: JCC_1 a
; CHECK-NEXT: JMP_1 a
; CHECK-NEXT: MOV32ri
; CHECK-NEXT: RET
; CHECK-NEXT: MOV32ri
; CHECK-NEXT: RET
; CHECK-NEXT: MOV32ri
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i32 @bits(i32 %x) {
  switch i32 %x, label %none [i32 -900, label %other
                              i32 101, label %hit
                              i32 105, label %hit
                              i32 109, label %hit
                              i32 120, label %hit],
                             !prof !{!"branch_weights", i32 1, i32 900, i32 1, i32 1, i32 1, i32 1}, !a !{}
other:
  ret i32 1
hit:
  ret i32 2
none:
  ret i32 9
}
