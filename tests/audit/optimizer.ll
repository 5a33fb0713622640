; The audit tells a pass that forgets tags from those that remove code.
; RUN: %build-plugin %S/Inputs/ForgetfulIR.cpp -o %t.so
; RUN: not %opt -O2 -load-pass-plugin %t.so %s 2>&1 | FileCheck %s
; RUN: %opt -O2 -disable-output %s 2>&1 | FileCheck %s --check-prefix=CLEAN

; CHECK: 3 entered, 0 arrived, 1 removed, 2 lost
; CHECK: lost tag a !{} of 'store {{.*}}' in f by {{.*}}Forgetful
; CHECK: lost tag b !{} of '%twice = mul {{.*}}' in f by {{.*}}Forgetful
; CHECK: error: -carry-audit=strict: tags were lost: 2
; CLEAN: 3 entered, 2 arrived, 1 removed, 0 lost
define i32 @f(ptr %p, i32 %x) {
  store i32 %x, ptr %p, !a !{}
  %twice = mul i32 %x, 2, !b !{}
  %unused = sub i32 0, %x, !c !{}
  ret i32 %twice
}
