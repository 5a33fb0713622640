; RUN: %llc -global-isel -global-isel-abort=0 %selected %s | %check %s

; CHECK-LABEL: to_the_dag:
; CHECK-NEXT: MOV32rm a
; CHECK-NEXT: LXADD32 b
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i32 @to_the_dag(ptr %p, ptr %q) {
  %x = load i32, ptr %q, !a !{}
  %old = atomicrmw add ptr %p, i32 %x seq_cst, !b !{}
  ret i32 %old
}
