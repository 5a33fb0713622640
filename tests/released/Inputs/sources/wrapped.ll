; Only one path needs a frame.
target triple = "x86_64-unknown-linux-gnu"

declare void @report()

define void @notify(i1 %needed) {
  br i1 %needed, label %call, label %end
call:
  call void @report()
  br label %end
end:
  ret void
}
