; GUARDS: resume-call
; RUN: %llc -stop-after=dwarf-eh-prepare %s | sed -n 's/^  //p' | %check-ir %s

declare void @work()
declare i32 @personality(...)

; CHECK-LABEL: two_resumes:
; CHECK-NEXT: invoke @work
; CHECK-NEXT: invoke @work
; CHECK-NEXT: landingpad
; CHECK-NEXT: call @work
; CHECK-NEXT: extractvalue a
; CHECK-NEXT: br a
; CHECK-NEXT: landingpad
; CHECK-NEXT: extractvalue b
; CHECK-NEXT: br b
; CHECK-NEXT: ret
; CHECK-NEXT: phi a b
; CHECK-NEXT: call @_Unwind_Resume a b
; CHECK-NEXT: unreachable a b
; CHECK-NEXT: end
define void @two_resumes() personality ptr @personality {
  invoke void @work() to label %next unwind label %first
next:
  invoke void @work() to label %end unwind label %second
first:
  %one = landingpad {ptr, i32} cleanup
  call void @work()
  resume {ptr, i32} %one, !a !{}
second:
  %two = landingpad {ptr, i32} cleanup
  resume {ptr, i32} %two, !b !{}
end:
  ret void
}
