; GUARDS: claims-hoist-free claims-small-copy claims-small-fill claims-sink-stores
; GUARDS: instcombine-forward-copy
; RUN: %opt -passes=instcombine %s | %check-accesses %s

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"

@letter = constant [2 x i8] c"x\00"
declare i32 @printf(ptr, ...)
declare void @free(ptr allocptr) allockind("free") "alloc-family"="malloc"

; CHECK-LABEL: same_bytes:
; CHECK-NEXT: load a checked
; CHECK-NEXT: end
define float @same_bytes(ptr %p) {
  %v = load i32, ptr %p, !a !{}, !checked !{}
  %f = bitcast i32 %v to float
  ret float %f
}

; CHECK-LABEL: load_of_a_select:
; CHECK-NEXT: load a
; CHECK-NEXT: load a
; CHECK-NEXT: end
define i32 @load_of_a_select(ptr dereferenceable(4) align 4 %p, ptr dereferenceable(4) align 4 %q, i1 %which) {
  %at = select i1 %which, ptr %p, ptr %q
  %v = load i32, ptr %at, !a !{}, !checked !{}
  ret i32 %v
}

; Upstream copies all metadata to the new load.
; CHECK-LABEL: mask_dropped:
; CHECK-NEXT: load a
; CHECK-NEXT: end
define <2 x i32> @mask_dropped(ptr dereferenceable(8) align 8 %p, <2 x i1> %lanes) {
  %v = call <2 x i32> @llvm.masked.load(ptr align 8 %p, <2 x i1> %lanes, <2 x i32> zeroinitializer), !a !{}, !checked !{}
  ret <2 x i32> %v
}

; CHECK-LABEL: free_above_its_test:
; CHECK-NEXT: call @free a
; CHECK-NEXT: end
define void @free_above_its_test(ptr %p) minsize {
  %none = icmp eq ptr %p, null
  br i1 %none, label %end, label %some
some:
  call void @free(ptr %p), !a !{}, !checked !{}
  br label %end
end:
  ret void
}

; CHECK-LABEL: small_moves:
; CHECK-NEXT: load a checked
; CHECK-NEXT: store a checked
; CHECK-NEXT: store b checked
; CHECK-NEXT: end
define void @small_moves(ptr %p, ptr %q, ptr %r) {
  call void @llvm.memcpy(ptr %p, ptr %q, i64 4, i1 false), !a !{}, !checked !{}
  call void @llvm.memset(ptr %r, i8 1, i64 4, i1 false), !b !{}, !checked !{}
  ret void
}

; CHECK-LABEL: library_call:
; CHECK-NEXT: call @putchar a checked
; CHECK-NEXT: end
define void @library_call() {
  call i32 (ptr, ...) @printf(ptr @letter), !a !{}, !checked !{}
  ret void
}

; CHECK-LABEL: stores_of_a_diamond:
; CHECK-NEXT: store a b checked
; CHECK-NEXT: end
define void @stores_of_a_diamond(ptr %p, i1 %which) {
  br i1 %which, label %left, label %right
left:
  store i32 1, ptr %p, !a !{}, !checked !{}
  br label %end
right:
  store i32 2, ptr %p, !b !{}, !checked !{}
  br label %end
end:
  ret void
}

; CHECK-LABEL: read_of_a_copy:
; CHECK-NEXT: load a b
; CHECK-NEXT: end
define i8 @read_of_a_copy(ptr noalias readonly dereferenceable(64) %input, i64 %i) {
  %copy = alloca [64 x i8]
  call void @llvm.memcpy(ptr %copy, ptr %input, i64 64, i1 false), !a !{}
  %at = getelementptr i8, ptr %copy, i64 %i
  %v = load i8, ptr %at, !b !{}, !checked !{}
  ret i8 %v
}
