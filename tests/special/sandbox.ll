; GUARDS: sandbox-bundle
; RUN: %opt -passes=sandbox-vectorizer -sbvec-vec-reg-bits=1024 -sbvec-allow-non-pow2 -sbvec-passes='seed-collection<tr-save,bottom-up-vec,tr-accept>' %s | %check-accesses %s

; CHECK-LABEL: pairs:
; CHECK-NEXT: load a b
; CHECK-NEXT: store c d
; CHECK-NEXT: end
define void @pairs(ptr noalias %p, ptr noalias %q) {
  %p1 = getelementptr i32, ptr %p, i64 1
  %q1 = getelementptr i32, ptr %q, i64 1
  %x = load i32, ptr %q, align 8, !a !{}
  %y = load i32, ptr %q1, !b !{}
  store i32 %x, ptr %p, align 8, !c !{}
  store i32 %y, ptr %p1, !d !{}
  ret void
}
