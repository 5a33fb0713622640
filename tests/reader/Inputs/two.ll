target triple = "x86_64-unknown-linux-gnu"

define i32 @first(ptr %p) {
  %x = load volatile i32, ptr %p, !k !1
  store volatile i32 7, ptr %p
  ret i32 %x, !other !2
}

define void @second(ptr %p) {
  %x = call i32 @first(ptr %p), !k !3
  ret void
}

!llvm.carry = !{!0, !4}
!0 = !{!"k"}
!1 = !{!"read", i32 -3}
!2 = !{!"</script><img src=x onerror=alert(1)>"}
!3 = !{!"call"}
!4 = !{!"other"}
