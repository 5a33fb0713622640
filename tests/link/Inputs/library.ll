target triple = "x86_64-unknown-linux-gnu"

@slot = external hidden global i32
$inline = comdat any

define linkonce_odr hidden void @inline() comdat {
  store volatile i32 1, ptr @slot, !k !{i32 1}
  ret void
}

define hidden void @library(i1 %c) {
  store volatile i32 4, ptr @slot, !k !{i32 4}
  br i1 %c, label %rare, label %end
rare:
  store volatile i32 5, ptr @slot, !k !{i32 5}
  call void @inline()
  br label %end
end:
  ret void
}

!llvm.carry = !{!0}
!0 = !{!"k"}
