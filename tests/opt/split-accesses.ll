; SROA splits a wide copy along the fields of a variable. Each piece is of its own access.
; GUARDS: sroa-split-load sroa-split-load-store sroa-split-store sroa-split-store-load
; RUN: %opt -passes=sroa %s | %check-ir %s

; CHECK-LABEL: copied_out:
; CHECK-NEXT: alloca
; CHECK-NEXT: alloca
; CHECK-NEXT: store
; CHECK-NEXT: store
; CHECK-NEXT: load a
; CHECK-NEXT: bitcast a
; CHECK-NEXT: load a
; CHECK-NEXT: bitcast a
; CHECK-NEXT: store b
; CHECK-NEXT: getelementptr b
; CHECK-NEXT: store b
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @copied_out(ptr %out, float %x) {
  %pair = alloca [2 x float]
  %second = getelementptr i8, ptr %pair, i64 4
  store volatile float %x, ptr %pair
  store volatile float %x, ptr %second
  %both = load i64, ptr %pair, !a !{}
  store i64 %both, ptr %out, !b !{}
  ret void
}

; CHECK-LABEL: copied_in:
; CHECK-NEXT: alloca
; CHECK-NEXT: alloca
; CHECK-NEXT: load a
; CHECK-NEXT: getelementptr a
; CHECK-NEXT: load a
; CHECK-NEXT: bitcast b
; CHECK-NEXT: store b
; CHECK-NEXT: bitcast b
; CHECK-NEXT: store b
; CHECK-NEXT: load
; CHECK-NEXT: load
; CHECK-NEXT: ret
; CHECK-NEXT: end
define float @copied_in(ptr %in) {
  %pair = alloca [2 x float]
  %second = getelementptr i8, ptr %pair, i64 4
  %both = load i64, ptr %in, !a !{}
  store i64 %both, ptr %pair, !b !{}
  %x = load volatile float, ptr %pair
  %y = load volatile float, ptr %second
  ret float %y
}
