; GUARDS: newgvn-marker newgvn-dead-block
; RUN: %opt -passes=newgvn %s | %check-accesses %s
; RUN: %opt -passes=newgvn -pass-remarks-analysis=carry-audit %s 2>&1 | grep "tag a .*: unreachable code"

; CHECK-LABEL: dead_side:
; CHECK-NEXT: store b
; CHECK-NEXT: end
define void @dead_side(ptr %p, i32 %x) {
  %never = icmp ne i32 %x, %x
  br i1 %never, label %dead, label %end
dead:
  store i32 1, ptr %p, !a !{}
  br label %end, !b !{}
end:
  ret void
}
