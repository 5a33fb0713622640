; GUARDS: join-part-stores
; RUN: %opt -passes=aggressive-instcombine %s | %check-ir %s

target datalayout = "e-n8:16:32:64"

; CHECK-LABEL: one_claim:
; CHECK-NEXT: store a b
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @one_claim(i32 %x, ptr %p) {
  %low = trunc i32 %x to i16
  store i16 %low, ptr %p, !a !{}, !checked !{}
  %shifted = lshr i32 %x, 16, !c !{}
  %high = trunc i32 %shifted to i16
  %next = getelementptr i8, ptr %p, i64 2
  store i16 %high, ptr %next, !b !{}
  ret void
}

; CHECK-LABEL: both_claims:
; CHECK-NEXT: store a b checked
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @both_claims(i32 %x, ptr %p) {
  %low = trunc i32 %x to i16
  store i16 %low, ptr %p, !a !{}, !checked !{}
  %shifted = lshr i32 %x, 16
  %high = trunc i32 %shifted to i16
  %next = getelementptr i8, ptr %p, i64 2
  store i16 %high, ptr %next, !b !{}, !checked !{}
  ret void
}
