; GUARDS: inline-support inline-strict
; RUN: %opt -passes=always-inline %s | %check-accesses %s

declare void @use(ptr)

define internal void @by_value(ptr byval(i64) %p) alwaysinline {
  call void @use(ptr %p), !b !{}
  ret void
}

define internal void @grows(i64 %n) alwaysinline {
  %p = alloca i8, i64 %n
  call void @use(ptr %p), !b !{}
  ret void
}

define internal float @square(float %x) alwaysinline {
  %r = fmul float %x, %x, !b !{}
  ret float %r
}

; CHECK-LABEL: copies_its_argument:
; CHECK-NEXT: call @llvm.lifetime.start.p0
; CHECK-NEXT: call @llvm.memcpy.p0.p0.i64 a
; CHECK-NEXT: call @use b
; CHECK-NEXT: call @llvm.lifetime.end.p0
; CHECK-NEXT: end
define void @copies_its_argument(ptr %p) {
  call void @by_value(ptr byval(i64) %p), !a !{}
  ret void
}

; CHECK-LABEL: saves_the_stack:
; CHECK-NEXT: call @llvm.stacksave.p0 a
; CHECK-NEXT: call @use b
; CHECK-NEXT: call @llvm.stackrestore.p0 a
; CHECK-NEXT: end
define void @saves_the_stack(i64 %n) {
  call void @grows(i64 %n), !a !{}
  ret void
}

; CHECK-LABEL: strict:
; CHECK-NEXT: call @llvm.experimental.constrained.fmul.f32 b
; CHECK-NEXT: end
define float @strict(float %x) strictfp {
  %r = call float @square(float %x) strictfp, !a !{}
  ret float %r
}
