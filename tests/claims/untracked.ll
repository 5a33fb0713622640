; GUARDS: untracked-pass untracked-legacy-passes
; RUN: %build-plugin %S/Inputs/Untracked.cpp -o %t.so
; RUN: env MODULE=%s opt -load-pass-plugin %t.so -passes=verify -disable-output %s | %check-accesses %s

; CHECK:      changed:
; CHECK-NEXT: load a
; CHECK-NEXT: end
; CHECK-NEXT: unchanged:
; CHECK-NEXT: load a checked
; CHECK-NEXT: end
; CHECK-NEXT: changed:
; CHECK-NEXT: load a
; CHECK-NEXT: end
; CHECK-NEXT: unchanged:
; CHECK-NEXT: load a checked
; CHECK-NEXT: end

define i32 @changed(ptr %p) {
  %x = load i32, ptr %p, !a !{}, !checked !{}
  %unused = mul i32 %x, %x
  ret i32 %x
}

define i32 @unchanged(ptr %p) {
  %x = load i32, ptr %p, !a !{}, !checked !{}
  ret i32 %x
}

!llvm.carry = !{!0, !1}
!0 = !{!"a"}
!1 = !{!"checked", !"all"}
