; RUN: %llc -stop-after=codegenprepare %s | sed -n 's/^  //p' | %check-ir %s

declare void @work()
declare i32 @personality(...)

define i32 @sunk_address(ptr %p, i64 %i, i1 %go) {
  %at = getelementptr i32, ptr %p, i64 %i, !a !{}
  br i1 %go, label %then, label %end
then:
  %x = load i32, ptr %at, !b !{}
  ret i32 %x
end:
  ret i32 0
}

define i32 @sunk_constant_offset(ptr %p, i1 %go, i1 %which) {
entry:
  br i1 %go, label %left, label %right
left:
  %one = getelementptr i32, ptr %p, i64 4
  call void @work()
  br label %join
right:
  %two = getelementptr i32, ptr %p, i64 8
  br label %join
join:
  %at = phi ptr [%one, %left], [%two, %right], !a !{}
  %x = load i32, ptr %at, !b !{}
  ret i32 %x
}

define i64 @twice_extended(ptr %p) {
  %byte = load i8, ptr %p, !a !{}
  %half = zext i8 %byte to i16, !b !{}
  %sum = add nsw i16 %half, 2, !c !{}
  %wide = sext i16 %sum to i64, !d !{}
  ret i64 %wide
}

define i64 @zero_then_sign(ptr %p) {
  %byte = load i8, ptr %p, !a !{}
  %half = zext i8 %byte to i16, !b !{}
  %wide = sext i16 %half to i64, !c !{}
  ret i64 %wide
}
