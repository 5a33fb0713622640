; GUARDS-22: claims-make-invariant
; RUN: %opt -passes=loop-simplify %s | %check-accesses %s

declare i32 @pure(i32) memory(none) nounwind willreturn speculatable

; CHECK-LABEL: above_an_exit:
; CHECK-NEXT: call @pure a
; CHECK-NEXT: end
define void @above_an_exit(i32 %x, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %latch]
  %done = icmp eq i64 %i, %n
  br i1 %done, label %end, label %test
test:
  %v = call i32 @pure(i32 %x), !a !{}, !checked !{}
  %found = icmp eq i32 %v, 0
  br i1 %found, label %end, label %latch
latch:
  %next = add i64 %i, 1
  br label %loop
end:
  ret void
}
