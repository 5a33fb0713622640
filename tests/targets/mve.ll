; GUARDS: arm-loop-bookkeeping arm-loop-compare arm-loop-end arm-loop-start arm-loop-tail
; GUARDS: arm-vector-else
; REQUIRES: ARM
; RUN: %llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve -tail-predication=enabled %last %s | %check %s

; CHECK-LABEL: counted:
; CHECK-NEXT: tPUSH
; CHECK-NEXT: t2DLS b
; CHECK-NEXT: tSTRi a checked
; CHECK-NEXT: t2LEUpdate b c
; CHECK-NEXT: tPOP_RET
; CHECK-NEXT: end
define void @counted(ptr %p, i32 %n) nounwind {
start:
  br label %loop
loop:
  %i = phi i32 [ 0, %start ], [ %next, %loop ]
  store volatile i32 %n, ptr %p, !a !{}, !checked !{}
  %next = add nuw i32 %i, 1
  %more = icmp ne i32 %next, %n, !b !{}
  br i1 %more, label %loop, label %end, !c !{}
end:
  ret void
}

; CHECK-LABEL: tail_predicated:
; CHECK-NEXT: tPUSH
; CHECK-NEXT: tCMPi8
; CHECK-NEXT: t2IT
; CHECK-NEXT: tPOP_RET
; CHECK-NEXT: MVE_DLSTP_32
; CHECK-NEXT: MVE_VLDRWU32 b
; CHECK-NEXT: MVE_VPTv4s32 c
; CHECK-NEXT: MVE_VSTRWU32_post d
; CHECK-NEXT: MVE_LETP a f
; CHECK-NEXT: tPOP_RET
; CHECK-NEXT: end
define void @tail_predicated(ptr %p, i32 %n, <4 x i32> %limit) nounwind {
start:
  %some = icmp sgt i32 %n, 0
  br i1 %some, label %loop, label %end
loop:
  %left = phi i32 [ %n, %start ], [ %rest, %loop ]
  %at = phi ptr [ %p, %start ], [ %after, %loop ]
  %lanes = call <4 x i1> @llvm.arm.mve.vctp32(i32 %left), !a !{}
  %x = call <4 x i32> @llvm.masked.load(ptr align 4 %at, <4 x i1> %lanes, <4 x i32> poison), !b !{}
  %large = icmp sgt <4 x i32> %x, %limit, !c !{}
  %both = and <4 x i1> %large, %lanes
  call void @llvm.masked.store(<4 x i32> %limit, ptr align 4 %at, <4 x i1> %both), !d !{}
  %after = getelementptr i32, ptr %at, i32 4
  %rest = add nsw i32 %left, -4, !e !{}
  %more = icmp sgt i32 %left, 4
  br i1 %more, label %loop, label %end, !f !{}
end:
  ret void
}

; CHECK-LABEL: then_else:
; CHECK-NEXT: MVE_VADDi32
; CHECK-NEXT: MVE_VPTv4s32 a c
; CHECK-NEXT: MVE_VSTRWU32 b
; CHECK-NEXT: MVE_VSTRWU32 d
; CHECK-NEXT: tBX_RET
; CHECK-NEXT: end
define void @then_else(<4 x i32> %x, <4 x i32> %y, ptr %p, ptr %q) nounwind {
  %less = icmp slt <4 x i32> %x, %y, !a !{}
  %sum = add <4 x i32> %x, %y
  call void @llvm.masked.store(<4 x i32> %sum, ptr align 4 %p, <4 x i1> %less), !b !{}
  %other = xor <4 x i1> %less, splat (i1 true), !c !{}
  call void @llvm.masked.store(<4 x i32> %y, ptr align 4 %q, <4 x i1> %other), !d !{}
  ret void
}
