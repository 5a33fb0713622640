; Calls stay apart if their tags of a `nomerge` kind differ. Without the word, each pair merges.
; GUARDS: nomerge-instructions nomerge-gvn nomerge-newgvn nomerge-functions nomerge-machine
; DEFINE: %{apart} = -carry-metadata=a:nomerge

; RUN: %opt -passes='simplifycfg<hoist-common-insts;sink-common-insts>' %s > %t.merged
; RUN: %opt -passes='simplifycfg<hoist-common-insts;sink-common-insts>' %{apart} %s > %t
; RUN: grep -c 'call void @differ' %t.merged | grep -x 1
; RUN: grep -c 'call void @differ' %t | grep -x 2
; RUN: grep -c 'call void @one_tagged' %t | grep -x 2
; RUN: grep -c 'call void @same' %t | grep -x 1

; RUN: %llc %s | grep -c 'callq.differ' | grep -x 1
; RUN: %llc %{apart} %s > %t
; RUN: grep -c 'callq.differ' %t | grep -x 2
; RUN: grep -c 'callq.one_tagged' %t | grep -x 2
; RUN: grep -c 'callq.same' %t | grep -x 1

; RUN: %opt -passes=gvn %s | grep -c 'call i32 @pure' | grep -x 1
; RUN: %opt -passes=gvn %{apart} %s | grep -c 'call i32 @pure' | grep -x 2
; RUN: %opt -passes=newgvn %{apart} %s | grep -c 'call i32 @pure' | grep -x 2
; RUN: %opt -passes=early-cse %{apart} %s | grep -c 'call i32 @pure' | grep -x 2
; RUN: %opt -passes=mergefunc %s | grep -c 'call void @in_twins' | grep -x 1
; RUN: %opt -passes=mergefunc %{apart} %s | grep -c 'call void @in_twins' | grep -x 2

declare void @differ()
declare void @one_tagged()
declare void @same()
declare void @in_twins()
declare i32 @pure(i32) memory(none) nounwind willreturn

define void @tails_differ(i1 %c, ptr %p, ptr %q) nounwind optsize {
  br i1 %c, label %left, label %right
left:
  store volatile i32 1, ptr %p
  call void @differ(), !a !{i32 1}
  store volatile i32 3, ptr %p
  br label %end
right:
  store volatile i16 2, ptr %q
  call void @differ(), !a !{i32 2}
  store volatile i32 3, ptr %p
  br label %end
end:
  ret void
}

define void @tails_one_tagged(i1 %c, ptr %p, ptr %q) nounwind optsize {
  br i1 %c, label %left, label %right
left:
  store volatile i32 1, ptr %p
  call void @one_tagged(), !a !{i32 1}
  store volatile i32 3, ptr %p
  br label %end
right:
  store volatile i16 2, ptr %q
  call void @one_tagged()
  store volatile i32 3, ptr %p
  br label %end
end:
  ret void
}

define void @tails_same(i1 %c, ptr %p, ptr %q) nounwind optsize {
  br i1 %c, label %left, label %right
left:
  store volatile i32 1, ptr %p
  call void @same(), !a !{i32 1}, !b !{}
  store volatile i32 3, ptr %p
  br label %end
right:
  store volatile i16 2, ptr %q
  call void @same(), !a !{i32 1}
  store volatile i32 3, ptr %p
  br label %end
end:
  ret void
}

define i32 @equal_values(i32 %x) {
  %first = call i32 @pure(i32 %x), !a !{i32 1}
  %second = call i32 @pure(i32 %x), !a !{i32 2}
  %sum = add i32 %first, %second
  ret i32 %sum
}

define void @twin_1(ptr %p) unnamed_addr {
  call void @in_twins(), !a !{i32 1}
  store volatile i32 0, ptr %p
  ret void
}

define void @twin_2(ptr %p) unnamed_addr {
  call void @in_twins(), !a !{i32 2}
  store volatile i32 0, ptr %p
  ret void
}
