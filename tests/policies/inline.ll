; A call's tag of an `inline` kind is on all that takes its place, at any depth.
; GUARDS: inline-body inline-result
; RUN: %opt -carry-metadata=a:inline -passes='cgscc(inline)' %s | %check-ir %s
; RUN: %opt -carry-metadata=a:inline -passes='cgscc(inline)' -pass-remarks-analysis=carry-audit %s \
; RUN:   2>&1 | FileCheck %s --check-prefix=AUDIT
; AUDIT-DAG: tag a {{.*}}@nothing{{.*}}: the call was inlined, and its body left no code
; AUDIT-DAG: tag b {{.*}}@middle{{.*}}: the call was inlined, and its kind lacks the policy 'inline'

define internal void @leaf(ptr %p) {
  store volatile i32 1, ptr %p, !checked !{}
  ret void, !c !{}
}

define internal void @middle(ptr %p) {
  call void @leaf(ptr %p)
  store volatile i32 2, ptr %p, !c !{}
  ret void
}

; CHECK-LABEL: deep:
; CHECK-NEXT: store
; CHECK-NEXT: store a checked
; CHECK-NEXT: store a c
; CHECK-NEXT: store checked
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @deep(ptr %p) {
  store volatile i32 0, ptr %p
  call void @middle(ptr %p), !a !{}, !b !{}
  call void @leaf(ptr %p)
  ret void
}

define internal i32 @either(i1 %c, ptr %p) {
  br i1 %c, label %yes, label %no
yes:
  %v = load volatile i32, ptr %p
  ret i32 %v
no:
  ret i32 7
}

; CHECK-LABEL: two_returns:
; CHECK-NEXT: br a
; CHECK-NEXT: load a
; CHECK-NEXT: br a
; CHECK-NEXT: br a
; CHECK-NEXT: phi a
; CHECK-NEXT: ret
; CHECK-NEXT: end
define i32 @two_returns(i1 %c, ptr %p) {
  %r = call i32 @either(i1 %c, ptr %p), !a !{}
  ret i32 %r
}

define internal void @nothing() {
  ret void
}

; CHECK-LABEL: empty:
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @empty() {
  call void @nothing(), !a !{}
  ret void
}
