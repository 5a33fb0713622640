; GUARDS: narrow-load-group narrow-store-group
; RUN: %opt -passes=loop-vectorize,slp-vectorizer,instcombine,simplifycfg -force-vector-interleave=1 -force-vector-width=2 %s | %check-accesses %s

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"

@table = global [1024 x i32] zeroinitializer, align 16

; CHECK-LABEL: widened:
; CHECK-NEXT: load a checked
; CHECK-NEXT: store b
; CHECK-NEXT: end
define void @widened(ptr noalias %p, ptr noalias %q) "target-cpu"="haswell" {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %from = getelementptr inbounds i32, ptr %q, i64 %i
  %v = load i32, ptr %from, !a !{}, !checked !{}
  %to = getelementptr inbounds i32, ptr %p, i64 %i
  store i32 %v, ptr %to, !b !{}
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 1024
  br i1 %done, label %end, label %loop
end:
  ret void
}

; CHECK-LABEL: gathered:
; CHECK-NEXT: load
; CHECK-NEXT: load
; CHECK-NEXT: load a
; CHECK-NEXT: load a
; CHECK-NEXT: store b checked
; CHECK-NEXT: end
define void @gathered(ptr noalias %p, ptr noalias %q, ptr noalias %indices) "target-cpu"="haswell" {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %at = getelementptr inbounds i64, ptr %indices, i64 %i
  %k = load i64, ptr %at
  %from = getelementptr inbounds double, ptr %q, i64 %k
  %v = load double, ptr %from, !a !{}
  %to = getelementptr inbounds double, ptr %p, i64 %i
  store double %v, ptr %to, !b !{}, !checked !{}
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 1024
  br i1 %done, label %end, label %loop
end:
  ret void
}

; CHECK-LABEL: narrowed_groups:
; CHECK-NEXT: load a b
; CHECK-NEXT: store c d
; CHECK-NEXT: end
define void @narrowed_groups(ptr noalias %p, ptr noalias %q) "target-cpu"="x86-64" {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %low = getelementptr inbounds {i64, i64}, ptr %p, i64 %i, i32 0
  %high = getelementptr inbounds {i64, i64}, ptr %p, i64 %i, i32 1
  %x = load i64, ptr %low, !a !{}, !checked !{}
  %y = load i64, ptr %high, !b !{}
  %to0 = getelementptr inbounds {i64, i64}, ptr %q, i64 %i, i32 0
  %to1 = getelementptr inbounds {i64, i64}, ptr %q, i64 %i, i32 1
  store i64 %x, ptr %to0, !c !{}
  store i64 %y, ptr %to1, !d !{}, !checked !{}
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 1024
  br i1 %done, label %end, label %loop
end:
  ret void
}

; CHECK-LABEL: safe_load_loses_its_mask:
; CHECK-NEXT: load
; CHECK-NEXT: load a
; CHECK-NEXT: store
; CHECK-NEXT: end
define void @safe_load_loses_its_mask(ptr noalias %p) "target-cpu"="haswell" {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %latch]
  %to = getelementptr inbounds i32, ptr %p, i64 %i
  %old = load i32, ptr %to
  %wanted = icmp eq i32 %old, 0
  br i1 %wanted, label %then, label %latch
then:
  %from = getelementptr inbounds i32, ptr @table, i64 %i
  %v = load i32, ptr %from, !a !{}, !checked !{}
  br label %latch
latch:
  %r = phi i32 [%v, %then], [1, %loop]
  store i32 %r, ptr %to
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 1024
  br i1 %done, label %end, label %loop
end:
  ret void
}

; CHECK-LABEL: lanes:
; CHECK-NEXT: load a b
; CHECK-NEXT: store c checked d
; CHECK-NEXT: end
define void @lanes(ptr noalias %p, ptr noalias %q) "target-cpu"="haswell" {
  %q1 = getelementptr double, ptr %q, i64 1
  %p1 = getelementptr double, ptr %p, i64 1
  %x = load double, ptr %q, !a !{}, !checked !{}
  %y = load double, ptr %q1, !b !{}
  store double %x, ptr %p, !c !{}, !checked !{}
  store double %y, ptr %p1, !d !{}, !checked !{}
  ret void
}
