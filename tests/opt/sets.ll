; Two tags of one kind become a set, with the audit or without.
; GUARDS: combine-metadata-keep
; RUN: opt -S -passes=early-cse -carry-metadata=id %s | FileCheck %s
; RUN: opt -S -passes=early-cse -carry-metadata=id -carry-audit=strict %s 2>/dev/null \
; RUN:   | FileCheck %s

; Without a carried kind, the pass drops what it does not know, as upstream's does.
; RUN: opt -S -passes=early-cse %s | FileCheck %s --check-prefix=STOCK

; CHECK:     load i32, ptr %p, align 4, !id ![[SET:[0-9]+]]
; CHECK:     ![[SET]] = !{!"llvm.carry.set", ![[ONE:[0-9]+]], ![[TWO:[0-9]+]], ![[THREE:[0-9]+]]}
; CHECK-DAG: ![[ONE]] = !{i32 1}
; CHECK-DAG: ![[TWO]] = distinct !{i32 2}
; CHECK-DAG: ![[THREE]] = !{i32 3}
; STOCK:     load i32, ptr %p, align 4{{$}}
define i32 @three_loads(ptr %p) {
  %x = load i32, ptr %p, !id !{i32 1}
  %y = load i32, ptr %p, !id !0
  %z = load i32, ptr %p, !id !{!"llvm.carry.set", !{i32 3}, !{i32 1}}
  %product = mul i32 %x, %y
  %sum = add i32 %product, %z
  ret i32 %sum
}

!0 = distinct !{i32 2}
