target triple = "x86_64-unknown-linux-gnu"

@slot = external hidden global i32

define hidden void @same_2() {
  store volatile i32 1, ptr @slot, !k !{i32 2}, !ok !1
  store volatile i32 2, ptr @slot
  store volatile i32 3, ptr @slot, !ok !{i32 2}
  store volatile i32 4, ptr @slot, !k !{!"both"}, !ok !1
  ret void
}

define hidden void @bare_2() {
  store volatile i32 5, ptr @slot
  ret void
}

!llvm.carry = !{!3, !0, !2}
!0 = !{!"k"}
!1 = !{!"checked", !{i32 -1, double 0.5, null}}
!2 = !{!"ok", !"all"}
!3 = !{!"other", !"all"}
