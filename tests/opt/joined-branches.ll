; GUARDS: cfg-block cfg-branch-to-branch cfg-hoist-terminator cfg-merge-invokes
; GUARDS: cfg-nested-branches
; RUN: %opt -passes='simplifycfg<hoist-common-insts;sink-common-insts>' %s | %check-ir %s

declare void @work(i32)
declare void @fail(i32) noreturn
declare i32 @personality(...)

; CHECK-LABEL: nested:
; CHECK-NEXT: xor a b c
; CHECK-NEXT: br a b c
; CHECK-NEXT: call @work
; CHECK-NEXT: ret
; CHECK-NEXT: call @fail
; CHECK-NEXT: unreachable
; CHECK-NEXT: end
define void @nested(i1 %outer, i1 %inner) {
  br i1 %outer, label %left, label %right, !a !{}
left:
  br i1 %inner, label %same, label %differ, !b !{}
right:
  br i1 %inner, label %differ, label %same, !c !{}
same:
  call void @work(i32 0)
  ret void
differ:
  call void @fail(i32 1)
  unreachable
}

; CHECK-LABEL: branch_to_branch:
; CHECK-NEXT: select b
; CHECK-NEXT: select b
; CHECK-NEXT: br a b
; CHECK-NEXT: call @work
; CHECK-NEXT: call @fail
; CHECK-NEXT: unreachable
; CHECK-NEXT: ret
; CHECK-NEXT: end
define i32 @branch_to_branch(i1 %first, i1 %second, i32 %x, i32 %y) {
entry:
  br i1 %first, label %end, label %ask, !a !{}
ask:
  br i1 %second, label %end, label %other, !b !{}
other:
  call void @work(i32 0)
  call void @fail(i32 1)
  unreachable
end:
  %result = phi i32 [%x, %entry], [%y, %ask]
  ret i32 %result
}

; CHECK-LABEL: equal_terminators:
; CHECK-NEXT: invoke @work a b
; CHECK-NEXT: landingpad
; CHECK-NEXT: br
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @equal_terminators(i1 %which, i32 %x) personality ptr @personality {
  br i1 %which, label %left, label %right
left:
  invoke void @work(i32 %x) to label %end unwind label %pad, !a !{}
right:
  invoke void @work(i32 %x) to label %end unwind label %pad, !b !{}
pad:
  %caught = landingpad {ptr, i32} catch ptr null
  br label %end
end:
  ret void
}

; CHECK-LABEL: failures:
; CHECK-NEXT: br
; CHECK-NEXT: call @work
; CHECK-NEXT: br
; CHECK-NEXT: phi
; CHECK-NEXT: invoke @fail a b
; CHECK-NEXT: unreachable
; CHECK-NEXT: landingpad
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @failures(i1 %which) personality ptr @personality {
  br i1 %which, label %left, label %right
left:
  invoke void @fail(i32 1) to label %never unwind label %pad, !a !{}
right:
  call void @work(i32 0)
  invoke void @fail(i32 2) to label %never unwind label %pad, !b !{}
never:
  unreachable
pad:
  %caught = landingpad {ptr, i32} catch ptr null
  ret void
}

; CHECK-LABEL: two_entry_phi:
; CHECK-NEXT: add b
; CHECK-NEXT: mul c
; CHECK-NEXT: select a d
; CHECK-NEXT: ret
; CHECK-NEXT: end
define i32 @two_entry_phi(i1 %which, i32 %x, i32 %y) {
  br i1 %which, label %left, label %right, !a !{}
left:
  %sum = add i32 %x, 1, !b !{}
  br label %end
right:
  %product = mul i32 %y, 3, !c !{}
  br label %end
end:
  %result = phi i32 [%sum, %left], [%product, %right], !d !{}
  ret i32 %result
}
