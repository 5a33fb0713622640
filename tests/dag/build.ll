; Every kind of instruction gives its tags to the nodes that are built for it.
; GUARDS: build-bit-test build-case build-jump-table dag-found-located
; RUN: %llc %selected %s | %check %s

declare i32 @callee(i32)
declare void @other()
declare i32 @personality(...)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

; CHECK-LABEL: call_and_return:
; CHECK-NEXT: ADJCALLSTACKDOWN64 a
; CHECK-NEXT: COPY a
; CHECK-NEXT: CALL64pcrel32 a
; CHECK-NEXT: ADJCALLSTACKUP64 a
; CHECK-NEXT: COPY a
; CHECK-NEXT: ADJCALLSTACKDOWN64
; CHECK-NEXT: CALL64pcrel32
; CHECK-NEXT: ADJCALLSTACKUP64
; CHECK-NEXT: COPY b
; CHECK-NEXT: RET b
; CHECK-NEXT: end
define i32 @call_and_return(i32 %x) {
  %r = call i32 @callee(i32 %x), !a !{}
  call void @other()
  ret i32 %r, !b !{}
}

; CHECK-LABEL: tail_call:
; CHECK-NEXT: COPY a
; CHECK-NEXT: TCRETURNdi64 a b
; CHECK-NEXT: end
define i32 @tail_call(i32 %x) {
  %r = tail call i32 @callee(i32 %x), !a !{}
  ret i32 %r, !b !{}
}

; CHECK-LABEL: short_circuit:
; CHECK-NEXT: IMUL32rm
; CHECK-NEXT: SUB32ri a c d
; CHECK-NEXT: JCC_1 a c d
; CHECK-NEXT: JMP_1 a c d
; CHECK-NEXT: SUB32ri b c d
; CHECK-NEXT: JCC_1 b c d
; CHECK-NEXT: JMP_1 b c d
; CHECK-NEXT: MOV32mi
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @short_circuit(i32 %x, i32 %y, ptr %p) {
  %l = icmp eq i32 %x, 1, !a !{}
  %m = load i32, ptr %p
  %n = mul i32 %m, %y
  %r = icmp sgt i32 %n, 7, !b !{}
  %both = and i1 %l, %r, !c !{}
  br i1 %both, label %then, label %end, !d !{}
then:
  store i32 0, ptr %p
  br label %end
end:
  ret void
}

; CHECK-LABEL: jump_table:
; CHECK-NEXT: MOV32rr a
; CHECK-NEXT: SUBREG_TO_REG a
; CHECK-NEXT: SUB32ri a
; CHECK-NEXT: JCC_1 a
; CHECK-NEXT: JMP64m a
; CHECK-NEXT: MOV8mi
; CHECK-NEXT: RET
; CHECK-NEXT: MOV16mi
; CHECK-NEXT: RET
; CHECK-NEXT: MOV32mi
; CHECK-NEXT: RET
; CHECK-NEXT: MOV64mi32
; CHECK-NEXT: RET
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @jump_table(i32 %x, ptr %p) {
  switch i32 %x, label %end [
    i32 0, label %zero
    i32 1, label %one
    i32 2, label %two
    i32 3, label %three
  ], !a !{}
zero:
  store i8 1, ptr %p
  ret void
one:
  store i16 1, ptr %p
  ret void
two:
  store i32 1, ptr %p
  ret void
three:
  store i64 1, ptr %p
  ret void
end:
  ret void
}

; CHECK-LABEL: bit_test:
; CHECK-NEXT: SUB32ri a
; CHECK-NEXT: JCC_1 a
; CHECK-NEXT: MOV32ri
; CHECK-NEXT: BT32rr a
; CHECK-NEXT: JCC_1 a
; CHECK-NEXT: JMP_1 a
; CHECK-NEXT: MOV8mi
; CHECK-NEXT: RET
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @bit_test(i32 %x, ptr %p) {
  switch i32 %x, label %end [
    i32 1, label %hit
    i32 5, label %hit
    i32 9, label %hit
    i32 20, label %hit
  ], !a !{}
hit:
  store i8 1, ptr %p
  ret void
end:
  ret void
}

; CHECK-LABEL: invoke:
; CHECK-NEXT: ADJCALLSTACKDOWN64 a
; CHECK-NEXT: CALL64pcrel32 a
; CHECK-NEXT: ADJCALLSTACKUP64 a
; CHECK-NEXT: JMP_1 a
; CHECK-NEXT: ADJCALLSTACKDOWN64 b
; CHECK-NEXT: COPY b
; CHECK-NEXT: CALL64pcrel32 b
; CHECK-NEXT: ADJCALLSTACKUP64 b
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @invoke() personality ptr @personality {
  invoke void @other() to label %end unwind label %pad, !a !{}
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e, !b !{}
end:
  ret void
}

; CHECK-LABEL: inline_memcpy:
; CHECK-NEXT: MOV64rm a
; CHECK-NEXT: MOV64mr a
; CHECK-NEXT: MOV64rm a
; CHECK-NEXT: MOV64rm a
; CHECK-NEXT: MOV64mr a
; CHECK-NEXT: MOV64mr a
; CHECK-NEXT: MOV8mi
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @inline_memcpy(ptr %to, ptr %from, ptr %p) {
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 24, i1 false), !a !{}
  store volatile i8 0, ptr %p
  ret void
}

; CHECK-LABEL: inline_assembly:
; CHECK-NEXT: INLINEASM a
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @inline_assembly() {
  call void asm sideeffect "nop", ""(), !a !{}
  ret void
}

; CHECK-LABEL: equal_nodes:
; CHECK-NEXT: XOR32rr a b
; CHECK-NEXT: MOV32mr
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i32 @equal_nodes(i32 %x, i32 %y, ptr %p) {
  %one = xor i32 %x, %y, !a !{}
  %two = xor i32 %x, %y, !b !{}
  store i32 %one, ptr %p
  ret i32 %two
}
