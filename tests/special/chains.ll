; GUARDS: vectorize-chain
; RUN: %opt -passes=load-store-vectorizer %s | %check-accesses %s

; CHECK-LABEL: pairs:
; CHECK-NEXT: load a b
; CHECK-NEXT: store c d
; CHECK-NEXT: end
define void @pairs(ptr noalias %p, ptr noalias %q) {
  %p1 = getelementptr i32, ptr %p, i64 1
  %q1 = getelementptr i32, ptr %q, i64 1
  %x = load i32, ptr %q, align 8, !a !{}
  %y = load i32, ptr %q1, !b !{}
  store i32 %x, ptr %p, align 8, !c !{}
  store i32 %y, ptr %p1, !d !{}
  ret void
}

; CHECK-LABEL: two_rows:
; CHECK-NEXT: store a c
; CHECK-NEXT: store b d
; CHECK-NEXT: end
define void @two_rows(ptr noalias %p, ptr noalias %q) {
  %p1 = getelementptr i32, ptr %p, i64 1
  %q1 = getelementptr i32, ptr %q, i64 1
  store i32 1, ptr %p, align 8, !a !{}
  store i32 2, ptr %q, align 8, !b !{}
  store i32 3, ptr %p1, !c !{}
  store i32 4, ptr %q1, !d !{}
  ret void
}
