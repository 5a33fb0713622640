; GUARDS: sroa-speculate-phi
; RUN: %opt -passes=sroa %s | %check-accesses %s

declare void @note()

; CHECK-LABEL: load_of_a_phi:
; CHECK-NEXT: call @note
; CHECK-NEXT: load a
; CHECK-NEXT: end
define i32 @load_of_a_phi(ptr %given, i1 %has) {
entry:
  %fallback = alloca i32
  store i32 3, ptr %fallback
  br i1 %has, label %then, label %end
then:
  call void @note()
  br label %end
end:
  %p = phi ptr [%given, %then], [%fallback, %entry]
  %v = load i32, ptr %p, !a !{}, !checked !{}
  ret i32 %v
}

; CHECK-LABEL: split_copy:
; CHECK-NEXT: load a checked
; CHECK-NEXT: load a checked
; CHECK-NEXT: end
define i32 @split_copy(ptr %in) {
  %t = alloca {i32, i32}
  call void @llvm.memcpy(ptr %t, ptr %in, i64 8, i1 false), !a !{}, !checked !{}
  %second = getelementptr i8, ptr %t, i64 4
  %x = load i32, ptr %t
  %y = load i32, ptr %second
  %r = add i32 %x, %y
  ret i32 %r
}
