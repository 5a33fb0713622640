; The expansion is long, so this checks only what stays without the tag.
; RUN: %llc %selected %s | %python %{tests}/listing.py | FileCheck %s \
; RUN:   --implicit-check-not='{{^(JCC_1|BSR64rr|SBB64rr|SHLD64rri8)$}}'

; CHECK-DAG:  MOV8mi{{$}}
; CHECK-DAG:  BSR64rr a
; CHECK:      MOV16mi{{$}}
; CHECK-NEXT: RET{{$}}
define void @divide(ptr %p, ptr %q, i129 %x, i129 %y) {
  store volatile i8 1, ptr %q
  %r = udiv i129 %x, %y, !a !{}
  store i129 %r, ptr %p
  store volatile i16 2, ptr %q
  ret void
}
