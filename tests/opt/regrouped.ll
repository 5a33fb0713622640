; RUN: %opt -passes=reassociate %s | %check-ir %s

define i32 @power(i32 %x) {
  %square = mul i32 %x, %x, !a !{}
  %cube = mul i32 %square, %x, !b !{}
  %fourth = mul i32 %cube, %x, !c !{}
  ret i32 %fourth
}

define i32 @difference(i32 %x, i32 %y, i32 %z) {
  %sum = add i32 %x, %y, !a !{}
  %less = sub i32 %z, %sum, !b !{}
  %all = add i32 %less, 3, !c !{}
  ret i32 %all
}

define i32 @factored(i32 %x, i32 %y, i32 %z, i32 %w) {
  %one = mul i32 %x, %y, !a !{}
  %two = mul i32 %x, %z, !b !{}
  %sum = add i32 %one, %two, !c !{}
  %all = add i32 %sum, %w, !d !{}
  ret i32 %all
}
