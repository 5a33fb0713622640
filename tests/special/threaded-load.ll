; GUARDS: thread-partial-load
; RUN: %opt -passes=jump-threading %s | %check-accesses %s

; CHECK-LABEL: value_comes_round_the_loop:
; CHECK-NEXT: load a
; CHECK-NEXT: end
define void @value_comes_round_the_loop(ptr %p) {
entry:
  br label %spin
spin:
  %v = load i32, ptr %p, !a !{}
  %set = icmp ne i32 %v, 0
  br i1 %set, label %end, label %spin
end:
  ret void
}
