; GUARDS: claims-speculate cfg-speculate-store claims-hoist-common claims-conditional-stores
; RUN: %opt -passes='simplifycfg<hoist-common-insts>' %s | %check-accesses %s

declare void @check(i1) memory(none) nounwind
declare i32 @pure() memory(none) nounwind willreturn speculatable
declare void @one()
declare void @two()

; CHECK-LABEL: load_above_its_guard:
; CHECK-NEXT: load a
; CHECK-NEXT: end
define i32 @load_above_its_guard(ptr dereferenceable(4) align 4 %p, i1 %ok) {
entry:
  br i1 %ok, label %then, label %end
then:
  %v = load i32, ptr %p, !a !{}, !checked !{}
  br label %end
end:
  %r = phi i32 [%v, %then], [0, %entry]
  ret i32 %r
}

; CHECK-LABEL: store_above_its_guard:
; CHECK-NEXT: store a
; CHECK-NEXT: store a b
; CHECK-NEXT: end
define void @store_above_its_guard(ptr %p, i32 %x, i32 %y, i1 %ok) {
  store i32 %x, ptr %p, !a !{}
  br i1 %ok, label %then, label %end
then:
  store i32 %y, ptr %p, !b !{}, !checked !{}
  br label %end
end:
  ret void
}

; CHECK-LABEL: common_load:
; CHECK-NEXT: load a b checked
; CHECK-NEXT: call @one
; CHECK-NEXT: call @two
; CHECK-NEXT: end
define i32 @common_load(ptr dereferenceable(4) align 4 %p, i1 %which) {
  br i1 %which, label %left, label %right
left:
  %x = load i32, ptr %p, !a !{}, !checked !{}
  call void @one()
  ret i32 %x
right:
  %y = load i32, ptr %p, !b !{}, !checked !{}
  call void @two()
  ret i32 %y
}

; CHECK-LABEL: common_call_above_a_check:
; CHECK-NEXT: call @pure a b
; CHECK-NEXT: call @check
; CHECK-NEXT: call @one
; CHECK-NEXT: call @check
; CHECK-NEXT: call @two
; CHECK-NEXT: end
define i32 @common_call_above_a_check(i1 %which) {
  br i1 %which, label %left, label %right
left:
  call void @check(i1 true)
  %x = call i32 @pure(), !a !{}, !checked !{}
  call void @one()
  ret i32 %x
right:
  call void @check(i1 false)
  %y = call i32 @pure(), !b !{}, !checked !{}
  call void @two()
  ret i32 %y
}

; CHECK-LABEL: two_conditional_stores:
; CHECK-NEXT: store a b checked
; CHECK-NEXT: end
define void @two_conditional_stores(ptr %p, i1 %first, i1 %second) {
  br i1 %first, label %one, label %between
one:
  store i32 1, ptr %p, !a !{}, !checked !{}
  br label %between
between:
  br i1 %second, label %two, label %end
two:
  store i32 2, ptr %p, !b !{}, !checked !{}
  br label %end
end:
  ret void
}
