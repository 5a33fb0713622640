; The vectorizer makes one call of a bucket's load, sum and store.
; REQUIRES: line-23
; RUN: %opt -passes=loop-vectorize -enable-histogram-loop-vectorization -force-vector-width=2 \
; RUN:   -force-vector-interleave=1 %s | %check-accesses %s

; CHECK-LABEL: count:
; CHECK-COUNT-2: load a
; CHECK-NEXT: call @llvm.experimental.vector.histogram.add.v2p0.i32 b c checked d
; CHECK-NEXT: end
define void @count(ptr noalias %buckets, ptr %samples) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i32, ptr %samples, i64 %i
  %sample = load i32, ptr %at, !a !{}
  %index = zext i32 %sample to i64
  %bucket = getelementptr inbounds i32, ptr %buckets, i64 %index
  %old = load i32, ptr %bucket, !b !{}, !checked !{}
  %new = add i32 %old, 1, !c !{}
  store i32 %new, ptr %bucket, !d !{}, !checked !{}
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 64
  br i1 %done, label %end, label %loop
end:
  ret void
}

; CHECK-LABEL: unchecked_load:
; CHECK-COUNT-2: load a
; CHECK-NEXT: call @llvm.experimental.vector.histogram.add.v2p0.i32 b c d
; CHECK-NEXT: end
define void @unchecked_load(ptr noalias %buckets, ptr %samples) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i32, ptr %samples, i64 %i
  %sample = load i32, ptr %at, !a !{}
  %index = zext i32 %sample to i64
  %bucket = getelementptr inbounds i32, ptr %buckets, i64 %index
  %old = load i32, ptr %bucket, !b !{}
  %new = add i32 %old, 1, !c !{}
  store i32 %new, ptr %bucket, !d !{}, !checked !{}
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 64
  br i1 %done, label %end, label %loop
end:
  ret void
}
