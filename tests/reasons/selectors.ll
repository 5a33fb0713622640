; GUARDS: reason-fast-spill reason-fast-reload reason-fast-constant
; GUARDS: reason-global-arguments reason-global-constant
; RUN: %llc -O0 %s %reasons %s --check-prefix=FAST
; RUN: %llc -global-isel -global-isel-abort=1 %s %reasons %s --check-prefixes=GLOBAL,GLOBAL%{major}

@table = external dso_local global i64
declare void @use(i64)

; FAST-LABEL: f:
; FAST-NEXT: push prologue
; FAST-NEXT: mov argument
; FAST-NEXT: movabs
; FAST-NEXT: imul
; FAST-NEXT: mov spill
; FAST-NEXT: mov
; FAST-NEXT: movabs constant
; FAST-NEXT: add constant
; FAST-NEXT: mov
; FAST-NEXT: movabs constant
; FAST-NEXT: mov
; FAST-NEXT: call a
; FAST-NEXT: mov reload
; FAST-NEXT: pop epilogue
; FAST-NEXT: ret
; GLOBAL-LABEL: f:
; GLOBAL-NEXT: push prologue
; GLOBAL-NEXT: mov argument
; GLOBAL-NEXT: movabs constant
; GLOBAL-NEXT: lea constant
; GLOBAL22-NEXT: lea constant
; GLOBAL23-NEXT: mov constant
; GLOBAL23-NEXT: add constant
; GLOBAL-NEXT: imul
; GLOBAL-NEXT: mov
; GLOBAL-NEXT: mov
; GLOBAL-NEXT: mov
; GLOBAL-NEXT: call a
; GLOBAL-NEXT: mov
; GLOBAL-NEXT: pop epilogue
; GLOBAL-NEXT: ret
define i64 @f(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i64 %f, i64 %on_stack) nounwind {
  %m = mul i64 %b, 81985529216486895
  store volatile i64 %on_stack, ptr @table
  store volatile i64 add (i64 ptrtoint (ptr @table to i64), i64 5), ptr @table
  store volatile ptr @table, ptr @table
  call void @use(i64 %a), !a !{}
  ret i64 %m
}
