; GUARDS: gisel-legalize gisel-select
; RUN: %llc -global-isel -global-isel-abort=1 %selected %s | %check %s

; CHECK-LABEL: odd_width:
; CHECK-NEXT: COPY a
; CHECK-NEXT: AND8ri a
; CHECK-NEXT: COPY a
; CHECK-NEXT: AND8ri a
; CHECK-NEXT: MOVZX16rr8 a
; CHECK-NEXT: DIV8r a
; CHECK-NEXT: COPY a
; CHECK-NEXT: MOV8mr b
; CHECK-NEXT: RET
; CHECK-NEXT: end
define void @odd_width(i5 %x, i5 %y, ptr %p) {
  %quotient = udiv i5 %x, %y, !a !{}
  store i5 %quotient, ptr %p, !b !{}
  ret void
}

; CHECK-LABEL: other_bank:
; CHECK-NEXT: SUBREG_TO_REG a
; CHECK-NEXT: COPY a
; CHECK-NEXT: RET a
; CHECK-NEXT: end
define half @other_bank(i16 %x) {
  %bits = bitcast i16 %x to half
  ret half %bits, !a !{}
}
