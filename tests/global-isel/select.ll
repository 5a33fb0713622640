; GUARDS: gisel-artifact gisel-begin gisel-instruction gisel-reuse
; RUN: %llc -global-isel -global-isel-abort=1 %selected %s | %check %s

declare i32 @callee(i32)

; CHECK-LABEL: folded_address:
; CHECK-NEXT: ADD32rm a b c
; CHECK-NEXT: ADJCALLSTACKDOWN64
; CHECK-NEXT: CALL64pcrel32
; CHECK-NEXT: ADJCALLSTACKUP64
; CHECK-NEXT: COPY d
; CHECK-NEXT: RET d
; CHECK-NEXT: end
define i32 @folded_address(ptr %p, i32 %x) {
  %at = getelementptr i32, ptr %p, i64 3, !a !{}
  %y = load i32, ptr %at, !b !{}
  %sum = add i32 %x, %y, !c !{}
  %r = call i32 @callee(i32 %sum)
  ret i32 %r, !d !{}
}

; CHECK-LABEL: legalized:
; CHECK-NEXT: MOV64rm a
; CHECK-NEXT: MOV64rm a
; CHECK-NEXT: MOV64mr b
; CHECK-NEXT: MOV64mr b
; CHECK-NEXT: MOV8mi
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @legalized(ptr %p, ptr %q) {
  %x = load i128, ptr %p, !a !{}
  store i128 %x, ptr %q, !b !{}
  store i8 0, ptr %p
  ret void
}

; CHECK-LABEL: equal_instructions:
; CHECK-NEXT: XOR32rr a b
; CHECK-NEXT: MOV32mr
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i32 @equal_instructions(i32 %x, i32 %y, ptr %p) {
  %one = xor i32 %x, %y, !a !{}
  %two = xor i32 %x, %y, !b !{}
  store i32 %one, ptr %p
  ret i32 %two
}

; CHECK-LABEL: branch:
; CHECK-NEXT: CMP32rr a
; CHECK-NEXT: SETCCr a
; CHECK-NEXT: TEST8ri b
; CHECK-NEXT: JCC_1 b
; CHECK-NEXT: JMP_1 b
; CHECK-NEXT: MOV32mr
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @branch(i32 %x, i32 %y, ptr %p) {
  %is = icmp eq i32 %x, %y, !a !{}
  br i1 %is, label %then, label %end, !b !{}
then:
  store i32 %x, ptr %p
  br label %end
end:
  ret void
}
