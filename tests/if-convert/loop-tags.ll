; RUN: %build-plugin %{tests}/loops/Inputs/PrintLoops.cpp -o %t.so
; RUN: %llc -load %t.so %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='in Loop' --implicit-check-not=warning

; This loop gets a new branch, since neither latch has the exit test.
; CHECK: continues: (kept){{$}}
define void @continues(ptr %first) {
entry:
  br label %loop
loop:
  %at = phi ptr [ %first, %entry ], [ %next, %body ], [ %next, %clear ]
  %x = load i32, ptr %at
  %more = icmp ne i32 %x, 0
  br i1 %more, label %body, label %end
body:
  %next = getelementptr i32, ptr %at, i64 1
  %skip = icmp slt i32 %x, 0
  br i1 %skip, label %loop, label %clear, !llvm.loop !0
clear:
  store i32 0, ptr %at
  br label %loop, !llvm.loop !0
end:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.if_convert"}, !{!"llvm.loop.tag", !"a", !{!"kept"}}}
