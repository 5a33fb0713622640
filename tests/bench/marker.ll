; The pass with which the benchmarks mark their inputs, and what it tells their judge.
; RUN: %build-plugin %{tests}/../xtask/marker/Marker.cpp -o %t.so
; DEFINE: %{mark} = opt -load-pass-plugin=%t.so -passes=mark -mark-origins=%t.json -S %s
; RUN: %{mark} -mark-kind=k -mark-step=4 | FileCheck %s --implicit-check-not='!k'
; RUN: FileCheck %s --check-prefix=ORIGIN --match-full-lines < %t.json
; RUN: %{mark} -mark-kind=dbg | opt -S | FileCheck %s --check-prefix=LINE

; Every other access gets a claim. `unmark` leaves the module as it was, and lists the bare accesses.
; DEFINE: %{kinds} = -mark-kind=k -mark-claim=c
; RUN: %{mark} %{kinds} -mark-step=4 -carry-metadata=k,c:all -o %t.ll
; RUN: grep ', !c !' %t.ll | count 2
; RUN: opt -load-pass-plugin=%t.so -passes=unmark %{kinds} -mark-origins=%t.bare -S < %t.ll > %t.back
; RUN: opt -S %s | opt -S | diff - %t.back
; RUN: FileCheck %s --check-prefix=BARE --match-full-lines < %t.bare
; BARE:      "load in f"
; BARE-NEXT: "store in f"
; BARE-NEXT: "call in f"

; CHECK: call void @"a b"(), !k ![[FOURTH:[0-9]+]]
; CHECK: br i1 %more, label %loop, label %end, !k ![[EIGHTH:[0-9]+]]
; CHECK-DAG: ![[FOURTH]] = !{!"mark4"}
; CHECK-DAG: ![[EIGHTH]] = !{!"mark8"}

; LINE: ret void, !dbg ![[LAST:[0-9]+]]
; LINE: ![[LAST]] = !DILocation(line: 9,

; ORIGIN:      {"class":"Load","function":"f","is_access":true,"is_claimed":false,"subject":"p"}
; ORIGIN-NEXT: {"class":"Store","function":"f","is_access":true,"is_claimed":false,"subject":null}
; ORIGIN-NEXT: {"class":"Branch","function":"f","is_access":false,"is_claimed":false,"subject":null}
; ORIGIN-NEXT: {"class":"Call","function":"f","is_access":true,"is_claimed":false,"subject":"\"a b\""}
; ORIGIN-NEXT: {"class":"Call","function":"f","is_access":true,"is_claimed":false,"subject":null}
; ORIGIN-NEXT: {"class":"Opaque","function":"f","is_access":{{.*}},"is_claimed":false,"subject":null}
; ORIGIN-NEXT: {"class":"Computation","function":"f","is_access":false,"is_claimed":false,"subject":null}
; ORIGIN-NEXT: {"class":"Branch","function":"f","is_access":false,"is_claimed":false,"subject":null}
; ORIGIN-NEXT: {"class":"Return","function":"f","is_access":false,"is_claimed":false,"subject":null}

@g = global ptr null
declare void @"a b"()

define void @f(ptr %p) {
  %v = load i32, ptr %p
  store ptr %p, ptr @g
  switch i32 %v, label %end [
    i32 1, label %loop
  ]
loop:
  call void @"a b"()
  call void %p()
  %size = call i32 @llvm.abs.i32(i32 %v, i1 false)
  %more = icmp eq i32 %size, 0
  br i1 %more, label %loop, label %end
end:
  ret void
}
