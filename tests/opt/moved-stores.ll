; GUARDS: dse-calloc dse-calloc-memset
; RUN: %opt -passes=dse,mldst-motion %s | %check-ir %s

declare noalias ptr @malloc(i64) allockind("alloc,uninitialized") "alloc-family"="malloc"

; CHECK-LABEL: cleared_allocation:
; CHECK-NEXT: call @calloc a b
; CHECK-NEXT: ret
; CHECK-NEXT: end
define ptr @cleared_allocation(i64 %size) {
  %memory = call ptr @malloc(i64 %size), !a !{}
  call void @llvm.memset.p0.i64(ptr %memory, i8 0, i64 %size, i1 false), !b !{}
  ret ptr %memory
}

; CHECK-LABEL: stores_of_a_diamond:
; CHECK-NEXT: br
; CHECK-NEXT: br
; CHECK-NEXT: br
; CHECK-NEXT: phi
; CHECK-NEXT: getelementptr a c
; CHECK-NEXT: store b d
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @stores_of_a_diamond(ptr %p, i1 %which) {
  br i1 %which, label %left, label %right
left:
  %one = getelementptr i32, ptr %p, i64 1, !a !{}
  store i32 1, ptr %one, !b !{}
  br label %end
right:
  %two = getelementptr i32, ptr %p, i64 1, !c !{}
  store i32 2, ptr %two, !d !{}
  br label %end
end:
  ret void
}

; CHECK-LABEL: cleared_twice:
; CHECK-NEXT: call @calloc a b
; CHECK-NEXT: icmp
; CHECK-NEXT: br
; CHECK-NEXT: br
; CHECK-NEXT: ret
; CHECK-NEXT: end
define ptr @cleared_twice(i64 %size) {
  %memory = call ptr @malloc(i64 %size), !a !{}
  %none = icmp eq ptr %memory, null
  br i1 %none, label %end, label %clear
clear:
  call void @llvm.memset.p0.i64(ptr %memory, i8 0, i64 %size, i1 false), !b !{}
  store i8 0, ptr %memory, !c !{}
  br label %end
end:
  ret ptr %memory
}
