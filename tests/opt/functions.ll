; GUARDS: compare-functions inline-call inline-returns merge-functions promote-argument
; RUN: %opt -passes='always-inline,argpromotion,deadargelim,mergefunc' %s | %check-ir %s

declare void @work(i32)

define internal i32 @body(ptr %p, i1 %c) alwaysinline {
  br i1 %c, label %left, label %right
left:
  %x = load volatile i32, ptr %p, !a !{}
  ret i32 %x, !b !{}
right:
  ret i32 0, !b !{}
}

; CHECK-LABEL: inlined:
; CHECK-NEXT: br
; CHECK-NEXT: load a
; CHECK-NEXT: br
; CHECK-NEXT: br
; CHECK-NEXT: phi
; CHECK-NEXT: ret d
; CHECK-NEXT: end
define i32 @inlined(ptr %p, i1 %c) {
  %x = call i32 @body(ptr %p, i1 %c), !c !{}
  ret i32 %x, !d !{}
}

; CHECK-LABEL: reader:
; CHECK-NEXT: ret b
; CHECK-NEXT: end
define internal i32 @reader(ptr %p, i32 %unused) {
  %x = load i32, ptr %p, !a !{}
  ret i32 %x, !b !{}
}

; CHECK-LABEL: promoted_argument:
; CHECK-NEXT: load a c
; CHECK-NEXT: call @reader c
; CHECK-NEXT: ret
; CHECK-NEXT: end
define i32 @promoted_argument(ptr %p) {
  %x = call i32 @reader(ptr %p, i32 0), !c !{}
  ret i32 %x
}

; CHECK-LABEL: twin:
; CHECK-NEXT: load a b
; CHECK-NEXT: call @work checked
; CHECK-NEXT: ret c
; CHECK-NEXT: end
define void @twin(ptr %p) unnamed_addr {
  %x = load i32, ptr %p, !a !{}, !checked !{}
  call void @work(i32 %x), !checked !{}
  ret void
}

define internal void @twin2(ptr %p) unnamed_addr {
  %x = load i32, ptr %p, !b !{}
  call void @work(i32 %x), !checked !{}
  ret void, !c !{}
}
