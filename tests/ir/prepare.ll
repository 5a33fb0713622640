; CodeGenPrepare and loop strength reduction.
; RUN: %llc %selected %s | %check %s

declare i32 @first()
declare i32 @second()

define void @sunk_address_and_compare(ptr %p, i64 %i, i1 %c, i32 %x) {
  %at = getelementptr i32, ptr %p, i64 %i, !a !{}
  %is = icmp eq i32 %x, 3, !b !{}
  br i1 %c, label %next, label %end
next:
  store i32 1, ptr %at, !c !{}
  br i1 %is, label %last, label %end, !d !{}
last:
  store i8 2, ptr %p
  br label %end
end:
  ret void
}

define i32 @duplicated_return(i1 %c) {
  br i1 %c, label %left, label %right
left:
  %x = tail call i32 @first(), !a !{}
  br label %end
right:
  %y = tail call i32 @second()
  br label %end
end:
  %r = phi i32 [ %x, %left ], [ %y, %right ]
  ret i32 %r, !b !{}
}

define float @select_to_branch(i32 %x, float %y, float %z) "target-cpu"="skylake" {
  %is = icmp eq i32 %x, 0, !a !{}
  %slow = fdiv float %y, %z, !b !{}
  %r = select i1 %is, float %slow, float %z, !c !{}
  ret float %r
}

define i1 @overflow_check(i64 %x, i64 %y, ptr %p) {
  %sum = add i64 %x, %y, !a !{}
  %wrapped = icmp ult i64 %sum, %x, !b !{}
  store i64 %sum, ptr %p
  ret i1 %wrapped
}

define void @strength_reduction(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr [3 x i64], ptr %p, i64 %i, !a !{}
  store i64 0, ptr %at, !b !{}
  %next = add i64 %i, 1, !c !{}
  %done = icmp eq i64 %next, %n, !d !{}
  br i1 %done, label %end, label %loop, !e !{}
end:
  ret void
}
