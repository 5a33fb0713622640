; GUARDS: gisel-merge-pieces gisel-merge-stores
; REQUIRES: AArch64
; RUN: %llc -mtriple=aarch64-linux -global-isel %last %s | %check %s

; CHECK-LABEL: constants:
; CHECK-NEXT: MOVZWi
; CHECK-NEXT: MOVKWi
; CHECK-NEXT: STRWui a b c checked
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @constants(ptr %p) nounwind {
  %second = getelementptr i16, ptr %p, i64 1, !c !{}
  store i16 4, ptr %p, !a !{}, !checked !{}
  store i16 5, ptr %second, !b !{}, !checked !{}
  ret void
}

; CHECK-LABEL: pieces:
; CHECK-NEXT: STRHHui a b
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @pieces(ptr %p, i16 %x) nounwind {
  %low = trunc i16 %x to i8, !c !{}
  %shifted = lshr i16 %x, 8
  %high = trunc i16 %shifted to i8
  %second = getelementptr i8, ptr %p, i64 1
  store i8 %low, ptr %p, !a !{}, !checked !{}
  store i8 %high, ptr %second, !b !{}
  ret void
}
