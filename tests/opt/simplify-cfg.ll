; RUN: %opt -passes='simplifycfg<hoist-common-insts;sink-common-insts;switch-to-lookup>' %s \
; RUN:   | %check-ir %s

target datalayout = "e-n8:16:32:64"
declare void @first()
declare void @second()

define void @hoisted_and_sunk(i1 %c, ptr %p) {
  br i1 %c, label %left, label %right
left:
  store i32 0, ptr %p, !a !{}, !checked !{}
  call void @first()
  store i32 1, ptr %p, !c !{}, !checked !{}
  br label %end
right:
  store i32 0, ptr %p, !b !{}
  call void @second()
  store i32 2, ptr %p, !d !{}, !checked !{}
  br label %end
end:
  ret void
}

define i32 @speculated(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %end, !a !{}
then:
  %y = add i32 %x, 1, !b !{}
  br label %end
end:
  %z = phi i32 [%x, %entry], [%y, %then], !c !{}
  ret i32 %z, !d !{}
}

define void @joined_branches(i32 %x, i32 %y) {
  %low = icmp slt i32 %x, 5, !a !{}
  br i1 %low, label %next, label %end, !b !{}
next:
  %high = icmp sgt i32 %y, 7, !c !{}
  br i1 %high, label %then, label %end, !d !{}
then:
  call void @first()
  br label %end
end:
  ret void
}

define i32 @table(i32 %x) {
entry:
  switch i32 %x, label %end [i32 0, label %zero  i32 1, label %one  i32 2, label %two], !a !{}
zero:
  br label %end
one:
  br label %end
two:
  br label %end
end:
  %y = phi i32 [0, %entry], [17, %zero], [4, %one], [90, %two]
  ret i32 %y, !b !{}
}

define void @merged_returns(i1 %c) {
  br i1 %c, label %left, label %right
left:
  call void @first()
  ret void, !a !{}
right:
  call void @second()
  ret void, !b !{}
}

define void @dead_side() {
  br i1 true, label %left, label %right, !a !{}
left:
  call void @first()
  ret void
right:
  call void @second(), !b !{}
  unreachable
}
