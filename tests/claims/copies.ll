; GUARDS: memcpy-of-memcpy claims-fill-range claims-aggregate-copy
; RUN: %opt -passes=memcpyopt,dse %s | %check-accesses %s

declare void @pause()
declare void @produce(ptr captures(none)) memory(argmem: write) nounwind willreturn

; CHECK-LABEL: copy_of_an_unchecked_copy:
; CHECK-NEXT: call @pause
; CHECK-NEXT: call @llvm.memcpy.p0.p0.i64 a b
; CHECK-NEXT: end
define void @copy_of_an_unchecked_copy(ptr noalias %out, ptr noalias %in) {
  %t = alloca [64 x i8]
  call void @llvm.memcpy(ptr %t, ptr %in, i64 64, i1 false), !a !{}
  call void @pause()
  call void @llvm.memcpy(ptr %out, ptr %t, i64 64, i1 false), !b !{}, !checked !{}
  ret void
}

; CHECK-LABEL: copy_of_a_checked_copy:
; CHECK-NEXT: call @pause
; CHECK-NEXT: call @llvm.memcpy.p0.p0.i64 a b checked
; CHECK-NEXT: end
define void @copy_of_a_checked_copy(ptr noalias %out, ptr noalias %in) {
  %t = alloca [64 x i8]
  call void @llvm.memcpy(ptr %t, ptr %in, i64 64, i1 false), !a !{}, !checked !{}
  call void @pause()
  call void @llvm.memcpy(ptr %out, ptr %t, i64 64, i1 false), !b !{}, !checked !{}
  ret void
}

; CHECK-LABEL: call_writes_the_copy:
; CHECK-NEXT: call @produce a
; CHECK-NEXT: end
define void @call_writes_the_copy(ptr noalias dereferenceable(64) writable %out) nounwind {
  %t = alloca [64 x i8]
  call void @produce(ptr %t), !a !{}, !checked !{}
  call void @llvm.memcpy(ptr %out, ptr %t, i64 64, i1 false), !b !{}
  ret void
}

; CHECK-LABEL: checked_range:
; CHECK-NEXT: call @llvm.memset.p0.i64 a b checked
; CHECK-NEXT: end
define void @checked_range(ptr %p) {
  %second = getelementptr i8, ptr %p, i64 8
  call void @llvm.memset(ptr %p, i8 0, i64 8, i1 false), !a !{}, !checked !{}
  store i64 0, ptr %second, !b !{}, !checked !{}
  ret void
}

; CHECK-LABEL: half_checked_range:
; CHECK-NEXT: call @llvm.memset.p0.i64 a b
; CHECK-NEXT: end
define void @half_checked_range(ptr %p) {
  %second = getelementptr i8, ptr %p, i64 8
  call void @llvm.memset(ptr %p, i8 0, i64 8, i1 false), !a !{}, !checked !{}
  store i64 0, ptr %second, !b !{}
  ret void
}

; CHECK-LABEL: aggregate:
; CHECK-NEXT: call @llvm.memcpy.p0.p0.i64 a b checked
; CHECK-NEXT: end
define void @aggregate(ptr noalias %p, ptr noalias %q) {
  %v = load [4 x i64], ptr %q, !a !{}, !checked !{}
  store [4 x i64] %v, ptr %p, !b !{}, !checked !{}
  ret void
}
