; GUARDS: reason-save reason-restore reason-prologue reason-epilogue reason-probe
; GUARDS: reason-guard-check reason-guard-failure reason-arguments x86-save-vector-arguments
; RUN: %llc %s %reasons %s
; There, instruction selection makes the check of the stack.
; RUN: %llc -mtriple=x86_64-freebsd %s %reasons %s

declare void @use(ptr)

; CHECK-LABEL: frame:
; CHECK-NEXT: push prologue
; CHECK-NEXT: sub prologue
; CHECK-NEXT: mov copy
; CHECK-NEXT: mov address
; CHECK-NEXT: call a
; CHECK-NEXT: mov
; CHECK-NEXT: call
; CHECK-NEXT: add epilogue
; CHECK-NEXT: pop epilogue
; CHECK-NEXT: ret
define void @frame(ptr %p) nounwind {
  %slot = alloca [4 x i64]
  call void @use(ptr %slot), !a !{}
  call void @use(ptr %p)
  ret void
}

; CHECK-LABEL: probed:
; CHECK-NEXT: sub prologue
; CHECK-NEXT: movq prologue
; CHECK-NEXT: sub prologue
; CHECK-NEXT: movb
; CHECK-NEXT: add epilogue
; CHECK-NEXT: ret
define void @probed() nounwind "probe-stack"="inline-asm" {
  %slot = alloca [5000 x i8]
  store volatile i8 0, ptr %slot
  ret void
}

; CHECK-LABEL: guarded:
; CHECK-NEXT: sub prologue
; CHECK-NEXT: mov stack-protector
; CHECK-NEXT: mov stack-protector
; CHECK-NEXT: movq
; CHECK-NEXT: mov stack-protector
; CHECK-NEXT: cmp stack-protector
; CHECK-NEXT: jne stack-protector
; CHECK-NEXT: add epilogue
; CHECK-NEXT: ret
; CHECK-NEXT: call stack-protector
define void @guarded() nounwind sspreq {
  %slot = alloca i64
  store volatile i64 0, ptr %slot
  ret void
}

; CHECK-LABEL: variadic:
; CHECK-NEXT: sub prologue
; CHECK-NEXT: test argument
; CHECK-NEXT: je argument
; CHECK-COUNT-8: movaps argument
; CHECK-NEXT: mov argument
; CHECK-NEXT: movabs constant
define void @variadic(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, ...) nounwind {
  %list = alloca [24 x i8]
  call void @llvm.va_start(ptr %list)
  ret void
}
