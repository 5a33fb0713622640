; GUARDS: indvars-narrow-exit
; RUN: %opt -passes=indvars %s | %check-ir %s

; CHECK-LABEL: scan:
; CHECK:      load a
; CHECK-NEXT: getelementptr
; CHECK-NEXT: icmp b c
; CHECK-NEXT: br
define void @scan(ptr %p, i8 %limit) {
entry:
  %wide.limit = zext i8 %limit to i32
  br label %loop
loop:
  %at = phi ptr [%p, %entry], [%next, %loop]
  %byte = load i8, ptr %at, !a !{}
  %wide = zext i8 %byte to i32, !b !{}
  %next = getelementptr i8, ptr %at, i64 1
  %more = icmp ult i32 %wide.limit, %wide, !c !{}
  br i1 %more, label %loop, label %end
end:
  ret void
}
