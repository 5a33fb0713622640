@counter = dso_local global i32 0

define void @f(i32 %n) {
entry:
  br label %loop, !k !{!"enter"}
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr @counter, !k !{!"a b\0A\22*/;", i32 7}
  store volatile i32 %n, ptr @counter, !k !{!"a b\0A\22*/;", i32 7}
  store volatile i32 1, ptr @counter, !other !{}
  %next = add i32 %i, 1, !k !{!"step"}
  %done = icmp eq i32 %next, %n
  br i1 %done, label %end, label %loop, !k !{!"latch"}
end:
  ret void
}

define i32 @main() {
  call void @f(i32 3)
  ret i32 0
}
