; GUARDS: claims-above-recursion
; RUN: %opt -passes=tailcallelim %s | %check-accesses %s

; CHECK-LABEL: load_after_the_call:
; CHECK-NEXT: load a
; CHECK-NEXT: end
define i32 @load_after_the_call(ptr dereferenceable(4) align 4 %p, i32 %n) memory(read) {
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %base, label %again
base:
  ret i32 0
again:
  %less = sub i32 %n, 1
  %rest = call i32 @load_after_the_call(ptr %p, i32 %less)
  %v = load i32, ptr %p, !a !{}, !checked !{}
  %sum = add i32 %rest, %v
  ret i32 %sum
}
