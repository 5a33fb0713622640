; GUARDS: fast-isel-fold-load fast-isel-skipped
; RUN: %llc -O0 -fast-isel-abort=1 %selected %s | %check %s

declare i32 @callee(i32)

; CHECK-LABEL: folded_address_and_load:
; CHECK-NEXT: ADD32rm a b c
; CHECK-NEXT: XOR32rr
; CHECK-NEXT: COPY d
; CHECK-NEXT: RET64 d
; CHECK-NEXT: end
define i32 @folded_address_and_load(ptr %p, i64 %i, i32 %x) {
  %at = getelementptr i32, ptr %p, i64 %i, !a !{}
  %y = load i32, ptr %at, !b !{}
  %sum = add i32 %x, %y, !c !{}
  %r = xor i32 %sum, %x
  ret i32 %r, !d !{}
}

; CHECK-LABEL: folded_compare:
; CHECK-NEXT: CMP32ri a b
; CHECK-NEXT: JCC_1 a b
; CHECK-NEXT: MOV32mi
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define void @folded_compare(i32 %x, ptr %p) {
  %is = icmp eq i32 %x, 5, !a !{}
  br i1 %is, label %then, label %end, !b !{}
then:
  store i32 0, ptr %p
  br label %end, !c !{}
end:
  ret void
}

; CHECK-LABEL: call_and_dead_code:
; CHECK-NEXT: ADJCALLSTACKDOWN64 b
; CHECK-NEXT: COPY b
; CHECK-NEXT: CALL64pcrel32 b
; CHECK-NEXT: ADJCALLSTACKUP64 b
; CHECK-NEXT: COPY b
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define i32 @call_and_dead_code(i32 %x) {
  %dead = mul i32 %x, %x, !a !{}
  %r = call i32 @callee(i32 %x), !b !{}
  ret i32 %r
}
