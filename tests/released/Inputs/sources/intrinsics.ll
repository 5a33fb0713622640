; Calls that LLVM 22 replaces as it reads them.
target triple = "x86_64-unknown-linux-gnu"

define <4 x i32> @f(ptr %p, <4 x i1> %mask, <4 x i32> %a) {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(i64 4, ptr %slot), !step !{!"start"}
  %loaded = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr %p, i32 4, <4 x i1> %mask, <4 x i32> %a), !step !{!"load"}
  %sum = call <4 x i32> @llvm.x86.avx512.vpdpbusd.128(<4 x i32> %a, <4 x i32> %loaded, <4 x i32> %a), !step !{!"dot"}
  call void @llvm.lifetime.end.p0(i64 4, ptr %slot), !step !{!"end"}
  ret <4 x i32> %sum
}

!llvm.carry = !{!0}
!0 = !{!"step"}
