; GUARDS: build-shared-value dag-found dag-merging dag-replace-one-result dag-replace-results
; GUARDS: dag-update-two-operands dag-vector-operands
; RUN: %llc %selected %s | %check %s

@one = dso_local global i32 0
@two = dso_local global i32 0

; CHECK-LABEL: constant_vector:
; CHECK-NEXT: MOV32ri64
; CHECK-NEXT: MOV64toPQIrr
; CHECK-NEXT: MOV32ri64
; CHECK-NEXT: MOV64toPQIrr
; CHECK-NEXT: PUNPCKLQDQrr
; CHECK-NEXT: MOVAPSmr a
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @constant_vector(ptr %p) {
  store <2 x ptr> <ptr @one, ptr @two>, ptr %p, !a !{}
  ret void
}

; CHECK-LABEL: equal_after_combining:
; CHECK-NEXT: MOV32r0 a b
; CHECK-NEXT: COPY a b
; CHECK-NEXT: COPY a b
; CHECK-NEXT: DIV32r a b
; CHECK-NEXT: COPY a b
; CHECK-NEXT: MOV32mr
; CHECK-NEXT: MOV32mr
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @equal_after_combining(i32 %x, i32 %y, ptr %p) {
  %moved = sub i32 %y, %x
  %back = add i32 %moved, %x
  %first = udiv i32 %x, %back, !a !{}
  %second = udiv i32 %x, %y, !b !{}
  store volatile i32 %first, ptr %p
  store volatile i32 %second, ptr %p
  ret void
}

; CHECK-LABEL: overflow:
; CHECK-NEXT: NEG32r a b
; CHECK-NEXT: SETCCm a b c
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i32 @overflow(i32 %x, i32 %y, ptr %p) {
  %not = xor i32 %x, -1, !a !{}
  %pair = call {i32, i1} @llvm.uadd.with.overflow.i32(i32 %not, i32 1), !b !{}
  %sum = extractvalue {i32, i1} %pair, 0
  %carry = extractvalue {i32, i1} %pair, 1
  store i1 %carry, ptr %p, !c !{}
  ret i32 %sum
}

; CHECK-LABEL: high_product:
; CHECK-NEXT: MOV32r0 c
; CHECK-NEXT: SUBREG_TO_REG c
; CHECK-NEXT: COPY c
; CHECK-NEXT: COPY c
; CHECK-NEXT: DIV64m a b c
; CHECK-NEXT: COPY a c
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i64 @high_product(i64 %x, ptr %p, i64 %i) {
  %at = getelementptr i64, ptr %p, i64 %i, !a !{}
  %y = load i64, ptr %at, !b !{}
  %r = udiv i64 %x, %y, !c !{}
  ret i64 %r
}

; CHECK-LABEL: equal_vectors:
; CHECK-NEXT: PCMPGTDrr a b c d
; CHECK-NEXT: PANDrr c d
; CHECK-NEXT: PANDNrm c d
; CHECK-NEXT: PORrr c d
; CHECK-NEXT: MOVAPSmr
; CHECK-NEXT: MOVAPSmr
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @equal_vectors(<4 x i32> %x, <4 x i32> %y, ptr %p) {
  %greater = icmp sgt <4 x i32> %x, %y, !a !{}
  %less = icmp slt <4 x i32> %y, %x, !b !{}
  %first = select <4 x i1> %greater, <4 x i32> %y, <4 x i32> splat (i32 7), !c !{}
  %second = select <4 x i1> %less, <4 x i32> %y, <4 x i32> splat (i32 7), !d !{}
  store volatile <4 x i32> %first, ptr %p
  store volatile <4 x i32> %second, ptr %p
  ret void
}

; CHECK-LABEL: masked_amount:
; CHECK-NEXT: COPY a b
; CHECK-NEXT: NEG8r a b
; CHECK-NEXT: COPY a b
; CHECK-NEXT: SHL32rCL a b
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i32 @masked_amount(i32 %x, i32 %y) {
  %less = sub i32 32, %y, !a !{}
  %r = shl i32 %x, %less, !b !{}
  ret i32 %r
}

; CHECK-LABEL: commuted:
; CHECK-NEXT: IMUL32rr a b
; CHECK-NEXT: MOV32mr
; CHECK-NEXT: MOV32mr
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @commuted(i32 %x, i32 %y, ptr %p) {
  %first = mul i32 %x, %y, !a !{}
  %second = mul i32 %y, %x, !b !{}
  store volatile i32 %first, ptr %p
  store volatile i32 %second, ptr %p
  ret void
}
