; opt reports even if it writes nothing.
; GUARDS: opt-report
; RUN: %opt -passes=instsimplify -disable-output %s 2>&1 | FileCheck %s

; CHECK: 1 entered, 0 arrived, 1 removed, 0 lost
define i32 @f(i32 %x) {
  %same = add i32 %x, 0, !a !{}
  ret i32 %same
}
