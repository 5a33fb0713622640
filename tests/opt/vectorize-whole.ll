; With no iterations left over, the vectorizer deletes the scalar loop.
; GUARDS: dead-block vector-loop-tags
; RUN: %opt -passes=loop-vectorize,dce -force-vector-width=4 -force-vector-interleave=1 %s -o %t
; RUN: cat %t | %check-ir %s
; RUN: FileCheck %s --check-prefix=LOOP --implicit-check-not=llvm.carry.removed.loops < %t

; CHECK-LABEL: whole:
; CHECK-NEXT: br e
; CHECK-NEXT: br e
; CHECK-NEXT: phi
; CHECK-NEXT: getelementptr
; CHECK-NEXT: getelementptr
; CHECK-NEXT: load a
; CHECK-NEXT: mul b
; CHECK-NEXT: store c checked
; CHECK-NEXT: add e
; CHECK-NEXT: icmp e
; CHECK-NEXT: br e
; CHECK-NEXT: br e
; CHECK-NEXT: ret
; CHECK-NEXT: end
define void @whole(ptr noalias %p, ptr noalias %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %from = getelementptr inbounds i32, ptr %p, i64 %i
  %to = getelementptr inbounds i32, ptr %q, i64 %i
  %x = load i32, ptr %from, !a !{}
  %y = mul i32 %x, %x, !b !{}
  store i32 %y, ptr %to, !c !{}, !checked !{}
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, 1024
  br i1 %done, label %end, label %loop, !e !{}, !llvm.loop !0
end:
  ret void
}

; LOOP: br i1 {{.*}} label %vector.body, !llvm.loop ![[ID:[0-9]+]]
; LOOP: ![[ID]] = distinct !{![[ID]], {{.*}}![[TAG:[0-9]+]], !{{[0-9]+}}}
; LOOP: ![[TAG]] = !{!"llvm.loop.tag", !"f", !{{[0-9]+}}}
!0 = distinct !{!0, !{!"llvm.loop.tag", !"f", !{}}}
