; GUARDS: build-instruction dag-created dag-morph dag-replace-node dag-replace-value dag-select
; GUARDS: dag-start
; RUN: %llc %selected %s | %check %s

; CHECK-LABEL: read_modify_write:
; CHECK-NEXT: MOV32mi
; CHECK-NEXT: ADD32mr a b c
; CHECK-NEXT: MOV32mi
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @read_modify_write(ptr %p, ptr %q, i32 %x) {
  store volatile i32 1, ptr %q
  %old = load i32, ptr %p, !a !{}
  %new = add i32 %old, %x, !b !{}
  store i32 %new, ptr %p, !c !{}
  store volatile i32 2, ptr %q
  ret void
}

; CHECK-LABEL: merged_constant_stores:
; CHECK-NEXT: MOV32mi a b
; CHECK-NEXT: MOV16mi
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @merged_constant_stores(ptr %p) {
  %p1 = getelementptr i8, ptr %p, i64 2
  %p2 = getelementptr i8, ptr %p, i64 16
  store i16 1, ptr %p, !a !{}
  store i16 2, ptr %p1, !b !{}
  store i16 3, ptr %p2
  ret void
}

; CHECK-LABEL: merged_copies:
; CHECK-NEXT: MOV64rm a b
; CHECK-NEXT: MOV64mr c d
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @merged_copies(ptr noalias %to, ptr noalias %from) {
  %from1 = getelementptr i32, ptr %from, i64 1
  %to1 = getelementptr i32, ptr %to, i64 1
  %x = load i32, ptr %from, !a !{}
  %y = load i32, ptr %from1, !b !{}
  store i32 %x, ptr %to, !c !{}
  store i32 %y, ptr %to1, !d !{}
  ret void
}

; CHECK-LABEL: merged_truncating_stores:
; CHECK-NEXT: MOV16mr a b c
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @merged_truncating_stores(ptr %p, i16 %x) {
  %low = trunc i16 %x to i8
  %shifted = lshr i16 %x, 8, !a !{}
  %high = trunc i16 %shifted to i8
  %p1 = getelementptr i8, ptr %p, i64 1
  store i8 %low, ptr %p, !b !{}
  store i8 %high, ptr %p1, !c !{}
  ret void
}

; CHECK-LABEL: combined_loads:
; CHECK-NEXT: MOV16rm a b c d
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i16 @combined_loads(ptr %p) {
  %p1 = getelementptr i8, ptr %p, i64 1
  %low = load i8, ptr %p, !a !{}
  %high = load i8, ptr %p1, !b !{}
  %l = zext i8 %low to i16
  %h = zext i8 %high to i16
  %s = shl i16 %h, 8, !c !{}
  %r = or i16 %l, %s, !d !{}
  ret i16 %r
}

; CHECK-LABEL: split_store:
; CHECK-NEXT: MOV64ri
; CHECK-NEXT: MOV64mr a
; CHECK-NEXT: MOV8mi
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @split_store(ptr %p, ptr %q) {
  store double 1.1, ptr %p, !a !{}
  store volatile i8 0, ptr %q
  ret void
}

; CHECK-LABEL: split_unaligned_vector:
; CHECK-NEXT: VEXTRACTF128mri a
; CHECK-NEXT: COPY a
; CHECK-NEXT: VMOVAPSmr a
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @split_unaligned_vector(ptr %p, <8 x float> %v) "target-cpu"="sandybridge" {
  store <8 x float> %v, ptr %p, align 16, !a !{}
  ret void
}

; CHECK-LABEL: narrowed_load:
; CHECK-NEXT: MOV32rm a b c
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i32 @narrowed_load(ptr %p) {
  %wide = load i64, ptr %p, !a !{}
  %high = lshr i64 %wide, 32, !b !{}
  %r = trunc i64 %high to i32, !c !{}
  ret i32 %r
}

; CHECK-LABEL: narrowed_read_modify_write:
; CHECK-NEXT: OR8mi a b c
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @narrowed_read_modify_write(ptr %p) {
  %old = load i32, ptr %p, !a !{}
  %new = or i32 %old, 256, !b !{}
  store i32 %new, ptr %p, !c !{}
  ret void
}

; CHECK-LABEL: sign_extending_load:
; CHECK-NEXT: MOVSX64rm16 a b
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i64 @sign_extending_load(ptr %p) {
  %x = load i16, ptr %p, !a !{}
  %r = sext i16 %x to i64, !b !{}
  ret i64 %r
}

; CHECK-LABEL: masked_load:
; CHECK-NEXT: MOVZX32rm8 a b
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i32 @masked_load(ptr %p) {
  %x = load i32, ptr %p, !a !{}
  %r = and i32 %x, 255, !b !{}
  ret i32 %r
}

; CHECK-LABEL: extracted_load:
; CHECK-NEXT: MOVAPDrm a b
; CHECK-NEXT: UNPCKHPDrr b
; CHECK-NEXT: COPY b
; CHECK-NEXT: RET
; CHECK-NEXT: end
define float @extracted_load(ptr %p) {
  %v = load <4 x float>, ptr %p, !a !{}
  %r = extractelement <4 x float> %v, i32 2, !b !{}
  ret float %r
}

; CHECK-LABEL: float_copy:
; CHECK-NEXT: MOVSSrm_alt a
; CHECK-NEXT: MOVSSmr b
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @float_copy(ptr %to, ptr %from) {
  %x = load float, ptr %from, !a !{}
  %bits = bitcast float %x to i32
  store i32 %bits, ptr %to, !b !{}
  ret void
}

; CHECK-LABEL: forwarded_load_is_deleted:
; CHECK-NEXT: IMUL32rr a
; CHECK-NEXT: MOV32mr b
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i32 @forwarded_load_is_deleted(ptr %p, i32 %x) {
  %y = mul i32 %x, %x, !a !{}
  store i32 %y, ptr %p, !b !{}
  %r = load i32, ptr %p, !c !{}
  ret i32 %r
}

; CHECK-LABEL: overwritten_store_is_deleted:
; CHECK-NEXT: MOV32mr b
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @overwritten_store_is_deleted(ptr %p, i32 %x, i32 %y) {
  store i32 %x, ptr %p, !a !{}
  store i32 %y, ptr %p, !b !{}
  ret void
}

; CHECK-LABEL: address_in_each_access:
; CHECK-NEXT: MOV32rm a b
; CHECK-NEXT: MOV32mr
; CHECK-NEXT: MOV32mi a c
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @address_in_each_access(ptr %p, i64 %i, ptr %q) {
  %at = getelementptr i32, ptr %p, i64 %i, !a !{}
  %x = load volatile i32, ptr %at, !b !{}
  store volatile i32 %x, ptr %q
  store volatile i32 0, ptr %at, !c !{}
  ret void
}
