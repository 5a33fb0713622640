; GUARDS: global-heap-load
; RUN: %opt -passes=globalopt %s | %check-accesses %s

@heap = internal global ptr null
declare noalias ptr @malloc(i64) allockind("alloc,uninitialized") allocsize(0) "alloc-family"="malloc"

; CHECK-LABEL: allocate:
; CHECK-NEXT: store b
; CHECK-NEXT: end
define void @allocate() {
  %p = call ptr @malloc(i64 4), !a !{}
  store ptr %p, ptr @heap, !b !{}
  ret void
}

; CHECK-LABEL: read:
; CHECK-NEXT: load a b
; CHECK-NEXT: end
define i32 @read() {
  %p = load ptr, ptr @heap, !a !{}
  %none = icmp eq ptr %p, null, !b !{}
  br i1 %none, label %no, label %yes
yes:
  %v = load i32, ptr %p, !c !{}
  store i32 1, ptr %p, !d !{}
  ret i32 %v
no:
  ret i32 0
}
