; A tag of a `value` kind is on the code that moves its instruction's value, and on no other's.
; RUN: %llc -carry-metadata=a:value %final %s | %check %s
; RUN: %llc -carry-metadata=a:value -O0 %final %s | %check %s --check-prefix=FAST
; RUN: %llc -stop-before=greedy %s | %llc -carry-metadata=a:value -x mir -start-before=greedy %final \
; RUN:   | %check %s --check-prefix=READ

declare void @clobber()
declare void @use(i64)
declare double @make()

; CHECK-LABEL: spilled:
; CHECK-NEXT: SUB64ri32
; CHECK-NEXT: MOVAPDrr
; CHECK-NEXT: MULSDrr a b
; CHECK-NEXT: MOVSDmr a
; CHECK-NEXT: ADDSDrr
; CHECK-NEXT: MOVSDmr
; CHECK-NEXT: MOVSDmr
; CHECK-NEXT: MOVSDmr
; CHECK-NEXT: CALL64pcrel32
; CHECK-NEXT: MOVSDrm_alt a
; CHECK-NEXT: SUBSDrm
; CHECK-NEXT: ADD64ri32
; CHECK-NEXT: RET64
; READ-LABEL: spilled:
; READ-NEXT: SUB64ri32
; READ-NEXT: MOVAPDrr
; READ-NEXT: MULSDrr a b
; READ-NEXT: MOVSDmr a
; READ-NEXT: ADDSDrr
; READ-NEXT: MOVSDmr
; READ-NEXT: MOVSDmr
; READ-NEXT: MOVSDmr
; READ-NEXT: CALL64pcrel32
; READ-NEXT: MOVSDrm_alt a
define double @spilled(double %x, double %y) nounwind {
  %secret = fmul double %x, %y, !a !{}, !b !{}
  %public = fadd double %x, %y
  store volatile double %secret, ptr null
  store volatile double %public, ptr null
  call void @clobber()
  %r = fsub double %secret, %public
  ret double %r
}

; CHECK-LABEL: folded_reload:
; CHECK-NEXT: SUB64ri32
; CHECK-NEXT: MOVSDmr
; CHECK-NEXT: CALL64pcrel32 a
; CHECK-NEXT: MOVSDmr a
; CHECK-NEXT: CALL64pcrel32
; CHECK-NEXT: MOVSDrm_alt
; CHECK-NEXT: SUBSDrm a
; CHECK-NEXT: ADD64ri32
; CHECK-NEXT: RET64
define double @folded_reload(double %x) nounwind {
  %secret = call double @make(), !a !{}
  call void @clobber()
  %r = fsub double %x, %secret
  ret double %r
}

; The address is part of the load, whose value is another.
; CHECK-LABEL: address:
; CHECK-NEXT: PUSH64r
; CHECK-NEXT: MOVSDrm_alt a
; CHECK-NEXT: MOVSDmr
; CHECK-NEXT: CALL64pcrel32
; CHECK-NEXT: MOVSDrm_alt
; CHECK-NEXT: POP64r
; CHECK-NEXT: RET64
define double @address(ptr %p, i64 %i) nounwind {
  %at = getelementptr double, ptr %p, i64 %i, !a !{}
  %public = load volatile double, ptr %at
  call void @clobber()
  ret double %public
}

; CHECK-LABEL: copied:
; CHECK-NEXT: PUSH64r
; CHECK-NEXT: MOV64rm a
; CHECK-NEXT: CALL64pcrel32
; CHECK-NEXT: MOV64rr a
; CHECK-NEXT: CALL64pcrel32
; CHECK-NEXT: MOV64rr a
; CHECK-NEXT: POP64r
; CHECK-NEXT: RET64
; FAST-LABEL: copied:
; FAST-NEXT: PUSH64r
; FAST-NEXT: MOV64rm a
; FAST-NEXT: MOV64mr a
; FAST-NEXT: CALL64pcrel32
; FAST-NEXT: MOV64rm a
; FAST-NEXT: CALL64pcrel32
; FAST-NEXT: MOV64rm a
; FAST-NEXT: POP64r
; FAST-NEXT: RET64
define i64 @copied(ptr %p) nounwind {
  %secret = load volatile i64, ptr %p, !a !{}
  call void @clobber()
  call void @use(i64 %secret)
  ret i64 %secret
}

; CHECK-LABEL: joined:
; CHECK-NEXT: PUSH64r
; CHECK-NEXT: TEST8ri
; CHECK-NEXT: JCC_1
; CHECK-NEXT: MULSDrr
; CHECK-NEXT: MOVSDmr a
; CHECK-NEXT: MOVSDmr
; CHECK-NEXT: JMP_1
; CHECK-NEXT: ADDSDrr
; CHECK-NEXT: MOVSDmr a
; CHECK-NEXT: CALL64pcrel32
; CHECK-NEXT: MOVSDrm_alt a
; CHECK-NEXT: POP64r
; CHECK-NEXT: RET64
define double @joined(i1 %c, double %x, double %y) nounwind {
  br i1 %c, label %left, label %right
left:
  %l = fmul double %x, %y
  store volatile double %l, ptr null
  br label %end
right:
  %r = fadd double %x, %y
  br label %end
end:
  %secret = phi double [%l, %left], [%r, %right], !a !{}
  call void @clobber()
  ret double %secret
}
