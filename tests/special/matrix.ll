; GUARDS: matrix-instruction matrix-dot-product matrix-fused matrix-transpose
; RUN: %opt -passes=lower-matrix-intrinsics -force-fuse-matrix -fuse-matrix-tile-size=2 %s | %check-accesses %s

; CHECK-LABEL: by_columns:
; CHECK-NEXT: load a
; CHECK-NEXT: load a
; CHECK-NEXT: store b
; CHECK-NEXT: store b
; CHECK-NEXT: end
define void @by_columns(ptr %p, ptr %q) {
  %m = call <4 x double> @llvm.matrix.column.major.load(ptr %p, i64 2, i1 false, i32 2, i32 2), !a !{}
  store <4 x double> %m, ptr %q, !b !{}
  ret void
}

; CHECK-LABEL: dot_product:
; CHECK-NEXT: load a b
; CHECK-NEXT: call @llvm.vector.reduce.add.v4i32 b
; CHECK-NEXT: end
define <1 x i32> @dot_product(ptr %p, <4 x i32> %y) {
  %x = call <4 x i32> @llvm.matrix.column.major.load(ptr %p, i64 1, i1 false, i32 1, i32 4), !a !{}
  %r = call <1 x i32> @llvm.matrix.multiply(<4 x i32> %x, <4 x i32> %y, i32 1, i32 4, i32 1), !b !{}
  ret <1 x i32> %r
}

; CHECK-LABEL: transposed:
; CHECK-NEXT: end
define <4 x double> @transposed(<4 x double> %x, <4 x double> %z) {
  %y = call <4 x double> @llvm.matrix.transpose(<4 x double> %z, i32 2, i32 2), !a !{}
  %r = call <4 x double> @llvm.matrix.multiply(<4 x double> %x, <4 x double> %y, i32 2, i32 2, i32 2), !b !{}
  ret <4 x double> %r
}

; CHECK-LABEL: tiles:
; CHECK-NEXT: load a b d
; CHECK-NEXT: load a b d
; CHECK-NEXT: load a b d
; CHECK-NEXT: load a b d
; CHECK-NEXT: store d
; CHECK-NEXT: store d
; CHECK-NEXT: end
define void @tiles(ptr noalias %p, ptr noalias %q, ptr noalias %out) {
  %x = load <4 x double>, ptr %p, !a !{}
  %y = load <4 x double>, ptr %q, !b !{}
  %r = call <4 x double> @llvm.matrix.multiply(<4 x double> %x, <4 x double> %y, i32 2, i32 2, i32 2), !c !{}
  store <4 x double> %r, ptr %out, !d !{}
  ret void
}
