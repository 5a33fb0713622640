; With no cmov, CodeGenPrepare guards the count with a branch, unless the loop asks not to.

; GUARDS: if-convert-repeat
; RUN: %llc -mtriple=i386-linux -mcpu=i386 %s | FileCheck %s --implicit-check-not='in Loop'
; RUN: sed s/llvm.loop.if_convert/nothing/ %s | %llc -mtriple=i386-linux -mcpu=i386 \
; RUN:   | FileCheck %s --check-prefixes=CHECK,SPLIT

; CHECK-LABEL: leading_zeros:
; SPLIT: in Loop
define i32 @leading_zeros(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %n, %entry ], [ %next, %loop ]
  %zeros = call i32 @llvm.ctlz(i32 %i, i1 false)
  %next = add i32 %i, %zeros
  %more = icmp ult i32 %next, 999
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret i32 %next
}

!0 = distinct !{!0, !{!"llvm.loop.if_convert"}}
