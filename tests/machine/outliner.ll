; The outlined function has the tags of all its originals, and its calls have none.
; RUN: %llc -enable-machine-outliner -stop-after=machine-outliner %s | %check %s

define void @first(ptr %p) nounwind noredzone {
  store volatile i32 1, ptr %p, !a !{}, !checked !{}
  store volatile i32 2, ptr %p, !checked !{}
  store volatile i32 3, ptr %p
  store volatile i32 4, ptr %p
  store volatile i8 5, ptr %p, !c !{}
  ret void
}

define void @second(ptr %p) nounwind noredzone {
  store volatile i32 1, ptr %p, !b !{}, !checked !{}
  store volatile i32 2, ptr %p
  store volatile i32 3, ptr %p
  store volatile i32 4, ptr %p
  store volatile i16 6, ptr %p
  ret void
}
