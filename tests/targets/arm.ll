; GUARDS: arm-double arm-double-update arm-expand-pseudo arm-multiple arm-multiple-update
; GUARDS: predicate thumb-narrow
; REQUIRES: ARM
; RUN: %llc -mtriple=thumbv7m-none-eabi %last %s | %check %s

declare void @callee()

; CHECK-LABEL: multiple:
; CHECK-NEXT: t2LDMIA a b c checked
; CHECK-NEXT: INLINEASM
; CHECK-NEXT: tMOVi8
; CHECK-NEXT: tBX_RET
; CHECK-NEXT: end
define i32 @multiple(ptr %p) nounwind minsize {
  %second = getelementptr i32, ptr %p, i32 1
  %third = getelementptr i32, ptr %p, i32 2
  %x = load i32, ptr %p, !a !{}, !checked !{}
  %y = load i32, ptr %second, !b !{}, !checked !{}
  %z = load i32, ptr %third, !c !{}, !checked !{}
  call void asm sideeffect "", "{r0},{r1},{r2},{r3}"(ptr %p, i32 %x, i32 %y, i32 %z)
  ret i32 0
}

; CHECK-LABEL: multiple_update:
; CHECK-NEXT: tSTMIA_UPD a b c d
; CHECK-NEXT: tBX_RET
; CHECK-NEXT: end
define ptr @multiple_update(ptr %p, i32 %x, i32 %y, i32 %z) nounwind {
  %second = getelementptr i32, ptr %p, i32 1
  %third = getelementptr i32, ptr %p, i32 2
  store i32 %x, ptr %p, !a !{}, !checked !{}
  store i32 %y, ptr %second, !b !{}
  store i32 %z, ptr %third, !c !{}, !checked !{}
  %end = getelementptr i32, ptr %p, i32 3, !d !{}
  ret ptr %end
}

; CHECK-LABEL: double_update:
; CHECK-NEXT: t2STRD_POST a b c checked
; CHECK-NEXT: tBX_RET
; CHECK-NEXT: end
define ptr @double_update(ptr %p, i32 %x, i32 %y) nounwind {
  %second = getelementptr i32, ptr %p, i32 1
  store i32 %y, ptr %p, !a !{}, !checked !{}
  store i32 %x, ptr %second, !b !{}, !checked !{}
  %end = getelementptr i32, ptr %p, i32 -2, !c !{}
  ret ptr %end
}

; The return also pops, and is no part of the call.
; CHECK-LABEL: pop_return:
; CHECK-NEXT: tPUSH
; CHECK-NEXT: tBL a
; CHECK-NEXT: tMOVi8 b
; CHECK-NEXT: tPOP_RET b
; CHECK-NEXT: end
define i32 @pop_return() nounwind {
  call void @callee(), !a !{}
  ret i32 1, !b !{}
}

; The passes of this target's pipeline that change operands keep claims.
; CHECK-LABEL: promoted:
; CHECK-NEXT: tLDRBi checked
; CHECK-NEXT: tADDhirr
; CHECK-NEXT: tCMPi8
; CHECK-NEXT: t2IT
; CHECK-NEXT: tMOVi8
; CHECK-NEXT: tSTRBi a checked
; CHECK-NEXT: tBX_RET
; CHECK-NEXT: end
define void @promoted(ptr %p, i8 zeroext %x) nounwind {
  %y = load i8, ptr %p, !checked !{}
  %sum = add nuw i8 %x, %y
  %small = icmp ult i8 %sum, 200
  %chosen = select i1 %small, i8 %sum, i8 7
  store i8 %chosen, ptr %p, !a !{}, !checked !{}
  ret void
}

; CHECK-LABEL: it_block:
; CHECK-NEXT: tCMPi8 a
; CHECK-NEXT: t2IT
; CHECK-NEXT: tSTRi b checked
; CHECK-NEXT: tSTRi c checked
; CHECK-NEXT: tBX_RET
; CHECK-NEXT: end
define void @it_block(i32 %x, ptr %p) nounwind {
  %small = icmp slt i32 %x, 5
  br i1 %small, label %then, label %end, !a !{}
then:
  store i32 %x, ptr %p, !b !{}, !checked !{}
  br label %end
end:
  store volatile i32 %x, ptr %p, !c !{}, !checked !{}
  ret void
}

; CHECK-LABEL: compare_branch:
; CHECK-NEXT: tCBZ a b
; CHECK-NEXT: tPUSH
; CHECK-NEXT: tBL
; CHECK-NEXT: tBL
; CHECK-NEXT: t2LDMIA_UPD
; CHECK-NEXT: INLINEASM
; CHECK-NEXT: tBX_RET
; CHECK-NEXT: end
define void @compare_branch(i32 %x) nounwind {
  %zero = icmp eq i32 %x, 0, !a !{}
  br i1 %zero, label %end, label %other, !b !{}
other:
  call void @callee()
  call void @callee()
  br label %end
end:
  call void asm sideeffect "", ""()
  ret void
}

; CHECK-LABEL: exchange:
; CHECK-NEXT: tB a checked
; CHECK-NEXT: t2LDREX a checked
; CHECK-NEXT: tCMPr a checked
; CHECK-NEXT: tBcc a checked
; CHECK-NEXT: tB a checked
; CHECK-NEXT: tB a checked
; CHECK-NEXT: t2STREX a checked
; CHECK-NEXT: tCMPi8 a checked
; CHECK-NEXT: tBcc a checked
; CHECK-NEXT: tB a checked
; CHECK-NEXT: tB a checked
; CHECK-NEXT: t2CLREX a checked
; CHECK-NEXT: tB a checked
; CHECK-NEXT: tB a checked
; CHECK-NEXT: tBX_RET
; CHECK-NEXT: end
define void @exchange(ptr %p, i32 %old, i32 %new) nounwind noinline optnone {
  %r = cmpxchg ptr %p, i32 %old, i32 %new monotonic monotonic, !a !{}, !checked !{}
  ret void
}

; CHECK-LABEL: interrupt:
; CHECK-NEXT: SUBri a
; CHECK-NEXT: end
define arm_aapcscc void @interrupt() nounwind "interrupt"="IRQ" "target-cpu"="cortex-a8" "target-features"="-mclass,-thumb-mode,-noarm" {
  ret void, !a !{}
}
