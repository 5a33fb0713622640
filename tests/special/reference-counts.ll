; GUARDS: arc-move-retain arc-move-release arc-call
; RUN: %opt -passes=objc-arc %s | %check-accesses %s

declare void @anything()

; CHECK-LABEL: moved:
; CHECK-NEXT: call @llvm.objc.retain a
; CHECK-NEXT: call @anything
; CHECK-NEXT: store
; CHECK-NEXT: call @llvm.objc.release b
; CHECK-NEXT: call @llvm.objc.retain a
; CHECK-NEXT: call @anything
; CHECK-NEXT: store
; CHECK-NEXT: call @llvm.objc.release b
; CHECK-NEXT: end
define void @moved(ptr %x, i1 %which) {
  %kept = call ptr @llvm.objc.retain(ptr %x), !a !{}
  br i1 %which, label %busy, label %idle
busy:
  call void @anything()
  store i8 0, ptr %x
  br label %end
idle:
  call void @anything()
  store i8 1, ptr %x
  br label %end
end:
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !{}, !b !{}
  ret void
}

; CHECK-LABEL: only_if_not_null:
; CHECK-NEXT: call @llvm.objc.release a
; CHECK-NEXT: end
define void @only_if_not_null(ptr %x, i1 %which) {
entry:
  br i1 %which, label %some, label %end
some:
  br label %end
end:
  %p = phi ptr [%x, %some], [null, %entry]
  call void @llvm.objc.release(ptr %p), !clang.imprecise_release !{}, !a !{}
  ret void
}
