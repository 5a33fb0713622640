; GUARDS: block-erasing idiom-memcpy licm-promote unroll-remainder
; RUN: %opt -passes='loop-mssa(licm),loop(loop-idiom,loop-deletion,loop-unroll-full),loop-unroll,dce' %s \
; RUN:   | %check-ir %s

declare void @work(i64)

; CHECK-LABEL: promoted:
; CHECK-NEXT: mul a
; CHECK-NEXT: load b
; CHECK-NEXT: br
; CHECK-NEXT: phi b
; CHECK-NEXT: phi
; CHECK-NEXT: xor
; CHECK-NEXT: add
; CHECK-NEXT: icmp
; CHECK-NEXT: br
; CHECK-NEXT: phi
; CHECK-NEXT: store c checked
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @promoted(ptr noalias %sum, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %square = mul i64 %n, %n, !a !{}
  %old = load i64, ptr %sum, !b !{}
  %new = xor i64 %old, %square
  store i64 %new, ptr %sum, !c !{}, !checked !{}
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret void
}

; CHECK-LABEL: copy:
; CHECK-NEXT: call @llvm.memcpy.p0.p0.i64 a b
; CHECK-NEXT: br
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @copy(ptr noalias %to, ptr noalias %from, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %source = getelementptr inbounds i8, ptr %from, i64 %i
  %target = getelementptr inbounds i8, ptr %to, i64 %i
  %x = load i8, ptr %source, !a !{}
  store i8 %x, ptr %target, !b !{}
  %next = add nuw i64 %i, 1, !c !{}
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret void
}

; CHECK-LABEL: unrolled:
; CHECK-NEXT: freeze
; CHECK-NEXT: add
; CHECK-NEXT: and
; CHECK-NEXT: icmp
; CHECK-NEXT: br b
; CHECK-NEXT: sub
; CHECK-NEXT: br
; CHECK-NEXT: phi
; CHECK-NEXT: phi b
; CHECK-NEXT: call @work a
; CHECK-NEXT: add
; CHECK-NEXT: call @work a
; CHECK-NEXT: add
; CHECK-NEXT: add b
; CHECK-NEXT: icmp b
; CHECK-NEXT: br b
; CHECK-NEXT: phi
; CHECK-NEXT: icmp
; CHECK-NEXT: br b
; CHECK-NEXT: phi
; CHECK-NEXT: icmp
; CHECK-NEXT: call @llvm.assume
; CHECK-NEXT: br
; CHECK-NEXT: call @work a
; CHECK-NEXT: br b
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @unrolled(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  call void @work(i64 %i), !a !{}
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop, !b !{}, !llvm.loop !1
end:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}
!1 = distinct !{!1, !{!"llvm.loop.unroll.count", i32 2}}
