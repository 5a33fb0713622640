; Reading tags again adds no memory.
; RUN: %build-plugin %S/Inputs/ManyReads.cpp -o %t.so
; RUN: %opt -load-pass-plugin=%t.so -passes=many-reads %s -o /dev/null 2>&1 | FileCheck %s

; CHECK: one_tag: 1 tags, 0 bytes
define i32 @one_tag(i32 %x) {
  ret i32 %x, !a !{}
}

; CHECK: set_and_loop: 3 tags, 0 bytes
define void @set_and_loop(ptr %p, i1 %again) {
  store i32 0, ptr %p, !a !{}, !b !{!"llvm.carry.set", !{i32 1}, !{i32 2}}
  br label %loop
loop:
  br i1 %again, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.tag", !"c", !{}}}
