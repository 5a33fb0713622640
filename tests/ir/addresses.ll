; GUARDS: prepare-promote-truncate
; RUN: %llc -stop-after=codegenprepare %s | sed -n 's/^  //p' | %check-ir %s

; CHECK-LABEL: promoted_index:
; CHECK-NEXT: zext a
; CHECK-NEXT: store
; CHECK-NEXT: zext a c
; CHECK-NEXT: br
; CHECK-NEXT: getelementptr b d
; CHECK-NEXT: getelementptr b d
; CHECK-NEXT: load e
; CHECK-NEXT: ret
; CHECK-NEXT: ret
; CHECK-NEXT: end
define i8 @promoted_index(ptr %p, i16 %x, ptr %out, i1 %go) {
  %index = zext i16 %x to i32, !a !{}
  store i32 %index, ptr %out
  %moved = add nsw i32 %index, 7, !b !{}
  %wide = sext i32 %moved to i64, !c !{}
  %at = getelementptr i8, ptr %p, i64 %wide, !d !{}
  br i1 %go, label %then, label %end
then:
  %byte = load i8, ptr %at, !e !{}
  ret i8 %byte
end:
  ret i8 0
}
