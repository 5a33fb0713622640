; The pass says that it preserves everything. The store of `b` shows what it does to others.
; GUARDS: claims-copy
; RUN: %build-plugin %S/Inputs/Meddle.cpp -o %t.so
; RUN: %opt -load-pass-plugin %t.so -passes=meddle -pass-remarks-analysis=carry-audit %s 2> %t.audit \
; RUN:   | %check-accesses %s
; RUN: FileCheck %s --check-prefix=AUDIT < %t.audit

; AUDIT: tag checked {{.*}} in first_operand by {{.*}}Meddle: the claim is dropped: the pass changed
; AUDIT: tag checked {{.*}} in hoist by {{.*}}Meddle: the claim is dropped: the access may run
; AUDIT: tag checked {{.*}} in clone by {{.*}}Meddle: the claim is dropped: the pass does not say

@kept = global i32 0
declare void @report()

; CHECK-LABEL: first_operand:
; CHECK-NEXT: load a
; CHECK-NEXT: store b checked
; CHECK-NEXT: end
define void @first_operand(ptr %p, ptr %other) {
  %v = load i32, ptr %p, !a !{}, !checked !{}
  store i32 0, ptr @kept, !b !{}, !checked !{}
  ret void
}

; CHECK-LABEL: first_operand_is_the_value:
; CHECK-NEXT: store a
; CHECK-NEXT: store b checked
; CHECK-NEXT: end
define void @first_operand_is_the_value(ptr %p, i32 %other) {
  store i32 1, ptr %p, !a !{}, !checked !{}
  store i32 0, ptr @kept, !b !{}, !checked !{}
  ret void
}

; CHECK-LABEL: first_operand_of_the_address:
; CHECK-NEXT: load c
; CHECK-NEXT: store b checked
; CHECK-NEXT: end
define void @first_operand_of_the_address(ptr %p, ptr %other) {
  %at = getelementptr i8, ptr %p, i64 4, !a !{}
  %v = load i32, ptr %at, !c !{}, !checked !{}
  store i32 0, ptr @kept, !b !{}, !checked !{}
  ret void
}

; CHECK-LABEL: second_operand:
; CHECK-NEXT: call @llvm.memcpy.p0.p0.i64 a
; CHECK-NEXT: store b checked
; CHECK-NEXT: end
define void @second_operand(ptr %p, ptr %other) {
  call void @llvm.memcpy(ptr %p, ptr @kept, i64 4, i1 false), !a !{}, !checked !{}
  store i32 0, ptr @kept, !b !{}, !checked !{}
  ret void
}

; CHECK-LABEL: first_operand_of_the_guard:
; CHECK-NEXT: store b
; CHECK-NEXT: end
define void @first_operand_of_the_guard(ptr %p, i32 %x, i32 %other) {
  %ok = icmp eq i32 %x, 0, !a !{}
  br i1 %ok, label %then, label %end
then:
  store i32 0, ptr %p, !b !{}, !checked !{}
  br label %end
end:
  ret void
}

; CHECK-LABEL: hoist:
; CHECK-NEXT: load a
; CHECK-NEXT: store b checked
; CHECK-NEXT: end
define void @hoist(ptr %p, i1 %ok) {
  br i1 %ok, label %then, label %end
then:
  %v = load i32, ptr %p, !a !{}, !checked !{}
  store i32 0, ptr %p, !b !{}, !checked !{}
  br label %end
end:
  ret void
}

; CHECK-LABEL: hoist_above_a_call:
; CHECK-NEXT: load a
; CHECK-NEXT: call @report
; CHECK-NEXT: store b checked
; CHECK-NEXT: end
define void @hoist_above_a_call(ptr %p, ptr %other) {
  call void @report()
  %v = load i32, ptr %p, !a !{}, !checked !{}
  store i32 0, ptr @kept, !b !{}, !checked !{}
  ret void
}

; CHECK-LABEL: hoist_and_vouch:
; CHECK-NEXT: load a checked
; CHECK-NEXT: store b checked
; CHECK-NEXT: end
define void @hoist_and_vouch(ptr %p, i1 %ok) {
  br i1 %ok, label %then, label %end
then:
  %v = load i32, ptr %p, !a !{}, !checked !{}
  store i32 0, ptr %p, !b !{}, !checked !{}
  br label %end
end:
  ret void
}

; CHECK-LABEL: clone:
; CHECK-NEXT: load a
; CHECK-NEXT: load a checked
; CHECK-NEXT: store b checked
; CHECK-NEXT: end
define void @clone(ptr %p, ptr %other) {
  %v = load i32, ptr %p, !a !{}, !checked !{}
  store i32 0, ptr @kept, !b !{}, !checked !{}
  ret void
}

; CHECK-LABEL: copy_metadata:
; CHECK-NEXT: load a
; CHECK-NEXT: load a checked
; CHECK-NEXT: store b checked
; CHECK-NEXT: end
define void @copy_metadata(ptr %p, ptr %other) {
  %v = load i32, ptr %p, !a !{}, !checked !{}
  store i32 0, ptr @kept, !b !{}, !checked !{}
  ret void
}

; CHECK-LABEL: rebuild:
; CHECK-NEXT: load a
; CHECK-NEXT: store b checked
; CHECK-NEXT: end
define void @rebuild(ptr %p, ptr %other) {
  %v = load i32, ptr %p, !a !{}, !checked !{}
  store i32 0, ptr @kept, !b !{}, !checked !{}
  ret void
}

; CHECK-LABEL: rebuild_in_a_scope:
; CHECK-NEXT: load a checked
; CHECK-NEXT: store b checked
; CHECK-NEXT: end
define void @rebuild_in_a_scope(ptr %p, ptr %other) {
  %v = load i32, ptr %p, !a !{}, !checked !{}
  store i32 0, ptr @kept, !b !{}, !checked !{}
  ret void
}

; CHECK-LABEL: erase:
; CHECK-NEXT: store b
; CHECK-NEXT: end
define void @erase(ptr %p, ptr %other) {
  call void @report(), !a !{}
  store i32 0, ptr @kept, !b !{}, !checked !{}
  ret void
}

; CHECK-LABEL: reuse:
; CHECK-NEXT: load c
; CHECK-NEXT: store b checked
; CHECK-NEXT: end
define void @reuse(ptr %p, ptr %other) {
  %first = load i32, ptr %p, !c !{}, !checked !{}
  %v = load i32, ptr %other, !a !{}
  store i32 0, ptr @kept, !b !{}, !checked !{}
  ret void
}

; CHECK-LABEL: instrument:
; CHECK-NEXT: call @report
; CHECK-NEXT: load a checked
; CHECK-NEXT: store b checked
; CHECK-NEXT: end
define void @instrument(ptr %p, i1 %other) {
  %v = load i32, ptr %p, !a !{}, !checked !{}
  store i32 0, ptr @kept, !b !{}, !checked !{}
  ret void
}

; CHECK-LABEL: attach:
; CHECK-NEXT: load a checked
; CHECK-NEXT: store b checked
; CHECK-NEXT: end
define void @attach(ptr %p, ptr %other) {
  %v = load i32, ptr %p, !a !{}
  store i32 0, ptr @kept, !b !{}, !checked !{}
  ret void
}
