; SROA splits a wide copy along the fields of a variable. Each piece is of its own access.
; RUN: %opt -passes=sroa %s | %check-ir %s

define void @copied_out(ptr %out, float %x) {
  %pair = alloca [2 x float]
  %second = getelementptr i8, ptr %pair, i64 4
  store volatile float %x, ptr %pair
  store volatile float %x, ptr %second
  %both = load i64, ptr %pair, !a !{}
  store i64 %both, ptr %out, !b !{}
  ret void
}

define float @copied_in(ptr %in) {
  %pair = alloca [2 x float]
  %second = getelementptr i8, ptr %pair, i64 4
  %both = load i64, ptr %in, !a !{}
  store i64 %both, ptr %pair, !b !{}
  %x = load volatile float, ptr %pair
  %y = load volatile float, ptr %second
  ret float %y
}
