; The functions named same_N have the code of one another, and so have those named bare_N.
target triple = "x86_64-unknown-linux-gnu"

@slot = hidden global i32 0
@also_same_1 = hidden alias void (), ptr @same_1

define hidden void @same_1() {
  store volatile i32 1, ptr @slot, !k !{i32 1}, !ok !1
  store volatile i32 2, ptr @slot, !ok !1
  store volatile i32 3, ptr @slot, !ok !{i32 1}
  store volatile i32 4, ptr @slot, !k !{!"both"}
  ret void
}

define hidden void @bare_1() {
  store volatile i32 5, ptr @slot, !k !{i32 5}, !ok !1
  ret void
}

!llvm.carry = !{!0, !2}
!0 = !{!"k"}
!1 = !{!"checked", !{i32 -1, double 0.5, null}}
!2 = !{!"ok", !"all"}
