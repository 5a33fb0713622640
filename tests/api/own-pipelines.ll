; GUARDS: track-module-manager track-function-manager legacy-function-run untracked-pass
; RUN: %build-plugin %S/Inputs/OwnPipelines.cpp -o %t.so
; RUN: env MODULE=%s opt -load-pass-plugin %t.so -passes=verify -disable-output %s 2> %t.errors \
; RUN:   | %check-accesses %s
; RUN: FileCheck %s --check-prefix=ERROR --implicit-check-not=error < %t.errors

; A PassBuilder with no callbacks, on the module and on each function.
; CHECK:      changed:
; CHECK-NEXT: load a b checked
; CHECK-NEXT: store a checked
; CHECK-NEXT: end
; CHECK:      changed:
; CHECK-NEXT: load a b checked
; CHECK-NEXT: store a checked
; CHECK-NEXT: end

; The legacy manager of function passes.
; CHECK:      changed:
; CHECK-NEXT: load a b checked
; CHECK-NEXT: store a checked
; CHECK-NEXT: end

; Instrumentation that the builder does not know of.
; ERROR:      error: a pass changed 'changed' in a pipeline that does not track tags
; CHECK:      changed:
; CHECK-NEXT: load
; CHECK-NEXT: store a
; CHECK-NEXT: end
; CHECK-NEXT: unchanged:
; CHECK-NEXT: load a checked
; CHECK-NEXT: end

define i32 @changed(ptr %p) {
  %x = load i32, ptr %p, !a !{}, !checked !{}
  %y = load i32, ptr %p, !b !{}, !checked !{}
  store volatile i32 0, ptr %p, !a !{}, !checked !{}
  %sum = add i32 %x, %y
  ret i32 %sum
}

define i32 @unchanged(ptr %p) {
  %x = load i32, ptr %p, !a !{}, !checked !{}
  ret i32 %x
}

!llvm.carry = !{!0, !1, !2}
!0 = !{!"a"}
!1 = !{!"b"}
!2 = !{!"checked", !"all"}
