; GUARDS: coroutine-frame coroutine-suspend coroutine-resume
; RUN: %opt -passes='coro-early,cgscc(coro-split),coro-cleanup' %s | %check-accesses %s

declare void @emit(i32)

; CHECK-LABEL: drive:
; CHECK-NEXT: load a
; CHECK-NEXT: call a
; CHECK-NEXT: end
define void @drive(ptr %handle) {
  call void @llvm.coro.resume(ptr %handle), !a !{}
  ret void
}

; CHECK-LABEL: twice:
; CHECK-NEXT: store a b c
; CHECK-NEXT: store a b c
; CHECK-NEXT: store a b c
; CHECK-NEXT: store b
; CHECK-NEXT: load a b c
; CHECK-NEXT: call @emit d
; CHECK-NEXT: store c
; CHECK-NEXT: end
define ptr @twice(ptr %memory, i32 %n) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory), !a !{}
  %first = call i8 @llvm.coro.suspend(token none, i1 false), !b !{}
  switch i8 %first, label %out [i8 0, label %again]
again:
  call void @emit(i32 %n), !d !{}
  %second = call i8 @llvm.coro.suspend(token none, i1 false), !c !{}
  br label %out
out:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}

; CHECK-LABEL: twice.resume:
; CHECK-NEXT: load a b c
; CHECK-NEXT: load a b c
; CHECK-NEXT: call @emit d
; CHECK-NEXT: store c
; CHECK-NEXT: end

; CHECK-LABEL: twice.destroy:
; CHECK-NEXT: load a b c
; CHECK-NEXT: load a b c
; CHECK-NEXT: call @emit d
; CHECK-NEXT: store c
; CHECK-NEXT: end

; CHECK-LABEL: twice.cleanup:
; CHECK-NEXT: load a b c
; CHECK-NEXT: load a b c
; CHECK-NEXT: call @emit d
; CHECK-NEXT: store c
; CHECK-NEXT: end
