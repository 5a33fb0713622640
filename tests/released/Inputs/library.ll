; ModuleID = 'library.bc'
source_filename = "sources/library.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) uwtable
define dso_local void @bump(ptr nocapture noundef %0, i32 noundef %1) local_unnamed_addr #0 !dbg !19 {
    #dbg_value(ptr %0, !25, !DIExpression(), !28)
    #dbg_value(i32 %1, !26, !DIExpression(), !28)
  %3 = load i32, ptr %0, align 4, !dbg !29, !tbaa !33, !step !37, !ir.id !38
    #dbg_value(i32 %3, !27, !DIExpression(), !28)
  %4 = add nsw i32 %3, %1, !dbg !39, !step !43, !ir.id !44
  store i32 %4, ptr %0, align 4, !dbg !39, !tbaa !33, !step !43, !ir.id !45
  ret void, !dbg !46, !ir.id !47
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) uwtable
define dso_local i32 @total(ptr nocapture noundef readonly %0, i32 noundef %1) local_unnamed_addr #1 !dbg !48 {
    #dbg_value(ptr %0, !54, !DIExpression(), !59)
    #dbg_value(i32 %1, !55, !DIExpression(), !59)
    #dbg_value(i32 0, !56, !DIExpression(), !59)
    #dbg_value(i32 0, !57, !DIExpression(), !60)
  %3 = icmp sgt i32 %1, 0, !dbg !61, !ir.id !63, !ir.copy !64
  br i1 %3, label %.lr.ph.preheader, label %._crit_edge, !dbg !65, !ir.id !66, !ir.copy !67

.lr.ph.preheader:                                 ; preds = %2
  %wide.trip.count = zext nneg i32 %1 to i64, !dbg !61, !ir.id !63, !ir.copy !68
  br label %.lr.ph, !dbg !65

._crit_edge:                                      ; preds = %.lr.ph, %2
  %.06.lcssa = phi i32 [ 0, %2 ], [ %6, %.lr.ph ], !dbg !59
  ret i32 %.06.lcssa, !dbg !69, !ir.id !70

.lr.ph:                                           ; preds = %.lr.ph.preheader, %.lr.ph
  %indvars.iv = phi i64 [ 0, %.lr.ph.preheader ], [ %indvars.iv.next, %.lr.ph ]
  %.067 = phi i32 [ 0, %.lr.ph.preheader ], [ %6, %.lr.ph ]
    #dbg_value(i64 %indvars.iv, !57, !DIExpression(), !60)
    #dbg_value(i32 %.067, !56, !DIExpression(), !59)
  %4 = getelementptr inbounds i32, ptr %0, i64 %indvars.iv, !dbg !71, !checked !75, !ir.id !76
  %5 = load i32, ptr %4, align 4, !dbg !71, !tbaa !33, !checked !75, !ir.id !77
  %6 = add nsw i32 %5, %.067, !dbg !71, !checked !75, !ir.id !78
    #dbg_value(i32 %6, !56, !DIExpression(), !59)
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !79, !ir.id !80
    #dbg_value(i64 %indvars.iv.next, !57, !DIExpression(), !60)
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count, !dbg !61, !ir.id !63, !ir.copy !81
  br i1 %exitcond.not, label %._crit_edge, label %.lr.ph, !dbg !65, !llvm.loop !82, !ir.id !66, !ir.copy !89
}

; Function Attrs: nounwind uwtable
define dso_local i32 @notify(i32 noundef %0) local_unnamed_addr #2 !dbg !90 {
    #dbg_value(i32 %0, !94, !DIExpression(), !95)
  %2 = icmp sgt i32 %0, 0, !dbg !96, !ir.id !98
  br i1 %2, label %3, label %6, !dbg !99, !ir.id !100

3:                                                ; preds = %1
  %4 = tail call i32 @report(i32 noundef %0) #5, !dbg !101, !step !105, !ir.id !106
  %5 = mul nsw i32 %4, %0, !dbg !101, !step !105, !ir.id !107
    #dbg_value(i32 %5, !94, !DIExpression(), !95)
  br label %6, !dbg !108, !ir.id !109

6:                                                ; preds = %3, %1
  %.0 = phi i32 [ %5, %3 ], [ %0, %1 ]
    #dbg_value(i32 %.0, !94, !DIExpression(), !95)
  ret i32 %.0, !dbg !110, !ir.id !111
}

declare !dbg !112 i32 @report(i32 noundef) local_unnamed_addr #3

