; The check of a call has the call's tags. The load of a patchable address stands for nothing.
; GUARDS: guard-check hot-patch-reference
; RUN: llc -mtriple=i686-windows-msvc -carry-metadata=a,b -carry-audit=strict %selected %s -o - \
; RUN:   | FileCheck %s

; CHECK: CALL32m {{.*}}@__guard_check_icall_fptr, {{.*}}tags("a"
define void @checked(ptr %callee) {
  call void %callee(), !a !{}
  ret void, !b !{}
}

@counter = global i32 0

define void @patched() "marked_for_windows_hot_patching" {
  store i32 1, ptr @counter, !b !{}
  ret void, !b !{}
}

!llvm.module.flags = !{!0}
!0 = !{i32 2, !"cfguard", i32 2}
