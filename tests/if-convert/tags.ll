; GUARDS: if-convert-force if-convert-x86 keep-unknown-metadata
; RUN: %llc %selected %s | %check %s

; The select has the tags of the branch and the phi, and what was speculated only its own.
; CHECK-LABEL: diamond:
; CHECK-NEXT: PHI
; CHECK-NEXT: PHI
; CHECK-NEXT: SUB32ri a b d
; CHECK-NEXT: ADDSDrr c
; CHECK-NEXT: MOV32ri a b d
; CHECK-NEXT: MOV32ri a b d
; CHECK-NEXT: CMOV32rr a b d
; CHECK-NEXT: MOVDI2PDIrr a b d
; CHECK-NEXT: PSHUFDri a b d
; CHECK-NEXT: COPY a b d
; CHECK-NEXT: COPY a b d
; CHECK-NEXT: PANDrr a b d
; CHECK-NEXT: PANDNrr a b d
; CHECK-NEXT: PORrr a b d
; CHECK-NEXT: COPY a b d
; CHECK-NEXT: DEC32r
; CHECK-NEXT: JCC_1 e
; CHECK-NEXT: JMP_1 e
; CHECK-NEXT: RET
; CHECK-NEXT: end
define double @diamond(i32 %n, double %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %n, %entry ], [ %next, %latch ]
  %sum = phi double [ %x, %entry ], [ %new, %latch ]
  %small = icmp ult i32 %i, 9, !a !{}
  br i1 %small, label %add, label %latch, !b !{}
add:
  %added = fadd double %sum, %x, !c !{}
  br label %latch, !f !{}
latch:
  %new = phi double [ %added, %add ], [ %sum, %loop ], !d !{}
  %next = add i32 %i, -1
  %more = icmp ne i32 %next, 0
  br i1 %more, label %loop, label %end, !llvm.loop !0, !e !{}
end:
  ret double %new
}

; The choice of an address is the work of the branches. The exit test joins the latch.
; The store now runs in each iteration, and has no claim.
; CHECK-LABEL: guarded_store:
; CHECK-NEXT: PHI
; CHECK-NEXT: SUB32ri a b
; CHECK-NEXT: LEA64r
; CHECK-NEXT: CMOV64rr a b
; CHECK-NEXT: DEC32r
; CHECK-NEXT: SUB32rr a b d
; CHECK-NEXT: CMOV64rr a b
; CHECK-NEXT: MOV32mr c
; CHECK-NEXT: JCC_1 a d
; CHECK-NEXT: JMP_1 a d
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @guarded_store(i32 %n, i32 %limit, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %n, %entry ], [ %next, %latch ]
  %more = icmp sgt i32 %i, %limit
  br i1 %more, label %body, label %end, !a !{}
body:
  %small = icmp ult i32 %i, 9
  br i1 %small, label %write, label %latch, !b !{}
write:
  store i32 %i, ptr %out, !c !{}, !checked !{}
  br label %latch
latch:
  %next = add i32 %i, -1
  br label %loop, !llvm.loop !0, !d !{}
end:
  ret void
}

; A branch that guarded nothing is removed, not lost. Two jumps become one.
; CHECK-LABEL: needless_branch:
; CHECK-NEXT: FsFLD0SD
; CHECK-NEXT: PHI
; CHECK-NEXT: ADDSDrr
; CHECK-NEXT: UCOMISDrr c d
; CHECK-NEXT: SETCCr c d
; CHECK-NEXT: SETCCr c d
; CHECK-NEXT: OR8rr c d
; CHECK-NEXT: JCC_1 c d
; CHECK-NEXT: JMP_1 d
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @needless_branch(double %n, double %step) {
entry:
  br label %loop
loop:
  %x = phi double [ 0.0, %entry ], [ %next, %latch ]
  %small = fcmp olt double %x, 9.0, !a !{}
  br i1 %small, label %empty, label %latch, !b !{}
empty:
  br label %latch
latch:
  %next = fadd double %x, %step
  %more = fcmp une double %next, %n, !c !{}
  br i1 %more, label %loop, label %end, !llvm.loop !0, !d !{}
end:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.if_convert"}}
