; GUARDS: mir-attach mir-operands-end mir-parse mir-print
; RUN: llc -mtriple=x86_64 %selected %s -o %t.mir
; RUN: FileCheck %s < %t.mir
; RUN: llc -mtriple=x86_64 -x mir -run-pass=none < %t.mir | FileCheck %s
; RUN: llc -mtriple=x86_64 -start-after=finalize-isel %final %t.mir -o - | FileCheck %s

; CHECK-DAG: [[ONE:![0-9]+]] = !{i64 1}
; CHECK-DAG: [[TWO:![0-9]+]] = !{i64 2}
; CHECK:     ADD32mi {{.*}}, tags("my.tag" [[ONE]], "my.tag" [[TWO]], "odd \22name\22" [[ONE]]) ::
; CHECK:     MOV8mi {{.*}}, pcsections !{{[0-9]+}}, tags("my.tag" [[ONE]]), debug-location !{{[0-9]+}} ::
; CHECK:     RET{{.*}} tags("my.tag" [[TWO]]){{$}}
define void @f(ptr %p, ptr %q) !dbg !5 {
  %old = load i32, ptr %p, !my.tag !2
  %new = add i32 %old, 1000, !odd\20\22name\22 !2
  store i32 %new, ptr %p, !my.tag !3
  store i8 0, ptr %q, !my.tag !2, !pcsections !{!"s"}, !dbg !DILocation(line: 1, scope: !5)
  ret void, !my.tag !3
}

!llvm.carry = !{!0, !1}
!llvm.dbg.cu = !{!4}
!llvm.module.flags = !{!6}
!0 = !{!"my.tag"}
!1 = !{!"odd \22name\22"}
!2 = !{i64 1}
!3 = !{i64 2}
!4 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "f", directory: ""))
!5 = distinct !DISubprogram(name: "f", type: !DISubroutineType(types: null), unit: !4, spFlags: DISPFlagDefinition)
!6 = !{i32 2, !"Debug Info Version", i32 3}
