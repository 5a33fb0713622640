; GUARDS: fast-isel-constant
; RUN: %llc -O0 %selected %s | %check %s

declare void @take(i64, double)

; CHECK-LABEL: arguments:
; CHECK-NEXT: MOV32ri64
; CHECK-NEXT: MOVSDrm_alt
; CHECK-NEXT: ADJCALLSTACKDOWN64 a
; CHECK-NEXT: COPY a
; CHECK-NEXT: COPY a
; CHECK-NEXT: CALL64pcrel32 a
; CHECK-NEXT: ADJCALLSTACKUP64 a
; CHECK-NEXT: RET64
; CHECK-NEXT: end
define void @arguments() {
  call void @take(i64 5, double 1.5), !a !{}
  ret void
}
