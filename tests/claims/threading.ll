; Both passes only copy an access or a call, into paths on which it ran before.
; RUN: %opt -passes=dfa-jump-threading,jump-table-to-switch %s | %check-accesses %s

; CHECK-LABEL: toggle:
; CHECK-COUNT-3: store a checked
; CHECK-NEXT: store b
; CHECK-NEXT: load c checked
; CHECK-NEXT: end
define i32 @toggle(ptr %log, i32 %count) {
entry:
  br label %turn
turn:
  %done = phi i32 [ 0, %entry ], [ %next, %latch ]
  %state = phi i32 [ 1, %entry ], [ %next_state, %latch ]
  store i32 %done, ptr %log, !a !{}, !checked !{}
  switch i32 %state, label %latch [
    i32 1, label %off
    i32 2, label %on
  ]
off:
  br label %latch
on:
  store i32 7, ptr %log, !b !{}
  br label %latch
latch:
  %next_state = phi i32 [ 1, %turn ], [ 2, %off ], [ 1, %on ]
  %next = add nsw i32 %done, 1
  %goes_on = icmp slt i32 %next, %count
  br i1 %goes_on, label %turn, label %end
end:
  %last = load i32, ptr %log, !c !{}, !checked !{}
  ret i32 %last
}

@handlers = constant [2 x ptr] [ptr @first, ptr @second]

; CHECK-LABEL: dispatch:
; CHECK-NEXT: load a checked
; CHECK-NEXT: call @first b checked
; CHECK-NEXT: call @second b checked
; CHECK-NEXT: store c checked
; CHECK-NEXT: end
define void @dispatch(i64 %index, ptr %out) {
  %at = getelementptr inbounds [2 x ptr], ptr @handlers, i64 0, i64 %index
  %handler = load ptr, ptr %at, !a !{}, !checked !{}
  %result = call i32 %handler(), !b !{}, !checked !{}
  store i32 %result, ptr %out, !c !{}, !checked !{}
  ret void
}

define i32 @first() {
  ret i32 1
}

define i32 @second() {
  ret i32 2
}
