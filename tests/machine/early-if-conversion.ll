; GUARDS: early-select
; RUN: %llc -x86-early-ifcvt -stress-early-ifcvt %final %s | %check %s

; CHECK-LABEL: diamond:
; CHECK-NEXT: MOV32rr
; CHECK-NEXT: XOR32rr
; CHECK-NEXT: MOV32rr
; CHECK-NEXT: IMUL32rr c
; CHECK-NEXT: CMP32rr a b
; CHECK-NEXT: CMOV32rr a b d
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define i32 @diamond(i32 %x, i32 %y) {
  %less = icmp slt i32 %x, %y, !a !{}
  br i1 %less, label %then, label %else, !b !{}
then:
  %m = mul i32 %x, %y, !c !{}
  br label %end
else:
  %n = xor i32 %x, %y
  br label %end
end:
  %r = phi i32 [ %m, %then ], [ %n, %else ], !d !{}
  ret i32 %r
}
