; RUN: %llc -mattr=+avx2 %selected %s | %check %s

; CHECK-LABEL: joined_shuffles:
; CHECK-NEXT: VPSHUFDri a b
; CHECK-NEXT: VPADDDrr
; CHECK-NEXT: RET
; CHECK-NEXT: end
define <4 x i32> @joined_shuffles(<4 x i32> %x, <4 x i32> %y) {
  %first = shufflevector <4 x i32> %x, <4 x i32> poison, <4 x i32> <i32 1, i32 0, i32 3, i32 2>, !a !{}
  %second = shufflevector <4 x i32> %first, <4 x i32> poison, <4 x i32> <i32 2, i32 3, i32 0, i32 1>, !b !{}
  %r = add <4 x i32> %second, %y
  ret <4 x i32> %r
}

; CHECK-LABEL: broadcast_load:
; CHECK-NEXT: VBROADCASTSSYrm a b c
; CHECK-NEXT: RET
; CHECK-NEXT: end
define <8 x float> @broadcast_load(ptr %p) {
  %x = load float, ptr %p, !a !{}
  %one = insertelement <8 x float> poison, float %x, i32 0, !b !{}
  %r = shufflevector <8 x float> %one, <8 x float> poison, <8 x i32> zeroinitializer, !c !{}
  ret <8 x float> %r
}

; CHECK-LABEL: consecutive_loads:
; CHECK-NEXT: VMOVUPDrm a b c
; CHECK-NEXT: RET
; CHECK-NEXT: end
define <2 x double> @consecutive_loads(ptr %p) {
  %p1 = getelementptr double, ptr %p, i64 1
  %x = load double, ptr %p, !a !{}
  %y = load double, ptr %p1, !b !{}
  %one = insertelement <2 x double> poison, double %x, i32 0
  %r = insertelement <2 x double> %one, double %y, i32 1, !c !{}
  ret <2 x double> %r
}

; CHECK-LABEL: horizontal_add:
; CHECK-NEXT: VHADDPSrr a b c
; CHECK-NEXT: RET
; CHECK-NEXT: end
define <4 x float> @horizontal_add(<4 x float> %x, <4 x float> %y) {
  %even = shufflevector <4 x float> %x, <4 x float> %y, <4 x i32> <i32 0, i32 2, i32 4, i32 6>, !a !{}
  %odd = shufflevector <4 x float> %x, <4 x float> %y, <4 x i32> <i32 1, i32 3, i32 5, i32 7>, !b !{}
  %r = fadd <4 x float> %even, %odd, !c !{}
  ret <4 x float> %r
}
