; RUN: %llc %final %s | %check %s

define void @widened_byte_load(ptr %p, ptr %q) nounwind {
  %x = load i8, ptr %p, !a !{}
  store i8 %x, ptr %q
  ret void
}

define i32 @zero_extended_setcc(i32 %x, i32 %y) nounwind {
  %less = icmp slt i32 %x, %y, !a !{}
  %r = zext i1 %less to i32, !b !{}
  ret i32 %r
}

define i64 @slow_lea(i64 %x, i64 %y) nounwind "target-features"="+slow-3ops-lea" {
  %sum = add i64 %x, %y, !a !{}
  %r = add i64 %sum, 12, !b !{}
  ret i64 %r
}

define void @bundle(ptr %callee) nounwind {
  call void %callee() [ "kcfi"(i32 1) ], !a !{}
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 4, !"kcfi", i32 1}
