; The numbers are part of the interface: a log from an older compiler must still resolve.
; RUN: %assign %s | FileCheck %s
; RUN: %assign %s | %ids | FileCheck %s --check-prefix=IDS --match-full-lines
; RUN: %assign < %s > %t.ll && %assign < %t.ll | diff %t.ll -

; The flag, in each pipeline that starts from source.
; DEFINE: %{first} = %ids | FileCheck %s --check-prefix=FLAG
; RUN: opt -S -assign-ids -passes='default<O0>' %s | %{first}
; RUN: opt -S -assign-ids -passes='default<O2>' %s | %{first}
; RUN: opt -S -assign-ids -passes='thinlto-pre-link<O2>' %s | %{first}
; RUN: opt -S -assign-ids -passes='lto-pre-link<O1>' %s | %{first}
; RUN: opt -S -assign-ids -passes='default<O0>' -opt-bisect-limit=0 %s | %{first}
; RUN: opt -S -O2 %s | not grep ir.id
; RUN: opt -assign-ids -O0 -print-pipeline-passes -disable-output %s | FileCheck %s --check-prefix=NAMES
; NAMES: assign-ids,{{.*}}number-copies

; RUN: not %assign -assign-ids-save=%s/folder %s 2>&1 | FileCheck %s --check-prefix=UNWRITABLE
; UNWRITABLE: error: -assign-ids-save: '{{.*}}folder': Not a directory

source_filename = "src/util.c"

; FLAG: entry store 5182194306022924746
; IDS:      entry store 5182194306022924746
; IDS-NEXT: entry call 5182194306022924747
; IDS-NEXT: entry ret 5182194306022924748
define void @entry(ptr %p) {
  store volatile i32 1, ptr %p
  call void @local()
  ret void
}

; IDS-NEXT: local ret 8101693097808337825
define internal void @local() noinline optnone {
  ret void
}

; CHECK: !llvm.carry = !{[[KIND:![0-9]+]]}
; CHECK: !llvm.ids = !{[[ENTRY:![0-9]+]], [[LOCAL:![0-9]+]]}
; CHECK: [[KIND]] = !{!"ir.id"}
; CHECK: [[ENTRY]] = !{i64 5182194306022924746, i32 3, !"entry", !"util.c", !"util.c:entry", i64 {{.*}}}
; CHECK: [[LOCAL]] = !{i64 8101693097808337825, i32 1, !"local", !"util.c", !"util.c:entry", i64 {{.*}}}
