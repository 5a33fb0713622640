; Each step is a pass that llc's options know by name.
; DEFINE: %{llc} = llc -mtriple=x86_64-linux -o -
; DEFINE: %{old} = llc -mtriple=i386-linux -mcpu=i386 -o -

; GUARDS: if-convert-x86-name
; RUN: %{llc} %s -stop-before=force-if-convert | FileCheck %s --check-prefix=BRANCHES
; RUN: %{llc} %s -stop-after=force-if-convert | FileCheck %s --check-prefix=FLAT
; RUN: %{llc} %s -print-after=force-if-convert 2>&1 >/dev/null | FileCheck %s --check-prefix=FLAT
; RUN: %{llc} %s -stop-before=force-if-convert | %{llc} -x mir -run-pass=force-if-convert \
; RUN:   | FileCheck %s --check-prefix=FLAT
; BRANCHES: br i1 %small
; FLAT-NOT: br i1 %small
; FLAT:     select i1 %small

; CodeGenPrepare guards the count of zeros with a branch.
; RUN: %{old} %s -stop-before=repeat-if-convert | FileCheck %s --check-prefix=GUARDED
; RUN: %{old} %s -stop-after=repeat-if-convert | FileCheck %s --check-prefix=UNGUARDED
; GUARDED:       br i1 %cmpz
; UNGUARDED-NOT: br i1 %cmpz
; UNGUARDED:     select i1 %cmpz

; RUN: %{llc} %s -stop-before=x86-keep-if-converted > %t.mir
; RUN: FileCheck %s --check-prefix=PSEUDO < %t.mir
; RUN: %{llc} %t.mir -run-pass=x86-keep-if-converted | FileCheck %s --check-prefix=BLEND
; PSEUDO:    CMOV_FR64
; BLEND-NOT: CMOV_FR64
; BLEND:     PANDN

; Without that pass, the pseudo splits the loop, and the last one says so.
; RUN: %{llc} %t.mir -run-pass=finalize-isel,check-if-convert 2>&1 >/dev/null | FileCheck %s --check-prefix=SPLIT
; SPLIT: warning: {{.*}} loop in 'sum' not if-converted because of a branch that code generation needs

; With no request, none of them changes anything.
; RUN: sed s/llvm.loop.if_convert/nothing/ %s | %{llc} -stop-before=x86-keep-if-converted > %t.plain.mir
; RUN: %{llc} %t.plain.mir -run-pass=none > %t.before
; RUN: %{llc} %t.plain.mir -run-pass=force-if-convert,repeat-if-convert,x86-keep-if-converted,check-if-convert \
; RUN:   | diff - %t.before

define double @sum(i32 %n, double %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %n, %entry ], [ %next, %latch ]
  %sum = phi double [ %x, %entry ], [ %new, %latch ]
  %zeros = call i32 @llvm.cttz.i32(i32 %i, i1 false)
  %small = icmp ult i32 %zeros, %n
  br i1 %small, label %add, label %latch
add:
  %added = fadd double %sum, %x
  br label %latch
latch:
  %new = phi double [ %added, %add ], [ %sum, %loop ]
  %next = add i32 %i, -1
  %more = icmp ne i32 %next, 7
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret double %new
}

!0 = distinct !{!0, !{!"llvm.loop.if_convert"}}
