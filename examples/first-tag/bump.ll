define void @bump(ptr %counter, i32 %step) {
  %old = load i32, ptr %counter, !my.tag !1
  %new = add i32 %old, %step
  store i32 %new, ptr %counter, !my.tag !2
  ret void
}
!llvm.carry = !{!0}
!0 = !{!"my.tag"}
!1 = !{!"read"}
!2 = !{!"write"}
