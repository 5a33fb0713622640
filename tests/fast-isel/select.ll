; RUN: %llc -O0 -fast-isel-abort=1 %selected %s | %check %s

declare i32 @callee(i32)

define i32 @folded_address_and_load(ptr %p, i64 %i, i32 %x) {
  %at = getelementptr i32, ptr %p, i64 %i, !a !{}
  %y = load i32, ptr %at, !b !{}
  %sum = add i32 %x, %y, !c !{}
  %r = xor i32 %sum, %x
  ret i32 %r, !d !{}
}

define void @folded_compare(i32 %x, ptr %p) {
  %is = icmp eq i32 %x, 5, !a !{}
  br i1 %is, label %then, label %end, !b !{}
then:
  store i32 0, ptr %p
  br label %end, !c !{}
end:
  ret void
}

define i32 @call_and_dead_code(i32 %x) {
  %dead = mul i32 %x, %x, !a !{}
  %r = call i32 @callee(i32 %x), !b !{}
  ret i32 %r
}
