; Each tag holds the number that its store writes.
target triple = "x86_64-unknown-linux-gnu"

@slot = hidden global i32 0
$inline = comdat any

declare hidden void @library(i1)

define linkonce_odr hidden void @inline() comdat {
  store volatile i32 1, ptr @slot, !k !{i32 1}
  ret void
}

define hidden void @dead() {
  store volatile i32 2, ptr @slot, !k !{i32 2}
  ret void
}

define void @_start(i1 %c) {
  store volatile i32 3, ptr @slot, !k !{i32 3}
  call void @inline()
  call void @library(i1 %c)
  ret void
}

!llvm.carry = !{!0}
!0 = !{!"k"}
