; GUARDS: slp-bundle vectorize-loop vectorize-recipe
; RUN: %opt -passes=loop-vectorize,slp-vectorizer,dce -force-vector-width=4 \
; RUN:   -force-vector-interleave=1 %s | %check-ir %s

; CHECK-LABEL: loop:
; CHECK-NEXT: icmp e
; CHECK-NEXT: br e
; CHECK-NEXT: urem e
; CHECK-NEXT: sub e
; CHECK-NEXT: br e
; CHECK-NEXT: phi
; CHECK-NEXT: phi
; CHECK-NEXT: getelementptr
; CHECK-NEXT: load a
; CHECK-NEXT: mul b
; CHECK-NEXT: store c checked
; CHECK-NEXT: add d
; CHECK-NEXT: add e
; CHECK-NEXT: icmp e
; CHECK-NEXT: br e
; CHECK-NEXT: call @llvm.vector.reduce.add.v4i32 d
; CHECK-NEXT: icmp e
; CHECK-NEXT: br e
; CHECK-NEXT: phi
; CHECK-NEXT: phi
; CHECK-NEXT: br
; CHECK-NEXT: phi
; CHECK-NEXT: phi
; CHECK-NEXT: getelementptr
; CHECK-NEXT: load a
; CHECK-NEXT: mul b
; CHECK-NEXT: store c checked
; CHECK-NEXT: add d
; CHECK-NEXT: add
; CHECK-NEXT: icmp
; CHECK-NEXT: br e
; CHECK-NEXT: phi
; CHECK-NEXT: ret
; CHECK-NEXT: end
define i32 @loop(ptr noalias %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %sum = phi i32 [0, %entry], [%more, %loop]
  %at = getelementptr inbounds i32, ptr %p, i64 %i
  %x = load i32, ptr %at, !a !{}
  %y = mul i32 %x, %x, !b !{}
  store i32 %y, ptr %at, !c !{}, !checked !{}
  %more = add i32 %sum, %x, !d !{}
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop, !e !{}
end:
  ret i32 %more
}

; CHECK-LABEL: lanes:
; CHECK-NEXT: load a b checked
; CHECK-NEXT: fmul c d
; CHECK-NEXT: store e f
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @lanes(ptr noalias %to, ptr noalias %from) {
  %from1 = getelementptr double, ptr %from, i64 1
  %to1 = getelementptr double, ptr %to, i64 1
  %x0 = load double, ptr %from, !a !{}, !checked !{}
  %x1 = load double, ptr %from1, !b !{}, !checked !{}
  %y0 = fmul double %x0, 3.0, !c !{}
  %y1 = fmul double %x1, 5.0, !d !{}
  store double %y0, ptr %to, !e !{}, !checked !{}
  store double %y1, ptr %to1, !f !{}
  ret void
}
