; Tags are in the order of the list of kinds, then in program order. That holds whatever other
; instructions share their nodes, and however long the list is.
; GUARDS: selection-begin
; RUN: llc -mtriple=x86_64 -carry-metadata=b,a %selected %s -o - | FileCheck %s
; RUN: llc -mtriple=x86_64 -carry-metadata=w,b,x,a,y,z %selected %s -o - | FileCheck %s

; CHECK-DAG: [[ONE:![0-9]+]] = !{i32 1}
; CHECK-DAG: [[TWO:![0-9]+]] = !{i32 2}
; CHECK: MOV32mi {{.*}} tags("b" [[ONE]], "a" [[ONE]])
; CHECK: MOV32rm {{.*}} tags("b" [[TWO]], "a" [[TWO]], "a" [[ONE]])
define i32 @f(ptr %p, ptr %q) {
  store volatile i32 0, ptr %p, !a !{i32 1}, !b !{i32 1}
  %at = getelementptr i8, ptr %q, i64 4, !a !{i32 2}
  %x = load volatile i32, ptr %at, !a !{i32 1}, !b !{i32 2}
  ret i32 %x
}
