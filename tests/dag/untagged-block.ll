; The tracker sleeps in a block with no tag, also after one that had a tag.
; REQUIRES: asserts
; GUARDS: dag-clear
; RUN: llc -mtriple=x86_64 -carry-metadata=a -debug-only=carry-dag %s -o /dev/null 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='carry: mul'

; CHECK: carry: store has 1 tags
define i32 @f(ptr %p, i32 %x, i1 %go) {
  store i32 %x, ptr %p, !a !{}
  br i1 %go, label %then, label %end
then:
  %square = mul i32 %x, %x
  ret i32 %square
end:
  ret i32 0
}
