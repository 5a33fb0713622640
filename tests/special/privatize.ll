; GUARDS: privatize-in-callee privatize-in-caller attributor-new-call
; RUN: %opt -passes=attributor %s | %check-accesses %s

declare void @use(ptr)

; CHECK-LABEL: callee:
; CHECK-NEXT: store
; CHECK-NEXT: call @use a
; CHECK-NEXT: end
define internal i32 @callee(ptr byval(i32) %p) {
  call void @use(ptr %p), !a !{}
  ret i32 0, !b !{}
}

; CHECK-LABEL: caller:
; CHECK-NEXT: load c
; CHECK-NEXT: call @callee c
; CHECK-NEXT: end
define i32 @caller(ptr %p) {
  %r = call i32 @callee(ptr byval(i32) %p), !c !{}
  ret i32 %r, !d !{}
}
