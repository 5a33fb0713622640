; A second run keeps each ID, and gives out none that was ever used.
; RUN: %assign %s -o %t.1.ll && %ids < %t.1.ll > %t.1
; DEFINE: %{replace-store} = sed 's/^  store .*/  fence seq_cst/'
; RUN: %{replace-store} %t.1.ll | %assign -o %t.2.ll && %ids < %t.2.ll > %t.2
; RUN: sed 's/^  fence .*/  %%y = freeze i32 0/' %t.2.ll | %assign | %ids > %t.3
; RUN: cat %t.1 %t.2 %t.3 | FileCheck %s
; RUN: cat %t.1 %t.2 %t.3 | cut -d' ' -f3 | sort -u | count 5

; Without the list, the IDs that are there still count.
; RUN: grep -v '^!llvm.ids' %t.1.ll | %{replace-store} | %assign | %ids | cut -d' ' -f3 | sort -u | count 3

; Entries that are no ranges are passed over.
; RUN: echo '!llvm.ids = !{!0, !1} !0 = !{} !1 = !{i128 -1, null, i8 0, !0, !"", !""}' > %t.list
; RUN: cat %s %t.list | %assign | %ids | diff %t.1 -

; CHECK:      f load [[LOAD:[0-9]+]]
; CHECK-NEXT: f store {{[0-9]+}}
; CHECK-NEXT: f ret [[RET:[0-9]+]]
; CHECK-NEXT: f load [[LOAD]]
; CHECK-NEXT: f fence {{[0-9]+}}
; CHECK-NEXT: f ret [[RET]]
; CHECK-NEXT: f load [[LOAD]]
; CHECK-NEXT: f freeze {{[0-9]+}}
; CHECK-NEXT: f ret [[RET]]
source_filename = "again.c"

define i32 @f(ptr %p) {
  %x = load i32, ptr %p
  store i32 0, ptr %p
  ret i32 %x
}
