; GUARDS: thread-partial-load
; RUN: %opt -passes=jump-threading %s | %check-accesses %s

declare void @other()

; CHECK-LABEL: two_unknown_sides:
; CHECK-NEXT: store
; CHECK-NEXT: call @other
; CHECK-NEXT: load a
; CHECK-NEXT: end
define i32 @two_unknown_sides(ptr %p, i32 %x, i1 %one, i1 %two) {
entry:
  br i1 %one, label %known, label %fork
known:
  store i32 %x, ptr %p
  br label %join
fork:
  call void @other()
  br i1 %two, label %join, label %away
away:
  ret i32 5
join:
  %v = load i32, ptr %p, !a !{}
  %zero = icmp eq i32 %v, 0
  br i1 %zero, label %yes, label %no
yes:
  ret i32 3
no:
  ret i32 4
}
