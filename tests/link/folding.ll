; GUARDS: link-begin
; RUN: llc -mtriple=x86_64-linux -carry-metadata=k -function-sections -filetype=obj %s -o %t.o

; An alias is no cause for a warning.
; RUN: ld.lld -e one %t.o -o %t
; RUN: llvm-tags dump %t 2>&1 | FileCheck %s --check-prefix=APART --implicit-check-not=warning
; APART: one k [1]
; APART: two k [2]

; RUN: ld.lld -e one --icf=all %t.o -o %t
; RUN: llvm-tags dump %t 2>&1 | FileCheck %s
; CHECK: warning: also_one and one and two share an address

@also_one = alias void (), ptr @one

define void @one() {
  ret void, !k !{i32 1}
}

define void @two() {
  ret void, !k !{i32 2}
}
