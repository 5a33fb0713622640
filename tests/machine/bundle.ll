; A bundle's header has the tags of its members.
; RUN: %llc -stop-after=kcfi %s | %check %s

define void @checked_call(ptr %callee) nounwind {
  call void %callee() ["kcfi"(i32 1)], !a !{}
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 4, !"kcfi", i32 1}
