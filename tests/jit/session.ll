; GUARDS: jit-empty-relocation
; REQUIRES: clang-22, llvm-mc-22
; One test, since the program takes long to build.
; RUN: llvm-config --libs --system-libs orcjit irreader native > %t.libs
; RUN: clang++-22 -std=c++17 -fno-rtti -I %{prefix}/include %S/Inputs/Session.cpp -L %{prefix}/lib \
; RUN:   @%t.libs --ld-path=%{prefix}/bin/ld.lld -o %t

; RUN: %t lifetime %s | FileCheck %s --check-prefix=LIFE --match-full-lines
; LIFE:      added: 0
; LIFE-NEXT: compiled: 1
; LIFE-NEXT: by value: 1 0 0
; LIFE-NEXT: twice: 2
; LIFE-NEXT: transferred: 2
; LIFE-NEXT: removed: 1
; LIFE-NEXT: cleared: 0
; LIFE-NEXT: at its address: 0
; LIFE-NEXT: failed to link: 0
; LIFE-NEXT: with no JIT: 0
; LIFE-NEXT: an earlier answer: store

; RUN: %t threads %s | FileCheck %s --check-prefix=THREADS
; THREADS: 60 found, 0 wrong, 0 left

; A context never frees a loop's ID, so those of modules that are gone serve again.
; RUN: %t again %s | FileCheck %s --check-prefix=AGAIN --match-full-lines
; AGAIN: fewer than 100 loop IDs in 300 compiles: yes

; RUN: %t old-linker %s | FileCheck %s --check-prefix=OLD
; OLD: give the JIT an ObjectLinkingLayer

; Each form of the section: packed, loaded, with IDs and reasons, with shared sets, and of version 1.
; DEFINE: %{compare} = -relocation-model=pic -filetype=obj -o %t.o \
; DEFINE:   && %python %S/compare.py %t %t.o | FileCheck %s --match-full-lines --check-prefix
; RUN: llc %s %{compare}=ALL
; RUN: llc %s -carry-section=loaded %{compare}=ALL
; RUN: opt %s -passes='assign-ids,loop-unroll,number-copies' -unroll-runtime -unroll-count=4 \
; RUN:   | llc -carry-reasons %{compare}=ALL
; RUN: %python %S/Inputs/chain.py | opt -passes=assign-ids | llc %{compare}=CODE
; RUN: %python %S/compare.py %t %{tests}/released/Inputs/library.o | FileCheck %s --check-prefix=CODE
; ALL:  equal in instruction, loop, function, global
; CODE: equal in instruction

; The hint for gold, as an object for AArch64 has it.
; RUN: echo 'f: ret; .section .hint; .reloc 0, BFD_RELOC_NONE, f; .byte 0' \
; RUN:   | llvm-mc-22 -triple=aarch64-linux -filetype=obj -o %t.o
; RUN: %t graph %t.o | FileCheck %s --check-prefix=AARCH64
; AARCH64: aarch64

@placed = global [3 x i32] [i32 1, i32 2, i32 3], !other !4
@common = common global i64 0, !other !5

define void @fill(ptr %p, i64 %count) !other !6 {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i64 %i, ptr %p, !k !3
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %count
  br i1 %done, label %exit, label %loop, !llvm.loop !7
exit:
  ret void
}

define i32 @read(i1 %skips) {
  br i1 %skips, label %exit, label %load, !other !5
load:
  %value = load volatile i32, ptr @placed, !checked !5, !other !4
  br label %exit
exit:
  %result = phi i32 [ 0, %0 ], [ %value, %load ]
  ret i32 %result, !other !6
}

!llvm.carry = !{!0, !1, !2}
!0 = !{!"k"}
!1 = !{!"other"}
!2 = !{!"checked", !"all"}
!3 = !{!"store", i64 7}
!4 = !{null, !5, i128 36893488147419103232, double 1.5, ptr @placed, <1 x i8> <i8 1>, i64 -3}
!5 = !{!"plain"}
!6 = !{i64 4611686018427387904}
!7 = distinct !{!7, !8}
!8 = !{!"llvm.loop.tag", !"other", !5}
