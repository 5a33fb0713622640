; RUN: %llc %final %s | %check %s

declare dso_local void @callee()
declare dso_local void @other()

define void @merged_tails(i1 %c, ptr %p) nounwind minsize {
  br i1 %c, label %left, label %right
left:
  store volatile i8 1, ptr %p, !a !{}
  store volatile i32 3, ptr %p, !b !{}
  store volatile i64 4, ptr %p
  ret void
right:
  store volatile i16 2, ptr %p
  store volatile i32 3, ptr %p, !c !{}
  store volatile i64 4, ptr %p
  ret void, !d !{}
}

define void @duplicated_tail(i1 %c, ptr %p) nounwind {
  br i1 %c, label %left, label %right, !a !{}
left:
  store volatile i8 1, ptr %p
  br label %end, !b !{}
right:
  store volatile i16 2, ptr %p
  br label %end
end:
  store volatile i32 3, ptr %p, !c !{}
  ret void, !d !{}
}

define void @reversed_by_placement(i32 %x, ptr %p) nounwind {
  %is = icmp eq i32 %x, 7, !a !{}
  br i1 %is, label %cold, label %end, !b !{}, !prof !{!"branch_weights", i32 1, i32 1000}
cold:
  store volatile i8 1, ptr %p
  br label %end, !c !{}
end:
  store volatile i16 2, ptr %p
  store volatile i32 3, ptr %p
  store volatile i64 4, ptr %p
  ret void
}

define void @conditional_tail_call(i32 %x) nounwind optsize {
  %is = icmp eq i32 %x, 7, !a !{}
  br i1 %is, label %left, label %right, !b !{}
left:
  tail call void @callee(), !c !{}
  ret void, !d !{}
right:
  tail call void @other(), !e !{}
  ret void
}
