; One call makes more nodes than the bits that a node lends its tracker can number.
; RUN: %llc -O0 -fast-isel=false %selected %s | %python %{tests}/listing.py | uniq -c \
; RUN:   | FileCheck --match-full-lines %s

; CHECK:      1 f:
; CHECK-NEXT: 34000 MOV64mi32 a
; CHECK-NEXT: 1 RET b
define void @f(ptr %p) "target-features"="-sse" {
  call void @llvm.memset.inline.p0.i64(ptr align 8 %p, i8 0, i64 272000, i1 true), !a !{}
  ret void, !b !{}
}
