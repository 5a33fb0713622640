; RUN: %llc %selected %s | %check %s

define i32 @select_to_cmov(i32 %x, i32 %y, i32 %z) {
  %less = icmp slt i32 %x, %y, !a !{}
  %r = select i1 %less, i32 %z, i32 %y, !b !{}
  ret i32 %r
}

define i32 @select_of_constants(i32 %x, i32 %y) {
  %less = icmp slt i32 %x, %y, !a !{}
  %r = select i1 %less, i32 4, i32 0, !b !{}
  ret i32 %r
}

define float @select_to_minimum(float %x, float %y) {
  %less = fcmp olt float %x, %y, !a !{}
  %r = select i1 %less, float %x, float %y, !b !{}
  ret float %r
}

define i1 @inverted_setcc(i32 %x, i32 %y) {
  %less = icmp slt i32 %x, %y, !a !{}
  %r = xor i1 %less, true, !b !{}
  ret i1 %r
}

define i32 @sign_test_to_shift(i32 %x) {
  %negative = icmp slt i32 %x, 0, !a !{}
  %r = zext i1 %negative to i32, !b !{}
  ret i32 %r
}

define i1 @mask_to_test(i32 %x) {
  %bits = and i32 %x, 65537, !a !{}
  %r = icmp eq i32 %bits, 0, !b !{}
  ret i1 %r
}

define i1 @joined_zero_tests(i32 %x, i32 %y) {
  %first = icmp eq i32 %x, 0, !a !{}
  %second = icmp eq i32 %y, 0, !b !{}
  %r = and i1 %first, %second, !c !{}
  ret i1 %r
}

define i32 @setcc_to_carry(i32 %x, i32 %y, i32 %z) {
  %below = icmp ult i32 %x, %y, !a !{}
  %bit = zext i1 %below to i32
  %r = add i32 %z, %bit, !b !{}
  ret i32 %r
}

define void @compare_in_memory(ptr %p) {
  %x = load i32, ptr %p, !a !{}
  %is = icmp eq i32 %x, 5, !b !{}
  br i1 %is, label %then, label %end, !c !{}
then:
  store i32 0, ptr %p
  br label %end
end:
  ret void
}
