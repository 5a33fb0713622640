; GUARDS: riscv-access-offset riscv-expand-atomic riscv-expand-pseudo
; GUARDS: riscv-global-offset riscv-pop-return
; GUARDS: riscv-vector-copy riscv-vector-merge riscv-vector-move
; REQUIRES: RISCV
; RUN: %llc -mtriple=riscv64-linux -mattr=+m,+a -target-abi=lp64 %last %s | %check %s

@table = global [4000 x i32] zeroinitializer
declare void @callee()

; CHECK-LABEL: global_offset:
; CHECK-NEXT: LUI a
; CHECK-NEXT: ADDI a
; CHECK-NEXT: PseudoRET
; CHECK-NEXT: end
define ptr @global_offset() nounwind {
  %entry = getelementptr i32, ptr @table, i64 300, !a !{}
  ret ptr %entry
}

; CHECK-LABEL: access_offset:
; CHECK-NEXT: SLLI
; CHECK-NEXT: SLLI
; CHECK-NEXT: ADD
; CHECK-NEXT: ADD
; CHECK-NEXT: LW a b checked
; CHECK-NEXT: LW a c checked
; CHECK-NEXT: ADDW
; CHECK-NEXT: PseudoRET
; CHECK-NEXT: end
define i32 @access_offset(ptr %p, i64 %i, i64 %j) nounwind {
  %field = getelementptr i8, ptr %p, i64 40, !a !{}
  %first = getelementptr i32, ptr %field, i64 %i
  %second = getelementptr i32, ptr %field, i64 %j
  %x = load i32, ptr %first, !b !{}, !checked !{}
  %y = load i32, ptr %second, !c !{}, !checked !{}
  %r = add i32 %x, %y
  ret i32 %r
}

; CHECK-LABEL: atomic_loop:
; CHECK-NEXT: LR_W a checked
; CHECK-NEXT: AND a checked
; CHECK-NEXT: XORI a checked
; CHECK-NEXT: SC_W a checked
; CHECK-NEXT: BNE a checked
; CHECK-NEXT: PseudoRET
; CHECK-NEXT: end
define void @atomic_loop(ptr %p, i32 %x) nounwind {
  %old = atomicrmw nand ptr %p, i32 %x monotonic, !a !{}, !checked !{}
  ret void
}

; CHECK-LABEL: short_branch:
; CHECK-NEXT: BLT a b
; CHECK-NEXT: ADDI a b
; CHECK-NEXT: PseudoRET
; CHECK-NEXT: end
define i64 @short_branch(i64 %x, i64 %y, i64 %z) nounwind "tune-cpu"="sifive-7-series" {
  %less = icmp slt i64 %x, %y, !a !{}
  %r = select i1 %less, i64 %x, i64 %z, !b !{}
  ret i64 %r
}

; CHECK-LABEL: pop_return:
; CHECK-NEXT: CM_PUSH
; CHECK-NEXT: PseudoCALL a
; CHECK-NEXT: CM_POPRETZ b
; CHECK-NEXT: end
define i64 @pop_return(ptr %p) nounwind "target-features"="+zcmp" {
  call void @callee(), !a !{}
  ret i64 0, !b !{}
}

; CHECK-LABEL: merge:
; CHECK-NEXT: PseudoVSETVLIX0
; CHECK-NEXT: PseudoVADD_VV_M1_MASK a b
; CHECK-NEXT: PseudoRET
; CHECK-NEXT: end
define <vscale x 2 x i32> @merge(<vscale x 2 x i32> %x, <vscale x 2 x i32> %y, <vscale x 2 x i1> %m) nounwind "target-features"="+v" {
  %sum = add <vscale x 2 x i32> %x, %y, !a !{}
  %r = select <vscale x 2 x i1> %m, <vscale x 2 x i32> %sum, <vscale x 2 x i32> %x, !b !{}
  ret <vscale x 2 x i32> %r
}

; CHECK-LABEL: move:
; CHECK-NEXT: PseudoVSETVLI
; CHECK-NEXT: PseudoVLE32_V_M1 a b
; CHECK-NEXT: PseudoRET
; CHECK-NEXT: end
define <vscale x 2 x i32> @move(<vscale x 2 x i32> %rest, ptr %p, i64 %n) nounwind "target-features"="+v" {
  %x = call <vscale x 2 x i32> @llvm.riscv.vle(<vscale x 2 x i32> poison, ptr %p, i64 %n), !a !{}
  %r = call <vscale x 2 x i32> @llvm.riscv.vmv.v.v(<vscale x 2 x i32> %rest, <vscale x 2 x i32> %x, i64 %n), !b !{}
  ret <vscale x 2 x i32> %r
}

; CHECK-LABEL: copy:
; CHECK-NEXT: PseudoRET
; CHECK-NEXT: end
define <vscale x 2 x i32> @copy(<vscale x 2 x i32> %x, i64 %n) nounwind "target-features"="+v" {
  %r = call <vscale x 2 x i32> @llvm.riscv.vmv.v.v(<vscale x 2 x i32> poison, <vscale x 2 x i32> %x, i64 %n), !a !{}
  ret <vscale x 2 x i32> %r
}
