; GUARDS: scalarize
; RUN: %opt -passes='scalarizer<load-store>' %s | %check-accesses %s

; CHECK-LABEL: lanes:
; CHECK-NEXT: load a
; CHECK-NEXT: load a
; CHECK-NEXT: store b
; CHECK-NEXT: store b
; CHECK-NEXT: end
define void @lanes(ptr %p, ptr %q) {
  %v = load <2 x i32>, ptr %q, !a !{}
  store <2 x i32> %v, ptr %p, !b !{}
  ret void
}
