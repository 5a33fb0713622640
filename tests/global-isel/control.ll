; GUARDS: gisel-case gisel-constant gisel-switch
; RUN: %llc -global-isel -global-isel-abort=1 -stop-after=irtranslator %s | %check %s

@global = global i32 0

; CHECK-LABEL: cases:
; CHECK-NEXT: G_CONSTANT
; CHECK-NEXT: G_CONSTANT
; CHECK-NEXT: G_CONSTANT
; CHECK-NEXT: G_CONSTANT
; CHECK-NEXT: G_CONSTANT
; CHECK-NEXT: G_CONSTANT
; CHECK-NEXT: G_SUB a
; CHECK-NEXT: G_ZEXT a
; CHECK-NEXT: G_ZEXT a
; CHECK-NEXT: G_ICMP a
; CHECK-NEXT: G_BRCOND a
; CHECK-NEXT: G_JUMP_TABLE a
; CHECK-NEXT: G_BRJT a
; CHECK-NEXT: RET
; CHECK-NEXT: RET
; CHECK-NEXT: RET
; CHECK-NEXT: RET
; CHECK-NEXT: RET
; CHECK-NEXT: end
define i32 @cases(i32 %x) {
  switch i32 %x, label %none [i32 0, label %one
                              i32 1, label %two
                              i32 2, label %three
                              i32 3, label %four], !a !{}
one:
  ret i32 1
two:
  ret i32 2
three:
  ret i32 3
four:
  ret i32 4
none:
  ret i32 9
}

; CHECK-LABEL: short_circuit:
; CHECK-NEXT: G_CONSTANT
; CHECK-NEXT: G_CONSTANT
; CHECK-NEXT: G_CONSTANT
; CHECK-NEXT: G_GLOBAL_VALUE
; CHECK-NEXT: G_ICMP a
; CHECK-NEXT: G_ICMP b
; CHECK-NEXT: G_AND c
; CHECK-NEXT: G_ICMP a c d
; CHECK-NEXT: G_BRCOND a c d
; CHECK-NEXT: G_BR a c d
; CHECK-NEXT: G_ICMP b c d
; CHECK-NEXT: G_BRCOND b c d
; CHECK-NEXT: G_BR b c d
; CHECK-NEXT: G_STORE e
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @short_circuit(i32 %x, i32 %y) {
  %left = icmp eq i32 %x, 1, !a !{}
  %right = icmp sgt i32 %y, 7, !b !{}
  %both = and i1 %left, %right, !c !{}
  br i1 %both, label %then, label %end, !d !{}
then:
  store i32 0, ptr @global, !e !{}
  br label %end
end:
  ret void
}
