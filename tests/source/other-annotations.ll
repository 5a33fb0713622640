; An annotation that is no marker stays, and so does the string that it shares with one.
; GUARDS: source-marker-pass
; RUN: opt -S -passes=lower-source-tags < %s | FileCheck %s --implicit-check-not=throughline

@own = private constant [4 x i8] c"own\00", section "llvm.metadata"
@file = private constant [4 x i8] c"a.c\00", section "llvm.metadata"
@begin = private constant [25 x i8] c"throughline.begin \22a\22, 1\00", section "llvm.metadata"
@end = private constant [16 x i8] c"throughline.end\00", section "llvm.metadata"

; CHECK:      @file = private constant
; CHECK:      define i32 @f
; CHECK-NEXT:   %x = load i32, ptr %p, align 4, !a [[TAG:![0-9]+]]
; CHECK-NEXT:   %y = call i32 @llvm.annotation.i32.p0(i32 %x, ptr @own, ptr @file, i32 3){{$}}
; CHECK-NEXT:   ret i32 %y
; CHECK:      [[TAG]] = !{i64 1}
define i32 @f(ptr %p) {
  call i32 @llvm.annotation.i32.p0(i32 7, ptr @begin, ptr @file, i32 1)
  %x = load i32, ptr %p
  call i32 @llvm.annotation.i32.p0(i32 7, ptr @end, ptr @file, i32 2)
  %y = call i32 @llvm.annotation.i32.p0(i32 %x, ptr @own, ptr @file, i32 3)
  ret i32 %y
}
