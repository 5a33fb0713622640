; GUARDS: reason-outlined-frame reason-outlined-call
; RUN: %llc -enable-machine-outliner %s %reasons %s

; CHECK-LABEL: f1:
; CHECK-NEXT: call outlining
; CHECK-NEXT: movl
; CHECK-NEXT: ret
define void @f1(ptr %p) nounwind noredzone minsize {
  store volatile i32 11, ptr %p
  store volatile i32 12, ptr %p
  store volatile i32 13, ptr %p
  store volatile i32 14, ptr %p
  store volatile i32 101, ptr %p
  ret void
}

define void @f2(ptr %p) nounwind noredzone minsize {
  store volatile i32 11, ptr %p
  store volatile i32 12, ptr %p
  store volatile i32 13, ptr %p
  store volatile i32 14, ptr %p
  store volatile i32 202, ptr %p
  ret void
}

define void @f3(ptr %p) nounwind noredzone minsize {
  store volatile i32 11, ptr %p
  store volatile i32 12, ptr %p
  store volatile i32 13, ptr %p
  store volatile i32 14, ptr %p
  store volatile i32 303, ptr %p
  ret void
}

; CHECK-LABEL: OUTLINED_FUNCTION_0:
; CHECK-NEXT: movl
; CHECK-NEXT: movl
; CHECK-NEXT: movl
; CHECK-NEXT: movl
; CHECK-NEXT: ret outlining
