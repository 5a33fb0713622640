; GUARDS: merge-tails
; RUN: %llc %final %s | %check %s

; CHECK-LABEL: one_of_two_stores:
; CHECK-NEXT: MOV32mi a
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define void @one_of_two_stores(ptr %p) {
  %p1 = getelementptr i8, ptr %p, i64 2
  store i16 1, ptr %p, !checked !{}, !a !{}
  store i16 2, ptr %p1
  ret void
}

; CHECK-LABEL: the_other_of_two_stores:
; CHECK-NEXT: MOV32mi a
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define void @the_other_of_two_stores(ptr %p) {
  %p1 = getelementptr i8, ptr %p, i64 2
  store i16 1, ptr %p
  store i16 2, ptr %p1, !checked !{}, !a !{}
  ret void
}

; CHECK-LABEL: both_stores:
; CHECK-NEXT: MOV32mi checked
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define void @both_stores(ptr %p) {
  %p1 = getelementptr i8, ptr %p, i64 2
  store i16 1, ptr %p, !checked !{}
  store i16 2, ptr %p1, !checked !{}
  ret void
}

; CHECK-LABEL: different_nodes:
; CHECK-NEXT: MOV32mi
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define void @different_nodes(ptr %p) {
  %p1 = getelementptr i8, ptr %p, i64 2
  store i16 1, ptr %p, !checked !{i32 1}
  store i16 2, ptr %p1, !checked !{i32 2}
  ret void
}

; CHECK-LABEL: merged_tails:
; CHECK-NEXT: TEST8ri
; CHECK-NEXT: JCC_1
; CHECK-NEXT: MOV8mi
; CHECK-NEXT: JMP_1
; CHECK-NEXT: MOV16mi
; CHECK-NEXT: MOV32mi
; CHECK-NEXT: MOV64mi32 checked
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define void @merged_tails(i1 %c, ptr %p) minsize {
  br i1 %c, label %left, label %right
left:
  store volatile i8 1, ptr %p
  store volatile i32 3, ptr %p, !checked !{}
  store volatile i64 4, ptr %p, !checked !{}
  ret void
right:
  store volatile i16 2, ptr %p
  store volatile i32 3, ptr %p
  store volatile i64 4, ptr %p, !checked !{}
  ret void
}

; CHECK-LABEL: equal_loads:
; CHECK-NEXT: MOV32rm a
; CHECK-NEXT: IMUL32rr
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define i32 @equal_loads(ptr %p) {
  %x = load i32, ptr %p, !checked !{}, !a !{}
  %y = load i32, ptr %p
  %r = mul i32 %x, %y
  ret i32 %r
}

; CHECK-LABEL: arithmetic_and_addresses_do_not_vote:
; CHECK-NEXT: MOV32rr
; CHECK-NEXT: IMUL32rm checked
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define i32 @arithmetic_and_addresses_do_not_vote(ptr %p, i32 %y) {
  %at = getelementptr i32, ptr %p, i64 1
  %x = load i32, ptr %at, !checked !{}
  %r = mul i32 %x, %y
  ret i32 %r
}

; CHECK-LABEL: unchecked_store_outvotes_load:
; CHECK-NEXT: ADD32mr
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define void @unchecked_store_outvotes_load(ptr %p, i32 %y) {
  %x = load i32, ptr %p, !checked !{}
  %r = add i32 %x, %y
  store i32 %r, ptr %p
  ret void
}
