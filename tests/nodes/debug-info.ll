; A tag on the phi does not change the line of the instruction that replaces it.
; RUN: %opt -passes=instcombine %s | FileCheck %s
; RUN: sed 's/, !a !{}//' %s | opt -passes=instcombine -S | FileCheck %s

; CHECK: = sub i32 %a, {{.*}}, !dbg
define i32 @f(i1 %which, i32 %a, i32 %x, i32 %y) !dbg !3 {
  br i1 %which, label %left, label %right
left:
  %one = sub i32 %a, %x, !dbg !4
  br label %end
right:
  %two = sub i32 %a, %y, !dbg !4
  br label %end
end:
  %r = phi i32 [%one, %left], [%two, %right], !a !{}
  ret i32 %r
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 2, scope: !3)
!5 = !DILocation(line: 3, scope: !3)
