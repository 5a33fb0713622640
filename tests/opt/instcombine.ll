; GUARDS: instcombine-operands instcombine-visit track-optimizer
; RUN: %opt -passes=instcombine %s | %check-ir %s

declare i32 @printf(ptr, ...)
@line = constant [4 x i8] c"hi\0A\00"

; CHECK-LABEL: fused:
; CHECK-NEXT: add a b
; CHECK-NEXT: shl c
; CHECK-NEXT: xor
; CHECK-NEXT: ret
; CHECK-NEXT: end
define i32 @fused(i32 %x, i32 %y) {
  %first = add i32 %x, 3, !a !{}
  %second = add i32 %first, 4, !b !{}
  %other = mul i32 %y, 8, !c !{}
  %sum = xor i32 %second, %other
  ret i32 %sum
}

; CHECK-LABEL: identity:
; CHECK-NEXT: mul a
; CHECK-NEXT: ret c
; CHECK-NEXT: end
define i32 @identity(i32 %x, i32 %y) {
  %product = mul i32 %x, %y, !a !{}
  %same = or i32 %product, 0, !b !{}
  ret i32 %same, !c !{}
}

; CHECK-LABEL: inverted_in_place:
; CHECK-NEXT: br a b
; CHECK-NEXT: store
; CHECK-NEXT: br
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @inverted_in_place(i1 %c, ptr %p) {
  %not = xor i1 %c, true, !a !{}
  br i1 %not, label %then, label %end, !b !{}
then:
  store i32 1, ptr %p
  br label %end
end:
  ret void
}

; CHECK-LABEL: through_phi:
; CHECK-NEXT: br
; CHECK-NEXT: br
; CHECK-NEXT: br
; CHECK-NEXT: phi
; CHECK-NEXT: load a b
; CHECK-NEXT: ret
; CHECK-NEXT: end
define i32 @through_phi(i1 %c, ptr %p, ptr %q) {
  br i1 %c, label %left, label %right
left:
  %x = load i32, ptr %p, !a !{}, !checked !{}
  br label %end
right:
  %y = load i32, ptr %q, !b !{}
  br label %end
end:
  %z = phi i32 [%x, %left], [%y, %right]
  ret i32 %z
}

; CHECK-LABEL: joined_stores:
; CHECK-NEXT: br
; CHECK-NEXT: br
; CHECK-NEXT: br
; CHECK-NEXT: phi
; CHECK-NEXT: store a b checked
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @joined_stores(i1 %c, ptr %p) {
  br i1 %c, label %left, label %right
left:
  store i32 1, ptr %p, !a !{}, !checked !{}
  br label %end
right:
  store i32 2, ptr %p, !b !{}, !checked !{}
  br label %end
end:
  ret void
}

; CHECK-LABEL: retyped_load:
; CHECK-NEXT: load a b
; CHECK-NEXT: ret
; CHECK-NEXT: end
define float @retyped_load(ptr %p) {
  %bits = load i32, ptr %p, !a !{}
  %value = bitcast i32 %bits to float, !b !{}
  ret float %value
}

; CHECK-LABEL: small_copy:
; CHECK-NEXT: load a
; CHECK-NEXT: store a
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @small_copy(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 8, i1 false), !a !{}
  ret void
}

; CHECK-LABEL: library_call:
; CHECK-NEXT: call @puts a
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @library_call() {
  call i32 (ptr, ...) @printf(ptr @line), !a !{}
  ret void
}

; CHECK-LABEL: overwritten_and_forwarded:
; CHECK-NEXT: mul
; CHECK-NEXT: store b
; CHECK-NEXT: ret
; CHECK-NEXT: end
define i32 @overwritten_and_forwarded(ptr %p, i32 %x) {
  %y = mul i32 %x, %x
  store i32 0, ptr %p, !a !{}
  store i32 %y, ptr %p, !b !{}
  %back = load i32, ptr %p, !c !{}
  ret i32 %back
}
