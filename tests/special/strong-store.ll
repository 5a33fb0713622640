; GUARDS: arc-contract
; RUN: %opt -passes=objc-arc-contract %s | %check-accesses %s

; CHECK-LABEL: assign:
; CHECK-NEXT: call @llvm.objc.storeStrong b c d
; CHECK-NEXT: end
define void @assign(ptr %slot, ptr %new) {
  %kept = call ptr @llvm.objc.retain(ptr %new), !a !{}
  %old = load ptr, ptr %slot, !b !{}
  store ptr %kept, ptr %slot, !c !{}
  call void @llvm.objc.release(ptr %old), !d !{}
  ret void
}
