; RUN: %opt -passes=inline -pass-remarks-analysis=carry-audit -disable-output %s 2>&1 | FileCheck %s

; CHECK: removed tag a {{.*}} by InlinerPass: the call was inlined, {{.*}} policy 'inline'
define void @caller(ptr %p) {
  call void @set(ptr %p), !a !{}
  ret void
}

define void @set(ptr %p) {
  store volatile i32 1, ptr %p
  ret void
}
