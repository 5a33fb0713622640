; RUN: %opt -passes=deadargelim,argpromotion %s | %check-accesses %s

; CHECK-LABEL: unused_result:
; CHECK-NEXT: store a
; CHECK-NEXT: end
define internal i32 @unused_result(ptr %p) {
  store i32 1, ptr %p, !a !{}
  ret i32 1
}

; CHECK-LABEL: sometimes_reads:
; CHECK-NEXT: end
define internal i32 @sometimes_reads(ptr dereferenceable(4) align 4 %p, i1 %wanted) {
  br i1 %wanted, label %read, label %skip
read:
  %v = load i32, ptr %p, !b !{}, !checked !{}
  ret i32 %v
skip:
  ret i32 0
}

; CHECK-LABEL: caller:
; CHECK-NEXT: call @unused_result c checked
; CHECK-NEXT: load b d
; CHECK-NEXT: call @sometimes_reads d
; CHECK-NEXT: end
define i32 @caller(ptr dereferenceable(4) align 4 %p, i1 %wanted) {
  %unused = call i32 @unused_result(ptr %p), !c !{}, !checked !{}
  %r = call i32 @sometimes_reads(ptr %p, i1 %wanted), !d !{}
  ret i32 %r
}
