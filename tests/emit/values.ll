; GUARDS: emit-end-function emit-end-instruction emit-end-module
; RUN: llc -mtriple=x86_64-linux -carry-metadata=k -filetype=obj %s -o %t.o
; RUN: llvm-tags dump --json %t.o | FileCheck %s --match-full-lines

; The same through assembly text, and for i386, whose relocations have no addend.
; RUN: llc -mtriple=x86_64-linux -carry-metadata=k %s -o - | %as -o %t.as.o
; RUN: llvm-tags dump --json %t.as.o | FileCheck %s --match-full-lines
; RUN: llc -mtriple=i386-linux -carry-metadata=k -filetype=obj %s -o %t.32.o
; RUN: %located %t.32.o | count 7

; CHECK:      {"address":0,"file_offset":[[#]],"size":3,"section":".text","function":"f","kind":"k","value":["é \"\n",{"bytes":[255,0]},null,[]],"class":["store"],"scope":"instruction"}
; CHECK-NEXT: {{.*}},"value":[1,-1,9007199254740992,"9007199254740993","-18446744073709551617"],{{.*}}
; CHECK-NEXT: {{.*}},"value":[0.5,{"ir":"double {{0x7FF0000000000000|\+inf}}"},{"symbol":"f"},{"ir":"ptr null"}],{{.*}}
; CHECK-NEXT: {{.*}},"value":[{"cycle":1},[{"cycle":2}]],{{.*}}
; CHECK-NEXT: {{.*}},"value":[{"ir":"!DIFile(filename: \"a\", directory: \"b\")"}],{{.*}}
; CHECK-NEXT: {{.*}},"value":[1],"class":["return"],"scope":"instruction"}
; CHECK-NEXT: {{.*}},"value":[2],"class":["return"],"scope":"instruction"}
define void @f(ptr %p) {
  store volatile i8 0, ptr %p, !k !{!"\C3\A9 \22\0A", !"\FF\00", null, !{}}
  store volatile i8 1, ptr %p, !k !{i1 true, i8 255, i64 9007199254740992, i64 9007199254740993, i128 -18446744073709551617}
  store volatile i8 2, ptr %p
  store volatile i8 3, ptr %p, !k !{float 0.5, double 0x7FF0000000000000, ptr @f, ptr null}
  store volatile i8 4, ptr %p, !k !0
  store volatile i8 5, ptr %p, !k !DIFile(filename: "a", directory: "b")
  ret void, !k !{!"llvm.carry.set", !{i32 1}, !{i32 2}}
}

!0 = distinct !{!0, !{!0}}
