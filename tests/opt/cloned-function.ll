; A copy of a function has the very nodes of its original, even those that are distinct.
; GUARDS: remap-keep
; RUN: opt -S -carry-metadata=a -passes='ipsccp<func-spec>' -force-specialization %s | FileCheck %s

; CHECK: store volatile i32 {{[12]}}, {{.*}} !a [[NODE:![0-9]+]]
; CHECK: store volatile i32 {{[12]}}, {{.*}} !a [[NODE]]
define internal void @set(ptr %p, i32 %value) !dbg !2 {
  store volatile i32 %value, ptr %p, !a !3
  ret void
}

define void @caller(ptr %p) {
  call void @set(ptr %p, i32 1)
  call void @set(ptr %p, i32 2)
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "f", directory: ""))
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DISubprogram(name: "set", type: !DISubroutineType(types: null), unit: !0, spFlags: DISPFlagDefinition)
!3 = distinct !{}
