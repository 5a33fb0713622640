; GUARDS: dse-merge-stores early-cse memcpyopt-visit sroa-slice
; RUN: %opt -passes='sroa,early-cse<memssa>,gvn,memcpyopt,dse' %s | %check-ir %s

declare void @clobber()

; CHECK-LABEL: promoted:
; CHECK-NEXT: br
; CHECK-NEXT: call @clobber
; CHECK-NEXT: br
; CHECK-NEXT: phi
; CHECK-NEXT: ret
; CHECK-NEXT: end
define i32 @promoted(i1 %c, i32 %x) {
  %slot = alloca i32, !a !{}
  store i32 0, ptr %slot, !b !{}
  br i1 %c, label %then, label %end
then:
  call void @clobber()
  store i32 %x, ptr %slot, !c !{}
  br label %end
end:
  %y = load i32, ptr %slot, !d !{}
  ret i32 %y
}

; CHECK-LABEL: split_copy:
; CHECK-NEXT: load a
; CHECK-NEXT: getelementptr a
; CHECK-NEXT: load a
; CHECK-NEXT: add
; CHECK-NEXT: ret
; CHECK-NEXT: end
define i32 @split_copy(ptr %from) {
  %pair = alloca {i32, i32}
  call void @llvm.memcpy.p0.p0.i64(ptr %pair, ptr %from, i64 8, i1 false), !a !{}
  %at = getelementptr i32, ptr %pair, i64 1
  %x = load i32, ptr %pair, !b !{}
  %y = load i32, ptr %at, !c !{}
  %sum = add i32 %x, %y
  ret i32 %sum
}

; CHECK-LABEL: equals:
; CHECK-NEXT: load a b
; CHECK-NEXT: mul c d
; CHECK-NEXT: add
; CHECK-NEXT: ret
; CHECK-NEXT: end
define i32 @equals(ptr %p, i32 %x) {
  %first = load i32, ptr %p, !a !{}, !checked !{}
  %second = load i32, ptr %p, !b !{}
  %one = mul i32 %first, %x, !c !{}
  %other = mul i32 %x, %second, !d !{}
  %sum = add i32 %one, %other
  ret i32 %sum
}

; CHECK-LABEL: partly_redundant:
; CHECK-NEXT: br
; CHECK-NEXT: store a
; CHECK-NEXT: br
; CHECK-NEXT: call @clobber
; CHECK-NEXT: load b
; CHECK-NEXT: br
; CHECK-NEXT: phi b
; CHECK-NEXT: ret
; CHECK-NEXT: end
define i32 @partly_redundant(i1 %c, ptr %p) {
  br i1 %c, label %left, label %right
left:
  store i32 1, ptr %p, !a !{}
  br label %end
right:
  call void @clobber()
  br label %end
end:
  %x = load i32, ptr %p, !b !{}
  ret i32 %x
}

; CHECK-LABEL: two_fills:
; CHECK-NEXT: getelementptr
; CHECK-NEXT: getelementptr
; CHECK-NEXT: getelementptr
; CHECK-NEXT: getelementptr
; CHECK-NEXT: call @llvm.memset.p0.i64 a b c
; CHECK-NEXT: call @llvm.memset.p0.i64 d e
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @two_fills(ptr noalias %p) {
  %p1 = getelementptr i64, ptr %p, i64 1
  %p2 = getelementptr i64, ptr %p, i64 2
  %p8 = getelementptr i64, ptr %p, i64 8
  %p9 = getelementptr i64, ptr %p, i64 9
  call void @llvm.memset.p0.i64(ptr %p2, i8 0, i64 16, i1 false), !c !{}
  store i64 0, ptr %p, !a !{}
  store i64 0, ptr %p1, !b !{}
  store i64 0, ptr %p8, !d !{}
  call void @llvm.memset.p0.i64(ptr %p9, i8 0, i64 16, i1 false), !e !{}
  ret void
}

; CHECK-LABEL: patched_constant:
; CHECK-NEXT: store a b
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @patched_constant(ptr %p) {
  store i32 0, ptr %p, !a !{}
  store i8 1, ptr %p, !b !{}
  ret void
}
