; GUARDS: fold-copy fold-load x86-expand-pseudo
; RUN: %llc %final %s | %check %s

@table = external dso_local constant double
declare void @work()

; CHECK-LABEL: load_folded_again:
; CHECK-NEXT: PUSH64r
; CHECK-NEXT: MULSDrm a b
; CHECK-NEXT: MOVSDmr
; CHECK-NEXT: CALL64pcrel32
; CHECK-NEXT: MOVSDrm_alt
; CHECK-NEXT: DIVSDrm a c
; CHECK-NEXT: POP64r
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define double @load_folded_again(double %x, double %y) nounwind {
  %factor = load double, ptr @table, !invariant.load !{}, !a !{}
  %first = fmul double %x, %factor, !b !{}
  call void @work()
  %second = fdiv double %first, %factor, !c !{}
  ret double %second
}

; CHECK-LABEL: reloaded_copy:
; CHECK-NEXT: PUSH64r
; CHECK-NEXT: MOVSSmr
; CHECK-NEXT: CALL64pcrel32
; CHECK-NEXT: MOVSSrm
; CHECK-NEXT: POP64r
; CHECK-NEXT: RET64 a
; CHECK-NEXT: end
define half @reloaded_copy(half %x) nounwind {
  call void @work()
  ret half %x, !a !{}
}

declare tailcc void @last()

; CHECK-LABEL: tail_call_that_pops:
; CHECK-NEXT: PUSH64r
; CHECK-NEXT: MOV64rm a
; CHECK-NEXT: MOV64mr a
; CHECK-NEXT: POP64r
; CHECK-NEXT: ADD64ri32 a
; CHECK-NEXT: TAILJMPd64 a
; CHECK-NEXT: end
define tailcc void @tail_call_that_pops([12 x i64] %many) nounwind {
  tail call tailcc void @last(), !a !{}
  ret void
}
