; A load that is known on one path moves to the other.
; GUARDS: claims-gvn-load claims-thread-load
; RUN: %opt -passes=gvn %s | %check-accesses %s
; RUN: %opt -passes=jump-threading %s | %check-accesses %s

declare void @check(i1) memory(none)
declare void @other()

; CHECK-LABEL: anticipated:
; CHECK-NEXT: store
; CHECK-NEXT: call @other
; CHECK-NEXT: load a checked
; CHECK-NEXT: end
define i32 @anticipated(ptr dereferenceable(4) align 4 %p, i1 %which, i32 %x) nofree nosync {
  br i1 %which, label %known, label %unknown
known:
  store i32 %x, ptr %p
  br label %join
unknown:
  call void @other()
  br label %join
join:
  %v = load i32, ptr %p, !a !{}, !checked !{}
  %zero = icmp eq i32 %v, 0
  br i1 %zero, label %yes, label %no
yes:
  ret i32 3
no:
  ret i32 4
}

; CHECK-LABEL: above_a_check:
; CHECK-NEXT: store
; CHECK-NEXT: call @other
; CHECK-NEXT: load a
; CHECK-NEXT: call @check
; CHECK-NEXT: end
define i32 @above_a_check(ptr dereferenceable(4) align 4 %p, i1 %which, i32 %x) nofree nosync {
  br i1 %which, label %known, label %unknown
known:
  store i32 %x, ptr %p
  br label %join
unknown:
  call void @other()
  br label %join
join:
  call void @check(i1 %which)
  %v = load i32, ptr %p, !a !{}, !checked !{}
  %zero = icmp eq i32 %v, 0
  br i1 %zero, label %yes, label %no
yes:
  ret i32 3
no:
  ret i32 4
}
