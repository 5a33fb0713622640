; Spills, reloads, prologues and epilogues carry nothing.
; RUN: %llc %final %s | %check %s

@table = external dso_local constant double
declare void @clobber()

define double @spilled(double %x, double %y) nounwind {
  %m = fmul double %x, %y, !a !{}
  call void @clobber(), !b !{}
  ret double %m, !c !{}
}

define double @folded_reload(double %x, double %y) nounwind {
  call void @clobber()
  %r = fsub double %x, %y, !a !{}
  ret double %r
}

define void @rematerialized(ptr %p) nounwind {
  %k = load double, ptr @table, !invariant.load !{}, !a !{}
  %s = fadd double %k, %k
  store volatile double %s, ptr %p
  call void @clobber()
  %t = fmul double %k, %k, !b !{}
  store volatile double %t, ptr %p
  ret void
}
