; The run-time checks have the tags of the loop's exit test.
; GUARDS: version-loop
; RUN: %opt -passes=loop-versioning %s | %check-ir %s

; CHECK-LABEL: copy:
; CHECK-NEXT: getelementptr c
; CHECK-NEXT: getelementptr c
; CHECK-NEXT: icmp c
; CHECK-NEXT: icmp c
; CHECK-NEXT: and c
; CHECK-NEXT: br c
; CHECK-NEXT: br
; CHECK-NEXT: phi
; CHECK-NEXT: getelementptr
; CHECK-NEXT: getelementptr
; CHECK-NEXT: load a
; CHECK-NEXT: store b
; CHECK-NEXT: add
; CHECK-NEXT: icmp
; CHECK-NEXT: br c
; CHECK-NEXT: br
; CHECK-NEXT: phi
; CHECK-NEXT: getelementptr
; CHECK-NEXT: getelementptr
; CHECK-NEXT: load a
; CHECK-NEXT: store b
; CHECK-NEXT: add
; CHECK-NEXT: icmp
; CHECK-NEXT: br c
; CHECK-NEXT: br c
; CHECK-NEXT: br c
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @copy(ptr %to, ptr %from) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %source = getelementptr inbounds i8, ptr %from, i64 %i
  %target = getelementptr inbounds i8, ptr %to, i64 %i
  %byte = load i8, ptr %source, !a !{}
  store i8 %byte, ptr %target, !b !{}
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 100
  br i1 %done, label %end, label %loop, !c !{}
end:
  ret void
}
