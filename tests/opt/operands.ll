; InstCombine gives an instruction other operands, or makes one of several.
; GUARDS: instcombine-demanded-bits instcombine-demanded-classes instcombine-phi-operands
; RUN: %opt -passes=instcombine %s | %check-ir %s

; CHECK-LABEL: loads_of_a_phi:
; CHECK-NEXT: br
; CHECK-NEXT: br
; CHECK-NEXT: br
; CHECK-NEXT: phi
; CHECK-NEXT: load a b
; CHECK-NEXT: ret
; CHECK-NEXT: end
define i32 @loads_of_a_phi(i1 %which, ptr %p, ptr %q) {
  br i1 %which, label %left, label %right
left:
  %x = load i32, ptr %p, !a !{}
  br label %end
right:
  %y = load i32, ptr %q, !b !{}
  br label %end
end:
  %result = phi i32 [%x, %left], [%y, %right]
  ret i32 %result
}

; CHECK-LABEL: sums_of_a_phi:
; CHECK-NEXT: br
; CHECK-NEXT: br
; CHECK-NEXT: br
; CHECK-NEXT: phi
; CHECK-NEXT: mul a b
; CHECK-NEXT: ret
; CHECK-NEXT: end
define i32 @sums_of_a_phi(i1 %which, i32 %p, i32 %q) {
  br i1 %which, label %left, label %right
left:
  %x = mul i32 %p, 5, !a !{}
  br label %end
right:
  %y = mul i32 %q, 5, !b !{}
  br label %end
end:
  %result = phi i32 [%x, %left], [%y, %right]
  ret i32 %result
}

; CHECK-LABEL: demanded_bits:
; CHECK-NEXT: lshr a
; CHECK-NEXT: xor b
; CHECK-NEXT: and c
; CHECK-NEXT: ret
; CHECK-NEXT: end
define i32 @demanded_bits(i32 %x, i32 %y) {
  %high = ashr i32 %x, 4, !a !{}
  %mixed = xor i32 %high, %y, !b !{}
  %low = and i32 %mixed, 255, !c !{}
  ret i32 %low
}

; CHECK-LABEL: demanded_classes:
; CHECK-NEXT: fadd a
; CHECK-NEXT: call @llvm.arithmetic.fence.f32 b
; CHECK-NEXT: ret
; CHECK-NEXT: end
define nofpclass(inf) float @demanded_classes(float nofpclass(inf norm sub) %zero_or_nan) {
  %power = call float @llvm.exp.f32(float %zero_or_nan), !a !{}
  %kept = call float @llvm.arithmetic.fence.f32(float %power), !b !{}
  ret float %kept
}
