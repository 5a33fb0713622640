; GUARDS: forward-across-iterations licm-first-value
; RUN: %opt -passes='loop-mssa(licm),loop-load-elim' %s | %check-accesses %s

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"

; CHECK-LABEL: last_store_is_next_load:
; CHECK-NEXT: load a
; CHECK-NEXT: load a
; CHECK-NEXT: store b
; CHECK-NEXT: end
define void @last_store_is_next_load(ptr noalias %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %from = getelementptr inbounds i64, ptr %p, i64 %i
  %v = load i64, ptr %from, !a !{}
  %ahead = add nuw nsw i64 %i, 1
  %to = getelementptr inbounds i64, ptr %p, i64 %ahead
  store i64 %v, ptr %to, !b !{}
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret void
}

; CHECK-LABEL: sometimes_stored:
; CHECK-NEXT: load a
; CHECK-NEXT: store a
; CHECK-NEXT: end
define void @sometimes_stored(ptr noalias writable dereferenceable(8) align 8 %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %latch]
  %rare = icmp eq i64 %i, 99
  br i1 %rare, label %then, label %latch
then:
  store i64 %i, ptr %p, !a !{}
  br label %latch
latch:
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret void
}
