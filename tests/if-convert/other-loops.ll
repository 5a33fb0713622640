; A loop that does not ask keeps its code, also beside one that does.
; DEFINE: %{other} = sed -n '/# %%other$/,/# %%end$/{s/#.*//; s/LBB0_[0-9]*/L/; p}'
; RUN: %llc %s > %t.s
; RUN: FileCheck %s < %t.s
; RUN: %{other} %t.s > %t.asked
; RUN: FileCheck %s --check-prefix=OTHER < %t.asked
; RUN: sed s/llvm.loop.if_convert/nothing/ %s | %llc | %{other} | diff %t.asked -

; CHECK-LABEL: beside:
; CHECK:       # %asks
; CHECK-NOT:   in Loop
; CHECK:       # %other
; OTHER:       addsd
; OTHER-NOT:   andn
define double @beside(ptr %p, double %x) {
entry:
  br label %asks
asks:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %odd = trunc i32 %i to i1
  br i1 %odd, label %write, label %latch
write:
  store i32 %i, ptr %p
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 99
  br i1 %more, label %asks, label %other, !llvm.loop !0
other:
  %j = phi i32 [ 99, %latch ], [ %less, %other ]
  %sum = phi double [ %x, %latch ], [ %new, %other ]
  %small = icmp ult i32 %j, 9
  %added = fadd double %sum, %x
  %new = select i1 %small, double %added, double %sum
  %less = add i32 %j, -1
  %again = icmp ne i32 %less, 0
  br i1 %again, label %other, label %end
end:
  ret double %new
}

!0 = distinct !{!0, !{!"llvm.loop.if_convert"}}
