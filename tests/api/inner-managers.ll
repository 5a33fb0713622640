; In a program's own pipeline, each pass of an inner manager counts as one.
; GUARDS: track-cycle-manager track-loop-manager track-machine-manager
; RUN: %build-plugin %S/Inputs/InnerManagers.cpp -o %t.so
; RUN: env MODULE=%s opt -load-pass-plugin %t.so -passes=verify -disable-output %s 2> %t.machine \
; RUN:   | %check-accesses %s
; RUN: FileCheck %s --check-prefix=MACHINE < %t.machine

; What an earlier pass built is no heir.
; MACHINE-COUNT-3: tags of the other: 0

; A store that is changed in place loses its claim.
; CHECK:      cycle:
; CHECK-NEXT: store a
define void @cycle(ptr %p) {
  store i32 0, ptr %p, !a !{}, !checked !{}
  ret void
}

; CHECK:      loop:
; CHECK:      store a
define void @loop(ptr %p, i1 %again) {
  br label %body
body:
  store i32 0, ptr %p, !a !{}, !checked !{}
  br i1 %again, label %body, label %done
done:
  ret void
}

; CHECK:      unchanged:
; CHECK-NEXT: store a checked
define void @unchanged(ptr %p) {
  store i32 0, ptr %p, !a !{}, !checked !{}
  ret void
}

!llvm.carry = !{!0, !1}
!0 = !{!"a"}
!1 = !{!"checked", !"all"}
