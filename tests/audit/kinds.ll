; A kind that nothing has is no failure, since a build passes one list to all its files.
; RUN: opt -carry-metadata=my.tags,other -carry-audit=strict -disable-output %s 2>&1 | FileCheck %s
; RUN: llc -mtriple=x86_64 -carry-metadata=my.tags,other -carry-audit=strict %s -o %t.s 2>&1 | FileCheck %s
; CHECK: nothing has the carried kind 'my.tags'; is 'my.tag' meant?
; CHECK: nothing has the carried kind 'other'{{$}}

; RUN: opt -carry-metadata=my.tag,bound -carry-audit=strict -disable-output %s 2>&1 | not grep nothing

; RUN: llc -mtriple=x86_64 -carry-metadata=whole -carry-audit=strict %s -o %t.s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=WHOLE
; WHOLE: 2 entered, 2 arrived, 0 removed, 0 lost

; RUN: llc -mtriple=x86_64 -carry-symbols=my.tag:all %s -o - | grep __tag_my_tag
; RUN: opt -carry-symbols=my.tag:all -S %s | grep '!{!"my.tag", !"all"}'
; RUN: not opt -carry-symbols=my.tag:some %s 2>&1 | grep "'some' is not a policy"

@g = global i32 0, !whole !{}

define void @f() !whole !{} {
  br label %loop
loop:
  store i32 1, ptr @g, !my.tag !{}
  br label %loop, !llvm.loop !0
}

!0 = distinct !{!0, !{!"llvm.loop.tag", !"bound", !{}}}
