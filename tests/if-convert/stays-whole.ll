; Each loop is one block in IR, and code generation splits it unless it asks not to.

; GUARDS: if-convert-slow-division if-convert-tail
; RUN: %llc %s | FileCheck %s --check-prefixes=CHECK,WHOLE --implicit-check-not='in Loop'
; RUN: sed s/llvm.loop.if_convert/nothing/ %s | %llc | FileCheck %s --check-prefixes=CHECK,SPLIT
; RUN: %llc -O0 %s | FileCheck %s --implicit-check-not='in Loop'
; RUN: %llc -disable-select-optimize=false %s | FileCheck %s --implicit-check-not='in Loop'
; RUN: llc -mtriple=i386-linux -mcpu=i486 -verify-machineinstrs < %s | FileCheck %s --implicit-check-not='in Loop'

; The CMOV pseudo's custom inserter.
; CHECK-LABEL: double_by_integer:
; WHOLE: andn
; SPLIT: in Loop
define double @double_by_integer(i32 %n, double %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %n, %entry ], [ %next, %loop ]
  %sum = phi double [ %x, %entry ], [ %new, %loop ]
  %small = icmp ult i32 %i, 9
  %added = fadd double %sum, %x
  %new = select i1 %small, double %added, double %sum
  %next = add i32 %i, -1
  %more = icmp ne i32 %next, 0
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret double %new
}

; A select that only lowering makes.
; CHECK-LABEL: unsigned_to_float:
; SPLIT: in Loop
define float @unsigned_to_float(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ %n, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %new, %loop ]
  %term = uitofp i64 %i to float
  %new = fadd float %sum, %term
  %next = add i64 %i, -1
  %more = icmp ne i64 %next, 0
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret float %new
}

; CodeGenPrepare and select optimization.
; CHECK-LABEL: predictable:
; WHOLE: cmov
; SPLIT: in Loop
define i32 @predictable(i32 %n) "tune-cpu"="skylake" "target-cpu"="skylake" {
entry:
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %small = icmp ult i32 %i, 9
  %tripled = mul i32 %i, %n
  %step = select i1 %small, i32 %tripled, i32 %i, !prof !{!"branch_weights", i32 1, i32 9999}
  %next = add i32 %i, %step
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret i32 %next
}

; Cmov conversion, of a select with a memory operand.
; CHECK-LABEL: cmov_from_memory:
; WHOLE: cmov{{.*}} (%r
; SPLIT: in Loop
define i32 @cmov_from_memory(i32 %n, ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  store i32 %i, ptr %q
  %x = load i32, ptr %p
  %small = icmp ult i32 %i, 9
  %doubled = shl i32 %i, 1
  %next = select i1 %small, i32 %x, i32 %doubled
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret i32 %next
}

; Not bypassed, which would leave both divisions to run.
; CHECK-LABEL: slow_division:
; WHOLE-NOT: divl
; WHOLE:     divq
; WHOLE-NOT: divl
; SPLIT: in Loop
define i64 @slow_division(i64 %n, i64 %by) "tune-cpu"="skylake" {
entry:
  br label %loop
loop:
  %i = phi i64 [ %n, %entry ], [ %next, %loop ]
  %next = udiv i64 %i, %by
  %more = icmp ugt i64 %next, 9
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret i64 %next
}

; CHECK-LABEL: scalarized_store:
; SPLIT: in Loop
define void @scalarized_store(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i2 [ 0, %entry ], [ %next, %loop ]
  %mask = bitcast i2 %i to <2 x i1>
  call void @llvm.masked.store(<2 x i32> zeroinitializer, ptr align 4 %p, <2 x i1> %mask)
  %next = add i2 %i, 1
  %more = icmp ne i2 %next, 0
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

; CHECK-LABEL: two_conditions:
; SPLIT: in Loop
define i32 @two_conditions(i32 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %inside = icmp ult i32 %next, %n
  %at = getelementptr i32, ptr %p, i32 %i
  %x = load i32, ptr %at
  %square = mul i32 %x, %x
  %cube = mul i32 %square, %x
  %small = icmp ult i32 %cube, 999
  %more = and i1 %inside, %small
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret i32 %next
}

; CHECK-LABEL: two_jumps:
; WHOLE-NOT: jp
; SPLIT:     jp
; CHECK:     ret
define void @two_jumps(double %n, double %step) {
entry:
  br label %loop
loop:
  %x = phi double [ 0.0, %entry ], [ %next, %loop ]
  %next = fadd double %x, %step
  %more = fcmp une double %next, %n
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

; Tail merging with the loop's guard.
; CHECK-LABEL: same_tail:
; SPLIT: in Loop
define void @same_tail(ptr %p, ptr %q) minsize {
entry:
  store i32 1, ptr %q
  %first = load i32, ptr %p
  %any = icmp ne i32 %first, 0
  br i1 %any, label %loop, label %end
loop:
  store i8 2, ptr %p
  store i32 1, ptr %q
  %x = load i32, ptr %p
  %more = icmp ne i32 %x, 0
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.if_convert"}}
