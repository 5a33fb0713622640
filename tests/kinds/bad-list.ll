; A malformed list is an error in the input, before any pass runs.
; GUARDS: llc-kinds opt-kinds
; RUN: not llc %s -o %t.s 2>&1 | FileCheck %s
; RUN: not opt -disable-output %s 2>&1 | FileCheck %s

; CHECK: bad-list.ll{{.*}}entry 2 of !llvm.carry is not
!llvm.carry = !{!0, !1}
!0 = !{!"a"}
!1 = !{i32 1}
