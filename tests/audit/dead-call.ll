; Dead code elimination clears the operands of a call before it erases it.
; GUARDS: legacy-function-pass
; RUN: %llc -pass-remarks-analysis=carry-audit %s -o %t.s 2>&1 | FileCheck %s

; CHECK: removed tag a !{} of '%holds = call {{.*}}' in f by CodeGen Prepare: dead code
; CHECK: 1 entered, 0 arrived, 1 removed, 0 lost
declare i1 @test(i32) memory(none) nounwind willreturn

define void @f(i32 %x) {
  %holds = call i1 @test(i32 %x), !a !{}
  call void @llvm.assume(i1 %holds)
  ret void
}
