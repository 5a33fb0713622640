; The passes that turn one IR instruction into many.
; GUARDS: emit-special-node inline-square-root ir-destroyed memcmp-one-block merge-compares
; RUN: %if line-22 %{ cat %s %} %else %{ %opt -passes=mergeicmps,expand-memcmp %s %} \
; RUN:   | %llc %selected | %check %s

declare i32 @memcmp(ptr, ptr, i64)
declare void @llvm.masked.store.v2i32.p0(<2 x i32>, ptr, <2 x i1>)

; CHECK-LABEL: atomic_loop:
; CHECK-NEXT: MOV8mi
; CHECK-NEXT: MOV32rm a
; CHECK-NEXT: PHI a
; CHECK-NEXT: AND32rr a
; CHECK-NEXT: NOT32r a
; CHECK-NEXT: COPY a
; CHECK-NEXT: LCMPXCHG32 a
; CHECK-NEXT: COPY a
; CHECK-NEXT: JCC_1 a
; CHECK-NEXT: JMP_1 a
; CHECK-NEXT: MOV8mi
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i32 @atomic_loop(ptr %p, ptr %q, i32 %x) {
  store volatile i8 1, ptr %q
  %old = atomicrmw nand ptr %p, i32 %x seq_cst, !a !{}
  store volatile i8 2, ptr %q
  ret i32 %old
}

; CHECK-LABEL: inline_memcmp:
; CHECK-NEXT: MOV64rm a
; CHECK-NEXT: XOR64rm a
; CHECK-NEXT: MOV32rm a
; CHECK-NEXT: XOR32rm a
; CHECK-NEXT: SUBREG_TO_REG a
; CHECK-NEXT: OR64rr a
; CHECK-NEXT: SETCCr a b
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i1 @inline_memcmp(ptr %p, ptr %q) {
  %order = call i32 @memcmp(ptr %p, ptr %q, i64 12), !a !{}
  %r = icmp eq i32 %order, 0, !b !{}
  ret i1 %r
}

; CHECK-LABEL: scalarized_store:
; CHECK-NEXT: TEST8ri a
; CHECK-NEXT: JCC_1 a
; CHECK-NEXT: JMP_1 a
; CHECK-NEXT: MOVPDI2DImr a
; CHECK-NEXT: TEST8ri a
; CHECK-NEXT: JCC_1 a
; CHECK-NEXT: JMP_1 a
; CHECK-NEXT: PSHUFDri a
; CHECK-NEXT: MOVPDI2DImr a
; CHECK-NEXT: MOV8mi
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @scalarized_store(ptr %p, <2 x i32> %v, i2 %bits, ptr %q) {
  %mask = bitcast i2 %bits to <2 x i1>
  call void @llvm.masked.store.v2i32.p0(<2 x i32> %v, ptr align 4 %p, <2 x i1> %mask), !a !{}
  store volatile i8 2, ptr %q
  ret void
}

; CHECK-LABEL: merged_compares:
; CHECK-NEXT: MOV64rm a b c d
; CHECK-NEXT: SUB64rm a b c d
; CHECK-NEXT: SETCCr a b c d
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i1 @merged_compares(ptr dereferenceable(8) %p, ptr dereferenceable(8) %q) nofree nosync {
entry:
  %x = load i32, ptr %p, !a !{}
  %y = load i32, ptr %q, !b !{}
  %same = icmp eq i32 %x, %y, !c !{}
  br i1 %same, label %next, label %end
next:
  %p1 = getelementptr inbounds i32, ptr %p, i64 1
  %q1 = getelementptr inbounds i32, ptr %q, i64 1
  %x1 = load i32, ptr %p1, !d !{}
  %y1 = load i32, ptr %q1
  %same1 = icmp eq i32 %x1, %y1
  br label %end
end:
  %r = phi i1 [ false, %entry ], [ %same1, %next ]
  ret i1 %r
}

declare double @sqrt(double)

; CHECK-LABEL: square_root:
; CHECK-NEXT: SQRTSDr a
; CHECK-NEXT: FsFLD0SD
; CHECK-NEXT: UCOMISDrr a
; CHECK-NEXT: JCC_1 a
; CHECK-NEXT: JMP_1 a
; CHECK-NEXT: ADJCALLSTACKDOWN64 a
; CHECK-NEXT: COPY a
; CHECK-NEXT: CALL64pcrel32 a
; CHECK-NEXT: ADJCALLSTACKUP64 a
; CHECK-NEXT: COPY a
; CHECK-NEXT: PHI a
; CHECK-NEXT: MOV8mi
; CHECK-NEXT: RET
; CHECK-NEXT: end
define double @square_root(double %x, ptr %p) {
  %r = call double @sqrt(double %x), !a !{}
  store volatile i8 0, ptr %p
  ret double %r
}

; CHECK-LABEL: memcmp_with_its_compare:
; CHECK-NEXT: MOV32rm a b
; CHECK-NEXT: MOV32rm a b
; CHECK-NEXT: BSWAP32r a b
; CHECK-NEXT: BSWAP32r a b
; CHECK-NEXT: SUB32rr a b
; CHECK-NEXT: SETCCr a b
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i1 @memcmp_with_its_compare(ptr %p, ptr %q) {
  %order = call i32 @memcmp(ptr %p, ptr %q, i64 4), !a !{}
  %r = icmp slt i32 %order, 0, !b !{}
  ret i1 %r
}

; CHECK-LABEL: store_of_no_lane:
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @store_of_no_lane(ptr %p, <2 x i32> %v) {
  call void @llvm.masked.store.v2i32.p0(<2 x i32> %v, ptr align 4 %p, <2 x i1> zeroinitializer), !a !{}
  ret void
}
