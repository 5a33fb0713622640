source_filename = "same.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@slot = external global i32

define internal void @helper() noinline {
  store volatile i32 3, ptr @slot
  ret void
}

define linkonce_odr void @shared() {
  store volatile i32 2, ptr @slot
  ret void
}

define void @leaf() {
  store volatile i32 4, ptr @slot
  call void @shared()
  call void @helper()
  ret void
}
