; GUARDS: if-convert-check
; RUN: llc -mtriple=x86_64-linux -mattr=+rtm %s -o /dev/null 2>&1 | FileCheck %s --implicit-check-not=warning

; CHECK: warning: {{.*}} loop in 'transactions' not if-converted because of a branch that code generation needs: XBEGIN
define void @transactions() {
entry:
  br label %loop
loop:
  %status = call i32 @llvm.x86.xbegin()
  %more = icmp ne i32 %status, -1
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.if_convert"}}
