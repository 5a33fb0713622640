; GUARDS: slp-reduction
; RUN: %opt -passes=slp-vectorizer -mattr=+avx2 -slp-threshold=-20 %s | %check-ir %s

; CHECK-LABEL: sum_and_more:
; CHECK-NEXT: load a
; CHECK-NEXT: call @llvm.vector.reduce.add.v4i32 b c d e
; CHECK-NEXT: add e
; CHECK-NEXT: ret
; CHECK-NEXT: end
define i32 @sum_and_more(ptr %p, i32 %extra) {
  %p1 = getelementptr i32, ptr %p, i64 1
  %p2 = getelementptr i32, ptr %p, i64 2
  %p3 = getelementptr i32, ptr %p, i64 3
  %x0 = load i32, ptr %p, !a !{}
  %x1 = load i32, ptr %p1
  %x2 = load i32, ptr %p2
  %x3 = load i32, ptr %p3
  %one = add i32 %x0, %x1, !b !{}
  %two = add i32 %one, %x2, !c !{}
  %three = add i32 %two, %x3, !d !{}
  %all = add i32 %three, %extra, !e !{}
  ret i32 %all
}
