; GUARDS: licm-arithmetic unswitch-branch unswitch-nontrivial unswitch-switch
; RUN: %opt -passes='loop-mssa(licm,simple-loop-unswitch<nontrivial>)' %s | %check-ir %s

declare i1 @more()

; CHECK-LABEL: invariant_exit:
; CHECK-NEXT: freeze b
; CHECK-NEXT: br b
; CHECK-NEXT: br
; CHECK-NEXT: load
; CHECK-NEXT: select a
; CHECK-NEXT: br b
; CHECK-NEXT: call @more
; CHECK-NEXT: br
; CHECK-NEXT: br b
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @invariant_exit(i1 %stop, ptr %p) {
entry:
  br label %loop
loop:
  %now = load i1, ptr %p
  %either = select i1 %stop, i1 true, i1 %now, !a !{}
  br i1 %either, label %end, label %body, !b !{}
body:
  call i1 @more()
  br label %loop
end:
  ret void
}

; CHECK-LABEL: invariant_case:
; CHECK-NEXT: switch a
; CHECK-NEXT: br
; CHECK-NEXT: br a
; CHECK-NEXT: call @more
; CHECK-NEXT: br
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @invariant_case(i32 %mode) {
entry:
  br label %loop
loop:
  switch i32 %mode, label %body [i32 1, label %end], !a !{}
body:
  call i1 @more()
  br label %loop
end:
  ret void
}

; CHECK-LABEL: invariant_side:
; CHECK-NEXT: freeze a
; CHECK-NEXT: br a
; CHECK-NEXT: br
; CHECK-NEXT: call @more
; CHECK-NEXT: br a
; CHECK-NEXT: store
; CHECK-NEXT: br
; CHECK-NEXT: br
; CHECK-NEXT: br
; CHECK-NEXT: br
; CHECK-NEXT: call @more
; CHECK-NEXT: br a
; CHECK-NEXT: br
; CHECK-NEXT: br a
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @invariant_side(i1 %mode, ptr %p) {
entry:
  br label %loop
loop:
  %again = call i1 @more()
  br i1 %mode, label %then, label %latch, !a !{}
then:
  store volatile i8 0, ptr %p
  br label %latch
latch:
  br i1 %again, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: hoisted_bound:
; CHECK-NEXT: and
; CHECK-NEXT: sub a b
; CHECK-NEXT: br
; CHECK-NEXT: load
; CHECK-NEXT: icmp b
; CHECK-NEXT: br
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @hoisted_bound(i32 %limit, ptr %p) {
entry:
  %small = and i32 %limit, 1023
  br label %loop
loop:
  %i = load volatile i32, ptr %p
  %sum = add nsw i32 %i, %small, !a !{}
  %again = icmp slt i32 %sum, 5000, !b !{}
  br i1 %again, label %loop, label %end
end:
  ret void
}
