; FastISel hands the wide store, and all before it, to the DAG.
; GUARDS: fast-isel-instruction
; RUN: %llc -O0 %selected %s | %check %s

; CHECK-LABEL: to_the_dag:
; CHECK-NEXT: MOV64rm a
; CHECK-NEXT: MOV64rm a
; CHECK-NEXT: MOV64mr b
; CHECK-NEXT: MOV64mr b
; CHECK-NEXT: MOV32mi c
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define void @to_the_dag(ptr %p, ptr %q) {
  %x = load i128, ptr %p, !a !{}
  store i128 %x, ptr %q, !b !{}
  store i32 1, ptr %p, !c !{}
  ret void
}
