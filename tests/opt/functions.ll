; RUN: %opt -passes='always-inline,argpromotion,deadargelim,mergefunc' %s | %check-ir %s

declare void @work(i32)

define internal i32 @body(ptr %p, i1 %c) alwaysinline {
  br i1 %c, label %left, label %right
left:
  %x = load volatile i32, ptr %p, !a !{}
  ret i32 %x, !b !{}
right:
  ret i32 0, !b !{}
}

define i32 @inlined(ptr %p, i1 %c) {
  %x = call i32 @body(ptr %p, i1 %c), !c !{}
  ret i32 %x, !d !{}
}

define internal i32 @reader(ptr %p, i32 %unused) {
  %x = load i32, ptr %p, !a !{}
  ret i32 %x, !b !{}
}

define i32 @promoted_argument(ptr %p) {
  %x = call i32 @reader(ptr %p, i32 0), !c !{}
  ret i32 %x
}

define void @twin(ptr %p) unnamed_addr {
  %x = load i32, ptr %p, !a !{}, !checked !{}
  call void @work(i32 %x), !checked !{}
  ret void
}

define internal void @twin2(ptr %p) unnamed_addr {
  %x = load i32, ptr %p, !b !{}
  call void @work(i32 %x), !checked !{}
  ret void, !c !{}
}
