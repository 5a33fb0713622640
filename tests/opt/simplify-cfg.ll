; GUARDS: cfg-common-destination cfg-speculate cfg-terminator combine-metadata ir-cloned
; GUARDS: merge-exits
; RUN: %opt -passes='simplifycfg<hoist-common-insts;sink-common-insts;switch-to-lookup>' %s \
; RUN:   | %check-ir %s

target datalayout = "e-n8:16:32:64"
declare void @first()
declare void @second()

; CHECK-LABEL: hoisted_and_sunk:
; CHECK-NEXT: store a b
; CHECK-NEXT: br
; CHECK-NEXT: call @first
; CHECK-NEXT: br
; CHECK-NEXT: call @second
; CHECK-NEXT: br
; CHECK-NEXT: phi
; CHECK-NEXT: store c checked d
; CHECK-NEXT: ret
; CHECK-NEXT: end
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

; CHECK-LABEL: speculated:
; CHECK-NEXT: add b
; CHECK-NEXT: select a c
; CHECK-NEXT: ret d
; CHECK-NEXT: end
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

; CHECK-LABEL: joined_branches:
; CHECK-NEXT: icmp a
; CHECK-NEXT: icmp c
; CHECK-NEXT: select d
; CHECK-NEXT: br b d
; CHECK-NEXT: call @first
; CHECK-NEXT: br
; CHECK-NEXT: ret
; CHECK-NEXT: end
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

; CHECK-LABEL: table:
; CHECK-NEXT: icmp a
; CHECK-NEXT: br a
; CHECK-NEXT: zext a
; CHECK-NEXT: getelementptr a
; CHECK-NEXT: load a
; CHECK-NEXT: br a
; CHECK-NEXT: phi
; CHECK-NEXT: ret b
; CHECK-NEXT: end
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
  %y = phi i32 [0, %entry], [17, %zero], [4, %one], [90000, %two]
  ret i32 %y, !b !{}
}

; CHECK-LABEL: merged_returns:
; CHECK-NEXT: br
; CHECK-NEXT: ret a b
; CHECK-NEXT: call @first
; CHECK-NEXT: br
; CHECK-NEXT: call @second
; CHECK-NEXT: br
; CHECK-NEXT: end
define void @merged_returns(i1 %c) {
  br i1 %c, label %left, label %right
left:
  call void @first()
  ret void, !a !{}
right:
  call void @second()
  ret void, !b !{}
}

; CHECK-LABEL: dead_side:
; CHECK-NEXT: call @first
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @dead_side() {
  br i1 true, label %left, label %right, !a !{}
left:
  call void @first()
  ret void
right:
  call void @second(), !b !{}
  unreachable
}

; CHECK-LABEL: switch_on_select:
; CHECK-NEXT: br a b
; CHECK-NEXT: call @first
; CHECK-NEXT: br
; CHECK-NEXT: call @second
; CHECK-NEXT: br
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @switch_on_select(i1 %c) {
  %way = select i1 %c, i32 1, i32 2, !a !{}
  switch i32 %way, label %end [i32 1, label %left  i32 2, label %right], !b !{}
left:
  call void @first()
  br label %end
right:
  call void @second()
  br label %end
end:
  ret void
}

; CHECK-LABEL: compares_to_switch:
; CHECK-NEXT: switch a b c d
; CHECK-NEXT: call @first
; CHECK-NEXT: br
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @compares_to_switch(i32 %x) {
  %one = icmp eq i32 %x, 1, !a !{}
  %seven = icmp eq i32 %x, 7, !b !{}
  %either = or i1 %one, %seven, !c !{}
  br i1 %either, label %then, label %end, !d !{}
then:
  call void @first()
  br label %end
end:
  ret void
}

; CHECK-LABEL: equal_sides:
; CHECK-NEXT: call @first b c
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @equal_sides(i1 %c) {
  br i1 %c, label %left, label %right, !a !{}
left:
  call void @first(), !b !{}
  br label %end
right:
  call void @first(), !c !{}
  br label %end
end:
  ret void
}

; CHECK-LABEL: one_target:
; CHECK-NEXT: call @first b
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @one_target(i1 %c) {
  br i1 %c, label %empty, label %end, !a !{}
empty:
  br label %end
end:
  call void @first(), !b !{}
  ret void
}
