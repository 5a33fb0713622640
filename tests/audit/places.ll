; A remark names the pass, and in the DAG the stage, in which a tag went.
; GUARDS: dag-legalize-vectors legacy-loop-pass legacy-module-pass
; RUN: %llc -combiner-disabled -pass-remarks-analysis=carry-audit %s 2>&1 >/dev/null | FileCheck %s

; CHECK: removed tag a {{.*}} in whole_turn by {{.*}} (legalizing the vector rotl): folded to nothing
define <4 x i32> @whole_turn(<4 x i32> %x) {
  %same = call <4 x i32> @llvm.fshl(<4 x i32> %x, <4 x i32> %x, <4 x i32> splat (i32 32)), !a !{}
  ret <4 x i32> %same
}

; CHECK: removed tag b {{.*}} in unused_count by Loop Strength Reduction:
define void @unused_count(ptr %p) {
entry:
  br label %loop
loop:
  %count = phi i64 [0, %entry], [%next, %loop]
  %next = add i64 %count, 1, !b !{}
  %again = load volatile i1, ptr %p
  br i1 %again, label %loop, label %end
end:
  ret void
}

; CHECK: removed tag c {{.*}} in known_constant by Pre-ISel Intrinsic Lowering:
define i1 @known_constant() {
  %is = call i1 @llvm.is.constant.i32(i32 1), !c !{}
  ret i1 %is
}
