; A plugin tags loops in the midst of a pipeline, and sees the tags in the loop IDs later.
; RUN: %build-plugin %S/Inputs/TagLoops.cpp -o %t.so
; RUN: opt -load-pass-plugin %t.so -carry-metadata=loop -carry-audit=strict -disable-output %s \
; RUN:   -passes='function(tag-loops,loop(loop-rotate),list-loops),mergefunc,function(list-loops)' \
; RUN:   | FileCheck %s --match-full-lines

; CHECK:      first body has one in its ID
; CHECK-NEXT: second body has two in its ID
; CHECK-NEXT: first body has one two in its ID
; CHECK-NOT:  {{.}}

declare i1 @ask()

define void @first() unnamed_addr {
  br label %one
one:
  %again = call i1 @ask()
  br i1 %again, label %body, label %end
body:
  call i1 @ask()
  br label %one
end:
  ret void
}

define internal void @second() unnamed_addr {
  br label %two
two:
  %again = call i1 @ask()
  br i1 %again, label %body, label %end
body:
  call i1 @ask()
  br label %two
end:
  ret void
}
