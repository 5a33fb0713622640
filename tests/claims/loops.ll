; GUARDS: claims-promoted-load claims-promoted-store
; RUN: %opt -passes='loop-mssa(licm,loop-idiom)' %s | %check-accesses %s

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"

declare void @check(i1) memory(none)

; CHECK-LABEL: always_loaded:
; CHECK-NEXT: load a checked
; CHECK-NEXT: store
; CHECK-NEXT: end
define void @always_loaded(ptr noalias %p, ptr %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %v = load i32, ptr %p, !a !{}, !checked !{}
  store volatile i32 %v, ptr %q
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret void
}

; CHECK-LABEL: loaded_after_a_check:
; CHECK-NEXT: load a
; CHECK-NEXT: call @check
; CHECK-NEXT: store
; CHECK-NEXT: end
define void @loaded_after_a_check(ptr noalias dereferenceable(4) align 4 %p, ptr %q, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %ok = icmp ult i64 %i, 9
  call void @check(i1 %ok)
  %v = load i32, ptr %p, !a !{}, !checked !{}
  store volatile i32 %v, ptr %q
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret void
}

; CHECK-LABEL: promoted:
; CHECK-NEXT: load a checked
; CHECK-NEXT: store b checked
; CHECK-NEXT: end
define void @promoted(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %v = load i64, ptr %p, !a !{}, !checked !{}
  %sum = add i64 %v, %i
  store i64 %sum, ptr %p, !b !{}, !checked !{}
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret void
}

; CHECK-LABEL: promoted_from_under_a_guard:
; CHECK-NEXT: load a
; CHECK-NEXT: store b
; CHECK-NEXT: end
define void @promoted_from_under_a_guard(ptr noalias writable dereferenceable(8) align 8 %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %latch]
  %rare = icmp eq i64 %i, 99
  br i1 %rare, label %then, label %latch
then:
  %v = load i64, ptr %p, !a !{}, !checked !{}
  %sum = add i64 %v, %i
  store i64 %sum, ptr %p, !b !{}, !checked !{}
  br label %latch
latch:
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret void
}

; CHECK-LABEL: half_checked_fill:
; CHECK-NEXT: call @llvm.memset.p0.i64 a b
; CHECK-NEXT: end
define void @half_checked_fill(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %low = getelementptr inbounds {i32, i32}, ptr %p, i64 %i, i32 0
  %high = getelementptr inbounds {i32, i32}, ptr %p, i64 %i, i32 1
  store i32 0, ptr %low, !a !{}, !checked !{}
  store i32 0, ptr %high, !b !{}
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret void
}

; CHECK-LABEL: checked_fill:
; CHECK-NEXT: call @llvm.memset.p0.i64 a b checked
; CHECK-NEXT: end
define void @checked_fill(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %low = getelementptr inbounds {i32, i32}, ptr %p, i64 %i, i32 0
  %high = getelementptr inbounds {i32, i32}, ptr %p, i64 %i, i32 1
  store i32 0, ptr %low, !a !{}, !checked !{}
  store i32 0, ptr %high, !b !{}, !checked !{}
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret void
}
