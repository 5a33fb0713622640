; RUN: %build-plugin %S/Inputs/MeddleMachine.cpp -o %t.so
; RUN: %llc %selected %s > %t.mir
; RUN: llc -load %t.so -run-pass=meddle -carry-audit=strict %t.mir -o - 2> %t.audit \
; RUN:   | %python %{tests}/listing.py | grep -E '^(MOV.*mi|end|.*:$)' | FileCheck --match-full-lines %s
; RUN: FileCheck %s --check-prefix=AUDIT < %t.audit

; AUDIT: 6 0 Meddle

@g = dso_local global i64 0
declare void @check()

; CHECK-LABEL: displace:
; CHECK-NEXT: MOV8mi a
; CHECK-NEXT: MOV16mi b checked
; CHECK-NEXT: end
define void @displace(i1 %ok) {
  store volatile i8 1, ptr @g, !a !{}, !checked !{}
  store volatile i16 2, ptr @g, !b !{}, !checked !{}
  ret void
}

; CHECK-LABEL: hoist:
; CHECK-NEXT: MOV8mi a
; CHECK-NEXT: MOV16mi b checked
; CHECK-NEXT: end
define void @hoist(i1 %ok) {
  br i1 %ok, label %then, label %end
then:
  store volatile i8 1, ptr @g, !a !{}, !checked !{}
  store volatile i16 2, ptr @g, !b !{}, !checked !{}
  br label %end
end:
  ret void
}

; CHECK-LABEL: hoist_above_a_call:
; CHECK-NEXT: MOV8mi a
; CHECK-NEXT: MOV16mi b checked
; CHECK-NEXT: end
define void @hoist_above_a_call(i1 %ok) {
  call void @check()
  store volatile i8 1, ptr @g, !a !{}, !checked !{}
  store volatile i16 2, ptr @g, !b !{}, !checked !{}
  ret void
}

; CHECK-LABEL: sink:
; CHECK-NEXT: MOV8mi a checked
; CHECK-NEXT: MOV16mi b checked
; CHECK-NEXT: end
define void @sink(i1 %ok) {
  store volatile i8 1, ptr @g, !a !{}, !checked !{}
  br i1 %ok, label %then, label %end
then:
  store volatile i16 2, ptr @g, !b !{}, !checked !{}
  br label %end
end:
  ret void
}

; CHECK-LABEL: unguard:
; CHECK-NEXT: MOV8mi a
; CHECK-NEXT: MOV16mi b
; CHECK-NEXT: end
define void @unguard(i1 %ok) {
  br i1 %ok, label %then, label %end
then:
  store volatile i8 1, ptr @g, !a !{}, !checked !{}
  store volatile i16 2, ptr @g, !b !{}, !checked !{}
  br label %end
end:
  ret void
}

; CHECK-LABEL: rebuild:
; CHECK-NEXT: MOV8mi a
; CHECK-NEXT: MOV16mi b checked
; CHECK-NEXT: end
define void @rebuild(i1 %ok) {
  store volatile i8 1, ptr @g, !a !{}, !checked !{}
  store volatile i16 2, ptr @g, !b !{}, !checked !{}
  ret void
}

; CHECK-LABEL: rebuild_in_a_scope:
; CHECK-NEXT: MOV8mi a checked
; CHECK-NEXT: MOV16mi b checked
; CHECK-NEXT: end
define void @rebuild_in_a_scope(i1 %ok) {
  store volatile i8 1, ptr @g, !a !{}, !checked !{}
  store volatile i16 2, ptr @g, !b !{}, !checked !{}
  ret void
}