; Function Attrs: nounwind uwtable
define dso_local <8 x i16> @replace(<8 x i16> noundef %0, i16 noundef signext %1) local_unnamed_addr #4 !dbg !113 {
    #dbg_value(<8 x i16> %0, !122, !DIExpression(), !124)
    #dbg_value(i16 %1, !123, !DIExpression(), !124)
  %3 = insertelement <8 x i16> %0, i16 %1, i64 2, !dbg !125, !step !129, !ir.id !130
    #dbg_value(<8 x i16> %3, !122, !DIExpression(), !124)
  %4 = tail call <8 x i16> asm sideeffect "", "=x,0,~{dirflag},~{fpsr},~{flags}"(<8 x i16> %3) #5, !dbg !131, !srcloc !132, !ir.id !133
    #dbg_value(<8 x i16> %4, !122, !DIExpression(), !124)
  ret <8 x i16> %4, !dbg !134, !ir.id !135
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree norecurse nosync nounwind memory(argmem: read) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nounwind uwtable "min-legal-vector-width"="128" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7, !8}
!llvm.ident = !{!9}
!llvm.carry = !{!10, !11, !12, !13, !14}
!llvm.ids = !{!15, !16, !17, !18}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "Debian clang version 19.1.7 (3~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "sources/library.c", directory: ".", checksumkind: CSK_MD5, checksum: "29f16244868a8f357c1dd798997202af")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!9 = !{!"Debian clang version 19.1.7 (3~deb12u1)"}
!10 = !{!"step"}
!11 = !{!"kernel"}
!12 = !{!"checked", !"all"}
!13 = !{!"ir.id"}
!14 = !{!"ir.copy"}
!15 = !{i64 6820641695451152110, i32 16, !"bump", !"library.c", !"library.c:bump", i64 -5606537790755609118}
!16 = !{i64 5325806334992548110, i32 33, !"total", !"library.c", !"library.c:bump", i64 -6854717200540247308}
!17 = !{i64 6165047145216059091, i32 13, !"notify", !"library.c", !"library.c:bump", i64 -4441249373868639860}
!18 = !{i64 5357858927476756480, i32 13, !"replace", !"library.c", !"library.c:bump", i64 7069159381671217475}
!19 = distinct !DISubprogram(name: "bump", scope: !1, file: !1, line: 8, type: !20, scopeLine: 8, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !24)
!20 = !DISubroutineType(types: !21)
!21 = !{null, !22, !23}
!22 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !23, size: 64)
!23 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!24 = !{!25, !26, !27}
!25 = !DILocalVariable(name: "counter", arg: 1, scope: !19, file: !1, line: 8, type: !22)
!26 = !DILocalVariable(name: "step", arg: 2, scope: !19, file: !1, line: 8, type: !23)
!27 = !DILocalVariable(name: "old", scope: !19, file: !1, line: 9, type: !23)
!28 = !DILocation(line: 0, scope: !19)
!29 = !DILocation(line: 10, column: 3, scope: !30)
!30 = distinct !DILexicalBlock(scope: !31, file: !1, line: 10, column: 3)
!31 = distinct !DILexicalBlock(scope: !32, file: !1, line: 10, column: 3)
!32 = distinct !DILexicalBlock(scope: !19, file: !1, line: 10, column: 3)
!33 = !{!34, !34, i64 0}
!34 = !{!"int", !35, i64 0}
!35 = !{!"omnipotent char", !36, i64 0}
!36 = !{!"Simple C/C++ TBAA"}
!37 = !{!"read"}
!38 = !{i64 6820641695451152117}
!39 = !DILocation(line: 11, column: 3, scope: !40)
!40 = distinct !DILexicalBlock(scope: !41, file: !1, line: 11, column: 3)
!41 = distinct !DILexicalBlock(scope: !42, file: !1, line: 11, column: 3)
!42 = distinct !DILexicalBlock(scope: !19, file: !1, line: 11, column: 3)
!43 = !{!"write", i64 -5}
!44 = !{i64 6820641695451152121}
!45 = !{i64 6820641695451152123}
!46 = !DILocation(line: 12, column: 1, scope: !19)
!47 = !{i64 6820641695451152125}
!48 = distinct !DISubprogram(name: "total", scope: !1, file: !1, line: 14, type: !49, scopeLine: 14, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !53)
!49 = !DISubroutineType(types: !50)
!50 = !{!23, !51, !23}
!51 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !52, size: 64)
!52 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !23)
!53 = !{!54, !55, !56, !57}
!54 = !DILocalVariable(name: "values", arg: 1, scope: !48, file: !1, line: 14, type: !51)
!55 = !DILocalVariable(name: "count", arg: 2, scope: !48, file: !1, line: 14, type: !23)
!56 = !DILocalVariable(name: "sum", scope: !48, file: !1, line: 15, type: !23)
!57 = !DILocalVariable(name: "i", scope: !58, file: !1, line: 18, type: !23)
!58 = distinct !DILexicalBlock(scope: !48, file: !1, line: 18, column: 3)
!59 = !DILocation(line: 0, scope: !48)
!60 = !DILocation(line: 0, scope: !58)
!61 = !DILocation(line: 18, column: 21, scope: !62)
!62 = distinct !DILexicalBlock(scope: !58, file: !1, line: 18, column: 3)
!63 = !{i64 5325806334992548123}
!64 = !{i64 5325806334992548123, i32 0}
!65 = !DILocation(line: 18, column: 3, scope: !58)
!66 = !{i64 5325806334992548124}
!67 = !{i64 5325806334992548124, i32 0}
!68 = !{i64 5325806334992548123, i32 1}
!69 = !DILocation(line: 20, column: 3, scope: !48)
!70 = !{i64 5325806334992548142}
!71 = !DILocation(line: 19, column: 5, scope: !72)
!72 = distinct !DILexicalBlock(scope: !73, file: !1, line: 19, column: 5)
!73 = distinct !DILexicalBlock(scope: !74, file: !1, line: 19, column: 5)
!74 = distinct !DILexicalBlock(scope: !62, file: !1, line: 19, column: 5)
!75 = !{!"bounds"}
!76 = !{i64 5325806334992548130}
!77 = !{i64 5325806334992548131}
!78 = !{i64 5325806334992548133}
!79 = !DILocation(line: 18, column: 31, scope: !62)
!80 = !{i64 5325806334992548137}
!81 = !{i64 5325806334992548123, i32 2}
!82 = distinct !{!82, !65, !83, !84, !85, !86, !87}
!83 = !DILocation(line: 19, column: 5, scope: !58)
!84 = !{!"llvm.loop.mustprogress"}
!85 = !{!"llvm.loop.unroll.disable"}
!86 = !{!"llvm.loop.vectorize.width", i32 1}
!87 = !{!"llvm.loop.tag", !"kernel", !88}
!88 = !{!"total", i64 2}
!89 = !{i64 5325806334992548124, i32 1}
!90 = distinct !DISubprogram(name: "notify", scope: !1, file: !1, line: 24, type: !91, scopeLine: 24, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !93)
!91 = !DISubroutineType(types: !92)
!92 = !{!23, !23}
!93 = !{!94}
!94 = !DILocalVariable(name: "value", arg: 1, scope: !90, file: !1, line: 24, type: !23)
!95 = !DILocation(line: 0, scope: !90)
!96 = !DILocation(line: 25, column: 13, scope: !97)
!97 = distinct !DILexicalBlock(scope: !90, file: !1, line: 25, column: 7)
!98 = !{i64 6165047145216059094}
!99 = !DILocation(line: 25, column: 7, scope: !90)
!100 = !{i64 6165047145216059095}
!101 = !DILocation(line: 26, column: 5, scope: !102)
!102 = distinct !DILexicalBlock(scope: !103, file: !1, line: 26, column: 5)
!103 = distinct !DILexicalBlock(scope: !104, file: !1, line: 26, column: 5)
!104 = distinct !DILexicalBlock(scope: !97, file: !1, line: 26, column: 5)
!105 = !{!"call"}
!106 = !{i64 6165047145216059097}
!107 = !{i64 6165047145216059099}
!108 = !DILocation(line: 26, column: 5, scope: !104)
!109 = !{i64 6165047145216059101}
!110 = !DILocation(line: 27, column: 3, scope: !90)
!111 = !{i64 6165047145216059103}
!112 = !DISubprogram(name: "report", scope: !1, file: !1, line: 5, type: !91, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!113 = distinct !DISubprogram(name: "replace", scope: !1, file: !1, line: 31, type: !114, scopeLine: 31, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !121)
!114 = !DISubroutineType(types: !115)
!115 = !{!116, !116, !118}
!116 = !DIDerivedType(tag: DW_TAG_typedef, name: "words", file: !1, line: 3, baseType: !117)
!117 = !DICompositeType(tag: DW_TAG_array_type, baseType: !118, size: 128, flags: DIFlagVector, elements: !119)
!118 = !DIBasicType(name: "short", size: 16, encoding: DW_ATE_signed)
!119 = !{!120}
!120 = !DISubrange(count: 8)
!121 = !{!122, !123}
!122 = !DILocalVariable(name: "all", arg: 1, scope: !113, file: !1, line: 31, type: !116)
!123 = !DILocalVariable(name: "third", arg: 2, scope: !113, file: !1, line: 31, type: !118)
!124 = !DILocation(line: 0, scope: !113)
!125 = !DILocation(line: 32, column: 3, scope: !126)
!126 = distinct !DILexicalBlock(scope: !127, file: !1, line: 32, column: 3)
!127 = distinct !DILexicalBlock(scope: !128, file: !1, line: 32, column: 3)
!128 = distinct !DILexicalBlock(scope: !113, file: !1, line: 32, column: 3)
!129 = !{!"insert"}
!130 = !{i64 5357858927476756486}
!131 = !DILocation(line: 33, column: 3, scope: !113)
!132 = !{i64 977}
!133 = !{i64 5357858927476756489}
!134 = !DILocation(line: 34, column: 3, scope: !113)
!135 = !{i64 5357858927476756492}
