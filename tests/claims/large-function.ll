; In a large function, a row of loop passes is judged as one. If the default
; pipeline had one with no review, all below a rotated loop would lose its claims.
; RUN: %python -c "print(*(f'b{n}: br label %%b{n + 1}' for n in range(300)), sep='\n')" > %t.blocks
; RUN: sed '/^; Many blocks/r %t.blocks' %s | %opt -passes='loop(loop-rotate,loop-interchange)' | %check-accesses %s

; CHECK-LABEL: large:
; CHECK-NEXT: store a checked
; CHECK-NEXT: store c checked
; CHECK-NEXT: store b checked
; CHECK-NEXT: end
define void @large(ptr %p, i64 %count) {
entry:
  br label %test
test:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %is_done = icmp eq i64 %i, %count
  br i1 %is_done, label %second, label %body
body:
  store volatile i64 %i, ptr %p, !a !{}, !checked !{}
  %next = add i64 %i, 1
  br label %test
second:
  %j = phi i64 [ 0, %test ], [ %later, %second_body ]
  %is_second_done = icmp eq i64 %j, %count
  br i1 %is_second_done, label %b0, label %second_body
second_body:
  store volatile i64 %j, ptr %p, !c !{}, !checked !{}
  %later = add i64 %j, 1
  br label %second
; Many blocks
b300:
  store i64 0, ptr %p, !b !{}, !checked !{}
  ret void
}
