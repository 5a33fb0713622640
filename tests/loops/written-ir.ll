; Whatever writes IR among the passes of code generation has loop tags in loop IDs.
; GUARDS: loop-tags-in-bitcode loop-tags-in-mir loop-tags-in-text
; DEFINE: %{expect} = FileCheck %s --implicit-check-not='!llvm.carry.loop '
; RUN: llc -mtriple=x86_64 -carry-metadata=a %selected %s -o - | %{expect}
; RUN: opt -mtriple=x86_64 -carry-metadata=a -codegenprepare -S %s | %{expect}
; RUN: opt -mtriple=x86_64 -carry-metadata=a -codegenprepare %s | llvm-dis | %{expect}

; CHECK: br i1 {{.*}} !llvm.loop [[ID:![0-9]+]]
; CHECK: [[ID]] = distinct !{[[ID]], [[TAG:![0-9]+]]}
; CHECK: [[TAG]] = !{!"llvm.loop.tag", !"a",
define void @f(ptr %p) {
entry:
  br label %loop
loop:
  %again = load volatile i1, ptr %p
  br i1 %again, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.tag", !"a", !{}}}
