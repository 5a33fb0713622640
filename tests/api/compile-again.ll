; A second compile of a module in one context, as in a JIT, makes no new set.
; GUARDS: reset-reloc-directives
; REQUIRES: asserts
; RUN: llc -mtriple=x86_64 -carry-metadata=a,b -stats -filetype=obj %s -o /dev/null 2>&1 | FileCheck %s
; RUN: llc -mtriple=x86_64 -carry-metadata=a,b -stats -filetype=obj -compile-twice %s \
; RUN:   -o /dev/null 2>&1 | FileCheck %s

; CHECK: {{^ *}}2 carry-storage - Number of lasting attachments made
; CHECK: {{^ *}}1 carry-storage - Number of lasting groups made
define i32 @f(ptr %p, i32 %x) {
  %loaded = load i32, ptr %p, !a !{}
  %sum = add i32 %loaded, %x, !b !{}
  ret i32 %sum
}
