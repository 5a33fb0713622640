; A function that is selected with no tag has no tracker, until a pass gives it a tag. Each addition
; then becomes an LEA. The audit would track them all.
; REQUIRES: asserts
; RUN: %build-plugin %S/Inputs/FirstTag.cpp -o %t.so
; RUN: llc -load %t.so -mtriple=x86_64-linux -carry-metadata=a %final -stats %s -o - 2> %t.stats | %check %s
; RUN: FileCheck %s --check-prefix=STATS < %t.stats
; STATS: {{^ *}}6 carry-machine{{ +}}- Number of functions that were selected with no tag

; CHECK:      set:
; CHECK:      LEA64_32r a
define i32 @set(i32 %x, i32 %y) {
  %sum = add i32 %x, %y
  ret i32 %sum
}

; CHECK:      add:
; CHECK:      LEA64_32r a
define i32 @add(i32 %x, i32 %y) {
  %sum = add i32 %x, %y
  ret i32 %sum
}

; CHECK:      merge:
; CHECK:      LEA64_32r a
define i32 @merge(i32 %x, i32 %y) {
  %sum = add i32 %x, %y
  ret i32 %sum
}

; CHECK:      scope:
; CHECK:      LEA64_32r a
define i32 @scope(i32 %x, i32 %y) {
  %sum = add i32 %x, %y
  ret i32 %sum
}

; CHECK:      insert:
; CHECK:      LEA64_32r a
define i32 @insert(i32 %x, i32 %y) {
  %sum = add i32 %x, %y
  ret i32 %sum
}

; CHECK:      never:
; CHECK:      LEA64_32r
define i32 @never(i32 %x, i32 %y) {
  %sum = add i32 %x, %y
  ret i32 %sum
}

; CHECK:      tagged:
; CHECK:      LEA64_32r a
define i32 @tagged(i32 %x, i32 %y) {
  %sum = add i32 %x, %y, !a !{}
  ret i32 %sum
}
