; RUN: %llc -x86-early-ifcvt -stress-early-ifcvt %final %s | %check %s

define i32 @diamond(i32 %x, i32 %y) {
  %less = icmp slt i32 %x, %y, !a !{}
  br i1 %less, label %then, label %else, !b !{}
then:
  %m = mul i32 %x, %y, !c !{}
  br label %end
else:
  %n = xor i32 %x, %y
  br label %end
end:
  %r = phi i32 [ %m, %then ], [ %n, %else ], !d !{}
  ret i32 %r
}
