; GUARDS: aarch64-base-update aarch64-chain aarch64-chain-test
; GUARDS: aarch64-extension aarch64-memory-tags aarch64-pair atomic-fences far-jump frame-index
; REQUIRES: AArch64
; RUN: %llc -mtriple=aarch64-linux -aarch64-b-offset-bits=7 -aarch64-enable-atomic-cfg-tidy=0 -aarch64-stress-ccmp %last %s | %check %s

; CHECK-LABEL: pair:
; CHECK-NEXT: LDPXi a b checked
; CHECK-NEXT: ORRXrs
; CHECK-NEXT: STPXi c d
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i64 @pair(ptr %p, ptr %q) nounwind {
  %second = getelementptr i64, ptr %p, i64 1
  %x = load i64, ptr %p, !a !{}, !checked !{}
  %y = load i64, ptr %second, !b !{}, !checked !{}
  %next = getelementptr i64, ptr %q, i64 1
  store i64 %y, ptr %q, !c !{}, !checked !{}
  store i64 %x, ptr %next, !d !{}
  ret i64 %x
}

; CHECK-LABEL: frame_update:
; CHECK-NEXT: SUBXri
; CHECK-NEXT: STRXpost a checked
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @frame_update(i64 %x) nounwind {
  %slot = alloca i64, align 16
  store volatile i64 %x, ptr %slot, !a !{}, !checked !{}
  ret void
}

; CHECK-LABEL: chain:
; CHECK-NEXT: SUBSWri a
; CHECK-NEXT: CCMPWi a b c
; CHECK-NEXT: Bcc b c
; CHECK-NEXT: STRWui
; CHECK-NEXT: ORRWrs
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i32 @chain(i32 %x, i32 %y, ptr %p) nounwind {
  %zero = icmp eq i32 %x, 0
  br i1 %zero, label %then, label %second, !a !{}
second:
  %less = icmp slt i32 %y, 17, !b !{}
  br i1 %less, label %then, label %end, !c !{}
then:
  store volatile i32 %y, ptr %p
  br label %end
end:
  ret i32 %y
}

; CHECK-LABEL: fenced:
; CHECK-NEXT: LDPXi a
; CHECK-NEXT: DMB a
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i128 @fenced(ptr %p) nounwind "target-features"="+lse2" {
  %x = load atomic i128, ptr %p acquire, align 16, !a !{}
  ret i128 %x
}

; CHECK-LABEL: extension:
; CHECK-NEXT: LDRSWui
; CHECK-NEXT: SMADDLrrr c
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i64 @extension(ptr %p, i64 %x) nounwind {
  %y = load i32, ptr %p
  %wide = sext i32 %y to i64
  %high = shl i64 %x, 32, !a !{}
  %low = ashr i64 %high, 32, !b !{}
  %r = mul i64 %wide, %low, !c !{}
  ret i64 %r
}

; CHECK-LABEL: memory_tags:
; CHECK-NEXT: SUBXri
; CHECK-NEXT: MOVZXi a b
; CHECK-NEXT: STRXui
; CHECK-NEXT: ST2GPostIndex a b
; CHECK-NEXT: SUBSXri a b
; CHECK-NEXT: Bcc a b
; CHECK-NEXT: LDRXpost
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @memory_tags() nounwind "target-features"="+mte" {
  %x = alloca [128 x i8], align 16
  %y = alloca [128 x i8], align 16
  call void @llvm.aarch64.settag(ptr %x, i64 128), !a !{}
  call void @llvm.aarch64.settag(ptr %y, i64 128), !b !{}
  ret void
}

; CHECK-LABEL: far_slot:
; CHECK-NEXT: STRXpre
; CHECK-NEXT: SUBXri
; CHECK-NEXT: SUBXri
; CHECK-NEXT: ADDXri a checked
; CHECK-NEXT: STRBBui
; CHECK-NEXT: ADDXri a checked
; CHECK-NEXT: STRBBui a checked
; CHECK-NEXT: ADDXri
; CHECK-NEXT: ADDXri
; CHECK-NEXT: LDRXpost
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @far_slot(i8 %x) nounwind {
  %slot = alloca i8
  %padding = alloca [70000 x i8]
  store volatile i8 %x, ptr %padding
  store volatile i8 %x, ptr %slot, !a !{}, !checked !{}
  ret void
}

; CHECK-LABEL: far_jump:
; CHECK-NEXT: INLINEASM
; CHECK-NEXT: B a
; CHECK-NEXT: end
define void @far_jump(ptr %p) nounwind {
  br label %loop
loop:
  call void asm sideeffect ".space 1024", ""()
  br label %loop, !a !{}
}
