; An instruction whose tags a pass drops is not passed off as the compiler's own. A pass can give
; a reason itself, and its tag on a prologue leaves the reason there.
; RUN: %build-plugin %S/Inputs/Meddle.cpp -o %t.so
; RUN: %llc -load=%t.so %s %reasons %s

; CHECK-LABEL: f:
; CHECK-NEXT: push b prologue
; CHECK-NEXT: lfence fence
; CHECK-NEXT: movl unknown
; CHECK-NEXT: call
; CHECK-NEXT: pop epilogue
; CHECK-NEXT: ret
declare void @g()
define void @f(ptr %p) nounwind {
  store i32 1, ptr %p
  call void @g()
  ret void
}
