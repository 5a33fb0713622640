; The extension is promoted through the sum, and takes in the one that is there.
; GUARDS: prepare-skip-cast
; RUN: %llc -stop-after=codegenprepare %s | FileCheck %s

; CHECK: = sext i1 %less to i64, !a !{{[0-9]+}}, !b
define ptr @f(ptr %base, ptr %p, i64 %x) {
  %byte = load i8, ptr %p
  %digits = zext i8 %byte to i32
  %less = icmp ult i64 %x, 10
  %minus = sext i1 %less to i32, !a !{}
  %sum = add nsw i32 %minus, %digits
  %wide = sext i32 %sum to i64, !b !{}
  %at = getelementptr i8, ptr %base, i64 %wide
  ret ptr %at
}
