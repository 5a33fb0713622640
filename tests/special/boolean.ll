; GUARDS: global-boolean-copy
; RUN: %opt -passes=globalopt %s | %check-accesses %s

@flag = internal global i32 0
declare void @anything()

; CHECK-LABEL: set:
; CHECK-NEXT: store a
; CHECK-NEXT: end
define void @set() {
  store i32 5, ptr @flag, !a !{}
  ret void
}

; CHECK-LABEL: restore:
; CHECK-NEXT: load b
; CHECK-NEXT: load b
; CHECK-NEXT: call @anything c
; CHECK-NEXT: store d
; CHECK-NEXT: end
define void @restore() {
  %saved = load i32, ptr @flag, !b !{}
  call void @anything(), !c !{}
  store i32 %saved, ptr @flag, !d !{}
  ret void
}
