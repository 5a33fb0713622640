; RUN: llvm-config --libs --system-libs orcjit irreader native > %t.libs
; RUN: %cc -std=c99 -Wall -Werror -I %{prefix}/include %S/Inputs/look-up.c -L %{prefix}/lib @%t.libs \
; RUN:   -lstdc++ -B %{prefix}/bin -fuse-ld=lld -o %t
; RUN: %t %s | FileCheck %s --match-full-lines
; CHECK:      the caller: k first
; CHECK-NEXT: its function: k whole
; CHECK-NEXT: the caller: k second
; CHECK-NEXT: its function: k whole
; CHECK-NEXT: by value: k second
; CHECK-NEXT: removed:

define void @run(ptr %callback) !k !{!"whole"} {
  call void %callback(), !k !{!"first"}
  call void %callback(), !k !{!"second"}
  ret void
}

!llvm.carry = !{!0}
!0 = !{!"k"}
