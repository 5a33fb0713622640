; GUARDS: global-heap-fill
; RUN: %opt -passes=globalopt %s | %check-accesses %s

@heap = internal global ptr null
declare noalias ptr @calloc(i64, i64) allockind("alloc,zeroed") allocsize(0, 1) "alloc-family"="malloc"

; CHECK-LABEL: f:
; CHECK-NEXT: call @llvm.memset.p0.i64 a
; CHECK-NEXT: store d
; CHECK-NEXT: load e
; CHECK-NEXT: end
define i32 @f(i64 %i) {
  %p = call ptr @calloc(i64 4, i64 4), !a !{}
  store ptr %p, ptr @heap, !b !{}
  %q = load ptr, ptr @heap, !c !{}
  store i32 1, ptr %q, !d !{}
  %v = load i32, ptr %q, !e !{}
  ret i32 %v
}
