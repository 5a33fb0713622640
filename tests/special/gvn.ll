; GUARDS: gvn-marker gvn-partial-load
; RUN: %opt -passes=gvn %s | %check-accesses %s

; CHECK-LABEL: false_assumption:
; CHECK-NEXT: store a
; CHECK-NEXT: end
define void @false_assumption() {
  call void @llvm.assume(i1 false), !a !{}
  ret void
}

; CHECK-LABEL: two_sides_load:
; CHECK-NEXT: store
; CHECK-NEXT: load a b
; CHECK-NEXT: end
define i32 @two_sides_load(ptr %p, i1 %one, i1 %two) {
entry:
  br i1 %one, label %known, label %fork
known:
  store i32 1, ptr %p
  br label %join
fork:
  br i1 %two, label %join, label %other
other:
  %x = load i32, ptr %p, !b !{}
  ret i32 %x
join:
  %y = load i32, ptr %p, !a !{}
  ret i32 %y
}
