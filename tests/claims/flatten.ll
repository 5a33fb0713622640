; GUARDS: flatten-regions
; RUN: %opt -passes=flatten-cfg %s | %check-accesses %s

; CHECK-LABEL: equal_regions:
; CHECK-NEXT: store c d
; CHECK-NEXT: end
define void @equal_regions(ptr %p, i32 %x, i32 %y) {
  %one = icmp sgt i32 %x, 3
  br i1 %one, label %first, label %between, !a !{}
first:
  store i32 9, ptr %p, !c !{}
  br label %between
between:
  %two = icmp sgt i32 %y, 5
  br i1 %two, label %second, label %end, !b !{}
second:
  store i32 9, ptr %p, !d !{}, !checked !{}
  br label %end
end:
  ret void
}
