; GUARDS: dag-combine dag-deleting machine-pass-end
; RUN: %llc -pass-remarks-output=%t.yaml -pass-remarks-analysis=carry-audit %s -o %t.s 2>&1 | FileCheck %s
; RUN: FileCheck %s --check-prefix=YAML < %t.yaml

; CHECK: removed tag a !{} of '%dead = mul i32 %x, %x{{.*}}' in f by {{.*}}: dead code
; CHECK: removed tag b !{} of '%same = add i32 %x, 0{{.*}}' in f by {{.*}}: folded to nothing
; CHECK: removed tag checked !{} of 'store i16 1{{.*}}' in f by X86 DAG->DAG Instruction Selection (combining store): dropped by the 'all' policy
; CHECK: removed tag d !{} of 'store i8 0{{.*}}' in f by {{.*}}: unreachable code
; CHECK: carry-audit: {{.*}}removed.ll: 5 entered, 1 arrived, 4 removed, 0 lost
; CHECK-NEXT: removed lost pass

; YAML:      --- !Analysis
; YAML:      Pass: carry-audit
; YAML-NEXT: Name: TagRemoved
; YAML-NEXT: Function: f
define i32 @f(ptr %p, i32 %x) {
  %dead = mul i32 %x, %x, !a !{}
  %same = add i32 %x, 0, !b !{}
  %p1 = getelementptr i8, ptr %p, i64 2
  store i16 1, ptr %p, !checked !{}
  store i16 2, ptr %p1
  ret i32 %same, !c !{}
never:
  store i8 0, ptr %p, !d !{}
  ret i32 0
}
