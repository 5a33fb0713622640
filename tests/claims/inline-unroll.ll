; Each copy of an access has the claim of the access that it copies, and no other's.
; RUN: %opt -passes='cgscc(inline),function(loop-unroll)' %s | %check-accesses %s

define internal void @copy(ptr %from, ptr %to) {
  %value = load i32, ptr %from, !a !{}, !checked !{}
  store i32 %value, ptr %to, !b !{}
  ret void
}

; CHECK-LABEL: swap:
; CHECK-NEXT: load a checked
; CHECK-NEXT: store b
; CHECK-NEXT: load a checked
; CHECK-NEXT: store b
; CHECK-NEXT: end
define void @swap(ptr %left, ptr %right, ptr %spare) {
  call void @copy(ptr %left, ptr %spare), !checked !{}
  call void @copy(ptr %right, ptr %left)
  ret void
}

; CHECK-LABEL: twice:
; CHECK-NEXT: load a
; CHECK-NEXT: store b checked
; CHECK-NEXT: load a
; CHECK-NEXT: store b checked
; CHECK-NEXT: end
define void @twice(ptr %from, ptr %to) {
entry:
  br label %turn
turn:
  %index = phi i64 [ 0, %entry ], [ %next, %turn ]
  %source = getelementptr inbounds i32, ptr %from, i64 %index
  %value = load i32, ptr %source, !a !{}
  %target = getelementptr inbounds i32, ptr %to, i64 %index
  store i32 %value, ptr %target, !b !{}, !checked !{}
  %next = add nuw i64 %index, 1
  %goes_on = icmp ult i64 %next, 2
  br i1 %goes_on, label %turn, label %end
end:
  ret void
}
