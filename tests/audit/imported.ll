; A function that ThinLTO imported is not new, so no pass has added its code.
; RUN: %opt -passes='cgscc(openmp-opt-cgscc)' %s -disable-output 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='no tag on'
; CHECK: 1 entered, 1 arrived, 0 removed, 0 lost

define available_externally void @imported(ptr %p) {
  store i32 1, ptr %p
  ret void
}

define void @own(ptr %p) {
  store i32 2, ptr %p, !a !{}
  ret void
}
