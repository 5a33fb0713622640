; GUARDS: unfold-select
; RUN: %opt -passes=jump-threading %s | %check-ir %s

declare void @work()

; CHECK-LABEL: unfolded:
; CHECK-NEXT: br
; CHECK-NEXT: call @work
; CHECK-NEXT: br a
; CHECK-NEXT: phi
; CHECK-NEXT: icmp
; CHECK-NEXT: br
; CHECK-NEXT: call @work
; CHECK-NEXT: br
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @unfolded(i1 %first, i1 %which, i32 %x, i32 %y) {
entry:
  br i1 %first, label %choose, label %join
choose:
  call void @work()
  %chosen = select i1 %which, i32 0, i32 %x, !a !{}
  br label %join, !b !{}
join:
  %value = phi i32 [%chosen, %choose], [%y, %entry]
  %zero = icmp eq i32 %value, 0
  br i1 %zero, label %then, label %end
then:
  call void @work()
  br label %end
end:
  ret void
}
