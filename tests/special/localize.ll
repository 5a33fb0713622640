; GUARDS: global-localize
; RUN: %opt -passes=globalopt %s | %check-accesses %s

; The store of the first value stands for nothing, and the audit accepts that.
@only_here = internal global i32 7

; CHECK-LABEL: main:
; CHECK-NEXT: store
; CHECK-NEXT: store a
; CHECK-NEXT: load b
; CHECK-NEXT: end
define i32 @main(i32 %x) norecurse {
  store i32 %x, ptr @only_here, !a !{}
  %v = load i32, ptr @only_here, !b !{}
  ret i32 %v, !c !{}
}
