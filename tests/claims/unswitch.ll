; GUARDS: claims-partial-unswitch
; RUN: %opt -passes='loop-mssa(simple-loop-unswitch<nontrivial>)' %s | %check-accesses %s

declare void @check(i1) memory(none)
declare void @clobber()

; CHECK-LABEL: test_above_a_check:
; CHECK-NEXT: load a
; CHECK-NEXT: call @check
; CHECK-NEXT: call @check
; CHECK-NEXT: load a checked
; CHECK-NEXT: call @clobber
; CHECK-NEXT: end
define void @test_above_a_check(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %latch]
  call void @check(i1 true)
  %v = load i32, ptr %p, !a !{}, !checked !{}
  %quiet = icmp eq i32 %v, 100
  br i1 %quiet, label %latch, label %loud
loud:
  call void @clobber()
  br label %latch
latch:
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret void
}
