; RUN: %llc -stop-after=force-if-convert %s | FileCheck %s --implicit-check-not=' br ' --implicit-check-not=switch
; RUN: %llc -O1 %s | FileCheck %s --check-prefix=ASM --implicit-check-not='in Loop'
; RUN: %llc -O3 %s | FileCheck %s --check-prefix=ASM --implicit-check-not='in Loop'
; ASM-COUNT-8: Inner Loop Header

; An inner join needs only its own condition.
; CHECK-LABEL: @nested(
; CHECK:      br label %loop
; CHECK:      [[INNER:%.*]] = select i1 %odd, i32 %sum, i32 %product,
; CHECK:      [[OUTER:%.*]] = select i1 %small, i32 [[INNER]], i32 %x,
; CHECK:      br i1 %more, label %loop, label %end, {{.*}}!kept
; CHECK:      ret i32 [[OUTER]]
define i32 @nested(i32 %n) {
entry:
  br label %loop
loop:
  %x = phi i32 [ 1, %entry ], [ %next, %latch ]
  %small = icmp slt i32 %x, 100
  br i1 %small, label %fork, label %latch
fork:
  %odd = trunc i32 %x to i1
  br i1 %odd, label %add, label %multiply
add:
  %sum = add i32 %x, 3
  br label %join
multiply:
  %product = mul i32 %x, %n
  br label %join
join:
  %joined = phi i32 [ %sum, %add ], [ %product, %multiply ]
  br label %latch
latch:
  %next = phi i32 [ %x, %loop ], [ %joined, %join ]
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0, !kept !{}
end:
  ret i32 %next
}

; The second condition is poison where the first is false, so `and` would not do.
; CHECK-LABEL: @poison_off_the_path(
; CHECK:      br label %loop
; CHECK:      [[BOTH:%.*]] = select i1 %fits, i1 %set, i1 false,
; CHECK-NEXT: [[TO:%.*]] = select i1 [[BOTH]], ptr %out, ptr %scratch,
; CHECK-NEXT: store i32 %i, ptr [[TO]]
; CHECK:      br i1 %more,
define void @poison_off_the_path(i32 %bits, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %fits = icmp ult i32 %i, 32
  br i1 %fits, label %test, label %latch
test:
  %shifted = lshr i32 %bits, %i
  %set = trunc i32 %shifted to i1
  br i1 %set, label %write, label %latch
write:
  store i32 %i, ptr %out
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 99
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

; CHECK-LABEL: @cases(
; CHECK:      br label %loop
; CHECK:      [[IS0:%.*]] = icmp eq i32 %low, 0
; CHECK-NEXT: [[IS3:%.*]] = icmp eq i32 %low, 3
; CHECK-NEXT: [[EITHER:%.*]] = or i1 [[IS0]], [[IS3]]
; CHECK-NEXT: select i1 [[EITHER]], i32 5, i32 7,
; CHECK:      br i1 %more,
define i32 @cases(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %low = and i32 %i, 3
  switch i32 %low, label %never [
    i32 0, label %latch
    i32 1, label %middle
    i32 2, label %middle
    i32 3, label %latch
  ]
never:
  unreachable
middle:
  br label %latch
latch:
  %step = phi i32 [ 5, %loop ], [ 5, %loop ], [ 7, %middle ]
  %next = add i32 %i, %step
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret i32 %next
}

; The trip that only leaves must not load.
; CHECK-LABEL: @test_first_and_continue(
; CHECK:      br label %loop
; CHECK:      %sum = phi i32 [ 0, %entry ], [ [[SUM:%.*]], %loop ]
; CHECK:      [[FROM:%.*]] = select i1 %more, ptr %at, ptr %scratch,
; CHECK-NEXT: %x = load i32, ptr [[FROM]]
; CHECK:      [[SUM]] = select i1 %skip, i32 %sum, i32 %added,
; CHECK-NEXT: br i1 %more, label %loop, label %end, !prof {{.*}} !llvm.loop {{.*}} !kept
define i32 @test_first_and_continue(ptr %first, ptr %last) {
entry:
  br label %loop
loop:
  %at = phi ptr [ %first, %entry ], [ %next, %body ], [ %next, %add ]
  %sum = phi i32 [ 0, %entry ], [ %sum, %body ], [ %added, %add ]
  %more = icmp ne ptr %at, %last
  br i1 %more, label %body, label %end, !prof !{!"branch_weights", i32 9, i32 1}
body:
  %x = load i32, ptr %at
  %next = getelementptr i32, ptr %at, i64 1
  %skip = icmp slt i32 %x, 0
  br i1 %skip, label %loop, label %add, !llvm.loop !0
add:
  %added = add i32 %sum, %x
  br label %loop, !llvm.loop !0, !kept !{}
end:
  ret i32 %sum
}

; Neither copy of the exit test is an early exit, although they share a latch.
; CHECK-LABEL: @two_exit_tests(
; CHECK:      br label %loop
; CHECK:      br i1 {{.*}}, label %loop, label %end
; CHECK:      %result = phi i32 [ %{{[0-9]+}}, %loop ]
define i32 @two_exit_tests(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %latch ]
  %odd = trunc i32 %i to i1
  br i1 %odd, label %add, label %double
add:
  %sum = add i32 %i, 3
  %sum.fits = icmp ult i32 %sum, %n
  br i1 %sum.fits, label %latch, label %end
double:
  %twice = shl i32 %i, 1
  %twice.fits = icmp ult i32 %twice, %n
  br i1 %twice.fits, label %latch, label %end
latch:
  %next = phi i32 [ %sum, %add ], [ %twice, %double ]
  br label %loop, !llvm.loop !0
end:
  %result = phi i32 [ %sum, %add ], [ %twice, %double ]
  ret i32 %result
}

; CHECK-LABEL: @endless(
; CHECK: br label %loop
; CHECK: select i1 %odd, ptr %out, ptr %scratch,
; CHECK: br label %loop, {{.*}}!llvm.loop
; CHECK: dead:
; CHECK-NEXT: unreachable
define void @endless(ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %odd = trunc i32 %i to i1
  br i1 %odd, label %write, label %latch
write:
  store i32 %i, ptr %out
  br label %latch
latch:
  %step = phi i32 [ 1, %loop ], [ 3, %write ], [ 5, %dead ]
  %next = add i32 %i, %step
  br label %loop, !llvm.loop !0
dead:
  br label %latch
}

; The first loop's exit is the second's header.
; CHECK-LABEL: @back_to_back(
; CHECK: br label %first
; CHECK: br i1 %more, label %first, label %second
; CHECK: %j = phi i32 [ %next, %first ], [ %halved, %second ]
; CHECK: br i1 %again, label %second, label %end
define void @back_to_back(i32 %n, ptr %out) {
entry:
  br label %first
first:
  %i = phi i32 [ 0, %entry ], [ %next, %first.latch ]
  %odd = trunc i32 %i to i1
  br i1 %odd, label %first.write, label %first.latch
first.write:
  store i32 %i, ptr %out
  br label %first.latch
first.latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %first, label %second, !llvm.loop !0
second:
  %j = phi i32 [ %next, %first.latch ], [ %halved, %second.latch ]
  %is = trunc i32 %j to i1
  br i1 %is, label %second.write, label %second.latch
second.write:
  store i32 %j, ptr %out
  br label %second.latch
second.latch:
  %halved = lshr i32 %j, 1
  %again = icmp ne i32 %halved, 0
  br i1 %again, label %second, label %end, !llvm.loop !1
end:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.if_convert"}}
!1 = distinct !{!1, !{!"llvm.loop.if_convert"}}
