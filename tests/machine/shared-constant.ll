; The constant is hoisted, shared, and folded into both users again.
; RUN: %llc %final %s | %python %{tests}/listing.py | grep -E '^(MUL|DIV|end|.*:$)' \
; RUN:   | FileCheck --match-full-lines %s

declare i1 @use(float)

; CHECK-LABEL: f:
; CHECK-NEXT: MULSSrm a
; CHECK-NEXT: DIVSSrm b
; CHECK-NEXT: end
define void @f(ptr %p, ptr %q) {
  br label %loop
loop:
  %x = load float, ptr %p
  %product = fmul float %x, 3.0, !a !{}
  %more = call i1 @use(float %product)
  br i1 %more, label %again, label %end
again:
  %y = load float, ptr %q
  %quotient = fdiv float %y, 3.0, !b !{}
  call i1 @use(float %quotient)
  br label %loop
end:
  ret void
}
