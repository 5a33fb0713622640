; GUARDS: if-convert-names
; RUN: %llc -stop-after=force-if-convert %s 2> %t | FileCheck %s
; RUN: FileCheck %s --check-prefix=SAID < %t

; A debugger must not show a value that the path taken did not assign.
; CHECK-LABEL: @assigns(
; CHECK:      #dbg_value(i32 %i,
; CHECK-NEXT: %doubled = shl i32 %i, 1, !dbg
; CHECK-NEXT: #dbg_value(i32 poison,
; CHECK-NEXT: [[X:%.*]] = select i1 %odd, i32 %doubled, i32 %i, !dbg
; CHECK-NEXT: #dbg_value(i32 [[X]],
; CHECK-NEXT: %next = add
define i32 @assigns(i32 %n) !dbg !3 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %odd = trunc i32 %i to i1
    #dbg_value(i32 %i, !4, !DIExpression(), !5)
  br i1 %odd, label %then, label %latch, !dbg !5
then:
  %doubled = shl i32 %i, 1, !dbg !5
    #dbg_value(i32 %doubled, !4, !DIExpression(), !5)
  br label %latch
latch:
  %x = phi i32 [ %i, %loop ], [ %doubled, %then ]
    #dbg_value(i32 %x, !4, !DIExpression(), !5)
  %next = add i32 %x, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret i32 %next
}

; SAID: warning: a.c:12:7: loop in 'polls' not if-converted because of a volatile access: %more = load volatile
define void @polls(ptr %p) !dbg !6 {
entry:
  br label %loop
loop:
  %more = load volatile i1, ptr %p, !dbg !DILocation(line: 12, column: 7, scope: !6)
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!7}
!0 = distinct !{!0, !{!"llvm.loop.if_convert"}}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.c", directory: "")
!3 = distinct !DISubprogram(name: "assigns", file: !2, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocalVariable(name: "x", scope: !3, type: !DIBasicType(name: "int", size: 32))
!5 = !DILocation(line: 3, scope: !3)
!6 = distinct !DISubprogram(name: "polls", file: !2, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !1)
!7 = !{i32 2, !"Debug Info Version", i32 3}
