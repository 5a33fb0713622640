; GUARDS: constant-mergeable constant-merged global-piece global-boolean
; RUN: %opt -passes=constmerge,globalopt,mergefunc -pass-remarks-analysis=carry-audit %s 2> %t \
; RUN:   | FileCheck %s
; RUN: FileCheck %s --check-prefix=AUDIT < %t

; A tag does not keep constants apart. A claim stays only if both had it.
; CHECK-NOT: @first =
; CHECK:     @second = {{.*}} c"same", !a [[BOTH:![0-9]+]]{{$}}
@first = internal unnamed_addr constant [4 x i8] c"same", !a !{i32 1}
@second = internal unnamed_addr constant [4 x i8] c"same", !a !{i32 2}, !checked !{}
; AUDIT-DAG: removed tag checked !{} of '@second' {{.*}}: dropped by the 'all' policy

; CHECK: @pair.0 = {{.*}}, !b
; CHECK: @pair.1 = {{.*}}, !b
@pair = internal global {i32, i32} zeroinitializer, !b !{}
; CHECK: @flag = {{.*}} global i1 {{.*}}, !c
@flag = internal global i32 0, !c !{}

@unused = internal global i32 0, !d !{}
; AUDIT-DAG: removed tag d !{} of '@unused' {{.*}}: the function or global was removed
declare !e !{} void @elsewhere(ptr, ptr, i32, i32, i32)
; AUDIT-DAG: removed tag e !{} of '@elsewhere' {{.*}}: only the module that defines it records its tags

define void @write(i32 %x) {
  store i32 %x, ptr @pair
  store i32 %x, ptr getelementptr (i8, ptr @pair, i64 4)
  store i32 7, ptr @flag
  ret void
}

; CHECK: define void @read() {{.*}}!f [[ALL:![0-9]+]] {
define void @read() !f !{i32 1} {
  %x = load i32, ptr @pair
  %y = load i32, ptr getelementptr (i8, ptr @pair, i64 4)
  %z = load i32, ptr @flag
  call void @elsewhere(ptr @first, ptr @second, i32 %x, i32 %y, i32 %z)
  ret void
}

; What is left of a merged function is a thunk, which keeps its own.
; CHECK: define void @read_too() {{.*}}!f [[TWO:![0-9]+]] {
define void @read_too() !f !{i32 2} {
  %x = load i32, ptr @pair
  %y = load i32, ptr getelementptr (i8, ptr @pair, i64 4)
  %z = load i32, ptr @flag
  call void @elsewhere(ptr @first, ptr @second, i32 %x, i32 %y, i32 %z)
  ret void
}
; CHECK: [[BOTH]] = !{!"llvm.carry.set", [[TWO]], [[ONE:![0-9]+]]}
; CHECK: [[ALL]] = !{!"llvm.carry.set", [[ONE]], [[TWO]]}
