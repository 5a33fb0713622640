; GUARDS: if-convert-nest
; RUN: llc -mtriple=x86_64-linux -pass-remarks=force-if-convert < %s 2> %t | FileCheck %s
; RUN: FileCheck %s --check-prefix=SAID --implicit-check-not=warning --implicit-check-not=remark < %t

; The inner loop's latch is the outer's too, but the request is not.
; SAID: remark: {{.*}} loop in 'inner_asks' if-converted
; CHECK-LABEL: inner_asks:
; CHECK-NOT:   in Loop: {{.*}} Depth=2
define void @inner_asks(ptr %p, i32 %n) {
entry:
  br label %outer
outer:
  %start = load i32, ptr %p
  br label %inner
inner:
  %i = phi i32 [ %start, %outer ], [ %next, %latch ]
  %odd = trunc i32 %i to i1
  br i1 %odd, label %write, label %latch
write:
  store i32 %i, ptr %p
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %inner, label %outer, !llvm.loop !0
}

; Loop simplification makes a nest of such a loop, which could not be converted.
; RUN: opt -passes='loop-simplify,print<loops>' -disable-output %s 2>&1 | FileCheck %s --check-prefix=LOOPS
; LOOPS-LABEL: 'continues'
; LOOPS-NEXT:  Loop at depth 1
; LOOPS-NOT:   Loop at depth 2
; SAID: remark: {{.*}} loop in 'continues' if-converted
; CHECK-LABEL: continues:
; CHECK-NOT:   in Loop
define i32 @continues(ptr %first) {
entry:
  br label %loop
loop:
  %at = phi ptr [ %first, %entry ], [ %next, %body ], [ %next, %add ]
  %sum = phi i32 [ 0, %entry ], [ %sum, %body ], [ %added, %add ]
  %x = load i32, ptr %at
  %more = icmp ne i32 %x, 0
  br i1 %more, label %body, label %end
body:
  %next = getelementptr i32, ptr %at, i64 1
  %skip = icmp slt i32 %x, 0
  br i1 %skip, label %loop, label %add, !llvm.loop !0
add:
  %added = add i32 %sum, %x
  br label %loop, !llvm.loop !0
end:
  ret i32 %sum
}

!0 = distinct !{!0, !{!"llvm.loop.if_convert"}}
