; Spills, reloads, prologues and epilogues carry nothing.
; RUN: %llc %final %s | %check %s

@table = external dso_local constant double
declare void @clobber()

; CHECK-LABEL: spilled:
; CHECK-NEXT: PUSH64r
; CHECK-NEXT: MULSDrr a
; CHECK-NEXT: MOVSDmr
; CHECK-NEXT: CALL64pcrel32 b
; CHECK-NEXT: MOVSDrm_alt
; CHECK-NEXT: POP64r
; CHECK-NEXT: RET64 c
; CHECK-NEXT: end
define double @spilled(double %x, double %y) nounwind {
  %m = fmul double %x, %y, !a !{}
  call void @clobber(), !b !{}
  ret double %m, !c !{}
}

; CHECK-LABEL: folded_reload:
; CHECK-NEXT: SUB64ri32
; CHECK-NEXT: MOVSDmr
; CHECK-NEXT: MOVSDmr
; CHECK-NEXT: CALL64pcrel32
; CHECK-NEXT: MOVSDrm_alt
; CHECK-NEXT: SUBSDrm a
; CHECK-NEXT: ADD64ri32
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define double @folded_reload(double %x, double %y) nounwind {
  call void @clobber()
  %r = fsub double %x, %y, !a !{}
  ret double %r
}

; CHECK-LABEL: rematerialized:
; CHECK-NEXT: PUSH64r
; CHECK-NEXT: MOV64rr
; CHECK-NEXT: MOVSDrm_alt a
; CHECK-NEXT: ADDSDrr
; CHECK-NEXT: MOVSDmr
; CHECK-NEXT: CALL64pcrel32
; CHECK-NEXT: MOVSDrm_alt a
; CHECK-NEXT: MULSDrr b
; CHECK-NEXT: MOVSDmr
; CHECK-NEXT: POP64r
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define void @rematerialized(ptr %p) nounwind {
  %k = load double, ptr @table, !invariant.load !{}, !a !{}
  %s = fadd double %k, %k
  store volatile double %s, ptr %p
  call void @clobber()
  %t = fmul double %k, %k, !b !{}
  store volatile double %t, ptr %p
  ret void
}
