; RUN: %llc -disable-select-optimize=false -mcpu=skylake %selected %s | %check %s

define i32 @predictable(i32 %x, i32 %y, i32 %z) {
  %is = icmp eq i32 %x, 0, !a !{}
  %chosen = select i1 %is, i32 %y, i32 %z, !b !{}, !prof !{!"branch_weights", i32 1000, i32 1}
  %r = mul i32 %chosen, %x
  ret i32 %r
}
