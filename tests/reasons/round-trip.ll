; Reasons are in MIR. An instruction that has none there stands for IR.
; RUN: %llc -carry-reasons -carry-metadata=a:value -stop-before=%{frame-pass} %s > %t.mir
; RUN: %llc -start-before=%{frame-pass} %t.mir %reasons %s

; CHECK-LABEL: f:
; CHECK-NEXT: push prologue
; CHECK-NEXT: mulsd a
; CHECK-NEXT: movsd a spill
; CHECK-NEXT: call
; CHECK-NEXT: movsd a reload
; CHECK-NEXT: pop epilogue
; CHECK-NEXT: ret
declare void @g()
define double @f(double %x) nounwind {
  %square = fmul double %x, %x, !a !{}
  call void @g()
  ret double %square
}
