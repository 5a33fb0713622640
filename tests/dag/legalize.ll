; RUN: %llc %selected %s | %check %s

define void @wide_store(ptr %p, ptr %q, i128 %x) {
  store volatile i8 1, ptr %q
  store volatile i128 %x, ptr %p, !a !{}
  store volatile i8 2, ptr %q
  ret void
}

define void @wide_arithmetic(ptr %p, ptr %q, i128 %y) {
  %x = load i128, ptr %p, !a !{}
  %sum = add i128 %x, %y, !b !{}
  store i128 %sum, ptr %q, !c !{}
  ret void
}

define void @odd_width(ptr %p, ptr %q) {
  %x = load i24, ptr %p, !a !{}
  store i24 %x, ptr %q, !b !{}
  ret void
}

define <8 x i32> @split_vector(<8 x i32> %x, <8 x i32> %y) {
  %sum = add <8 x i32> %x, %y, !a !{}
  %r = xor <8 x i32> %sum, %x
  ret <8 x i32> %r
}

define <2 x i64> @unrolled_vector(<2 x i64> %x, <2 x i64> %y) {
  %q = udiv <2 x i64> %x, %y, !a !{}
  %r = add <2 x i64> %q, %x
  ret <2 x i64> %r
}

define double @library_call(double %x, double %y) {
  %m = frem double %x, %y, !a !{}
  %r = fadd double %m, %m
  ret double %r
}

define double @library_tail_call(double %x, double %y) {
  %r = frem double %x, %y, !a !{}
  ret double %r, !b !{}
}

define double @custom_inserter(i32 %x, double %y, double %z) {
  %is = icmp eq i32 %x, 0, !a !{}
  %chosen = select i1 %is, double %y, double %z, !b !{}
  %r = fadd double %chosen, %y
  ret double %r
}
