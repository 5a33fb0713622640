; GUARDS: unswitch-branch unswitch-nontrivial unswitch-switch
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
