; RUN: %llc %final -enable-implicit-null-checks %s | %python %{tests}/listing.py \
; RUN:   | grep -E '^(.*(rm|mr|mi)\b|FAULT|end|.*:$)' | FileCheck --match-full-lines %s

declare void @check()

; CHECK-LABEL: address_does_not_vouch:
; CHECK-NEXT: MOV32rm a b
; CHECK-NEXT: end
define i32 @address_does_not_vouch(ptr %p) {
  %at = getelementptr i32, ptr %p, i64 1, !a !{}, !checked !{}
  %v = load i32, ptr %at, !b !{}
  ret i32 %v
}

; CHECK-LABEL: arithmetic_does_not_vouch:
; CHECK-NEXT: IMUL32rm a b
; CHECK-NEXT: end
define i32 @arithmetic_does_not_vouch(ptr %p, i32 %x) {
  %v = load i32, ptr %p, !a !{}
  %r = mul i32 %v, %x, !b !{}, !checked !{}
  ret i32 %r
}

; CHECK-LABEL: hoisted_above_a_check:
; CHECK-NEXT: MOV64rm a
; CHECK-NEXT: MOV64mr
; CHECK-NEXT: end
define void @hoisted_above_a_check(ptr dereferenceable(8) align 8 %p, ptr %q, i64 %n) nofree nosync {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  call void @check()
  %v = load i64, ptr %p, !invariant.load !{}, !a !{}, !checked !{}
  store volatile i64 %v, ptr %q
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %end, label %loop
end:
  ret void
}

; CHECK-LABEL: load_becomes_the_null_check:
; CHECK-NEXT: FAULTING_OP a
; CHECK-NEXT: end
define i32 @load_becomes_the_null_check(ptr %p) {
  %none = icmp eq ptr %p, null
  br i1 %none, label %null, label %some, !make.implicit !{}
some:
  %v = load i32, ptr %p, !a !{}, !checked !{}
  ret i32 %v
null:
  ret i32 42
}
