; A select in a converted loop stays one, however predictable it is.
; GUARDS: if-convert-selects
; DEFINE: %{optimize} = llc -mtriple=x86_64 -mcpu=skylake -disable-select-optimize=false -o - \
; DEFINE:   -disable-loop-level-heuristics -start-before=select-optimize -stop-after=select-optimize
; RUN: %{optimize} %s | FileCheck %s
; RUN: sed 's/, !llvm.if_converted !{}//' %s | %{optimize} | FileCheck %s --check-prefix=OTHER

; CHECK: = select i1
; OTHER-NOT: = select i1
define void @f(ptr %p, i32 %x, i32 %y) {
entry:
  br label %loop
loop:
  %again = load volatile i1, ptr %p
  %chosen = select i1 %again, i32 %x, i32 %y, !prof !{!"branch_weights", i32 1000, i32 1}
  store volatile i32 %chosen, ptr %p
  br i1 %again, label %loop, label %end, !llvm.loop !0, !llvm.if_converted !{}
end:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.if_convert"}}
