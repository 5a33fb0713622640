; RUN: %opt -passes=sroa %s > %t.ll
; RUN: %llc %final %t.ll | %check %s

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"

declare dso_local void @take(i8 signext)

; CHECK-LABEL: piece_of_an_unchecked_load:
; CHECK-NEXT: MOVZX32rm8 a b
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define i32 @piece_of_an_unchecked_load(ptr %p) {
  %whole = alloca i32
  store i32 0, ptr %whole
  %v = load i8, ptr %p, !a !{}, !checked !{}
  store i8 %v, ptr %whole
  %r = load i32, ptr %whole, !b !{}
  ret i32 %r
}

; CHECK-LABEL: piece_of_an_unchecked_call:
; CHECK-NEXT: MOVSX32rm8 a b
; CHECK-NEXT: TAILJMPd64 b
; CHECK-NEXT: end
define void @piece_of_an_unchecked_call(ptr %p) {
  %v = load i8, ptr %p, !a !{}, !checked !{}
  tail call void @take(i8 signext %v), !b !{}
  ret void
}
