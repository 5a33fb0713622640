; The tagged store of the dead function is so far into it that its offset is also an address in
; _start.
target triple = "x86_64-unknown-linux-gnu"

@slot = hidden global i32 0

define hidden void @dead() {
  call void asm sideeffect ".fill 9000, 1, 0x90", ""()
  store volatile i32 2, ptr @slot, !k !{i32 2}
  ret void
}

define void @_start() {
  call void asm sideeffect ".fill 40000, 1, 0x90", ""()
  store volatile i32 3, ptr @slot, !k !{i32 3}
  ret void
}

!llvm.carry = !{!0}
!0 = !{!"k"}
