; RUN: %llc -mtriple=i386 %final %s | %check %s

define void @stackified(ptr %p, ptr %q) nounwind {
  %x = load x86_fp80, ptr %p, !a !{}
  %y = load x86_fp80, ptr %q
  %r = fsub x86_fp80 %x, %y, !b !{}
  store x86_fp80 %r, ptr %p, !c !{}
  ret void
}

define i32 @rounding_mode(x86_fp80 %x) nounwind {
  %r = fptosi x86_fp80 %x to i32, !a !{}
  ret i32 %r
}

define void @wide_add(ptr %p, i64 %y) nounwind {
  %x = load i64, ptr %p, !a !{}
  %r = add i64 %x, %y, !b !{}
  store i64 %r, ptr %p, !c !{}
  ret void
}
