; REQUIRES: asserts
; GUARDS: dag-print machine-print
; RUN: %llc -debug-only=isel -print-after=finalize-isel %s 2>&1 | FileCheck %s

; CHECK: Initial selection DAG
; CHECK: store<{{.*}}> tags("a" !{{[0-9]+}})
; CHECK: IR Dump After Finalize ISel
; CHECK: MOV32mi {{.*}}, tags("a" !{{[0-9]+}}) ::
define void @f(ptr %p) {
  store i32 0, ptr %p, !a !{}
  ret void
}
