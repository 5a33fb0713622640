; A debug location is a tag like any other.
; GUARDS: verify-tags
; RUN: %opt -O2 %s > %t.ll
; RUN: %llc -filetype=obj %t.ll > %t.o
; RUN: llvm-tags dump --json %t.o | FileCheck %s
; RUN: %llc %selected %t.ll > %t.mir
; RUN: llc -start-after=finalize-isel -filetype=obj %t.mir -o %t.again.o
; RUN: llvm-tags dump --json %t.again.o | FileCheck %s

; CHECK: "value":[{"ir":"!DILocation(line: 2,
; CHECK: "value":[{"ir":"!DILocation(line: 3,
define i32 @f(ptr %p) !dbg !3 {
  %x = load i32, ptr %p, !dbg !4, !a !4
  %y = load i32, ptr %p, !dbg !5, !a !5
  %r = mul i32 %x, %y, !dbg !5
  ret i32 %r, !dbg !5
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 2, scope: !3)
!5 = !DILocation(line: 3, scope: !3)
