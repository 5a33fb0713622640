; Interchange moves code between the two loops, and leaves alone what is around them.
; GUARDS: claims-interchange
; RUN: %opt -passes=loop-interchange -loop-interchange-profitabilities=ignore %s | %check-accesses %s

@table = global [64 x [64 x i32]] zeroinitializer

; CHECK-LABEL: by_columns:
; CHECK-NEXT: load a checked
; CHECK-NEXT: store b
; CHECK-NEXT: store c checked
; CHECK-NEXT: end
define void @by_columns(ptr noalias %value, ptr noalias %is_done) {
entry:
  br label %before
before:
  %filler = load i32, ptr %value, !a !{}, !checked !{}
  br label %columns
columns:
  %column = phi i64 [ 0, %before ], [ %next_column, %column_done ]
  br label %rows
rows:
  %row = phi i64 [ 0, %columns ], [ %next_row, %rows ]
  %at = getelementptr inbounds [64 x [64 x i32]], ptr @table, i64 0, i64 %row, i64 %column
  store i32 %filler, ptr %at, !b !{}, !checked !{}
  %next_row = add nuw nsw i64 %row, 1
  %is_last_row = icmp eq i64 %next_row, 64
  br i1 %is_last_row, label %column_done, label %rows
column_done:
  %next_column = add nuw nsw i64 %column, 1
  %is_last_column = icmp eq i64 %next_column, 64
  br i1 %is_last_column, label %end, label %columns
end:
  store i1 true, ptr %is_done, !c !{}, !checked !{}
  ret void
}
