"""Puts each `;; NAME(PARAMETERS)` snippet of a test into a loop that asks for if-conversion.

A snippet ends at a blank line, and runs if `%odd`. It may use `%i`, and jump to `%latch` or `%end`.
"""

import re
import sys
from pathlib import Path

SNIPPET = re.compile(r"^;; (.*)\n((?:.+\n)+)", re.MULTILINE)
LOOP = r"""define void @\1 {
entry:
  %local = alloca i128
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %odd = trunc i32 %i to i1
  br i1 %odd, label %then, label %latch
then:
\2  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 1000
  br i1 %more, label %loop, label %end, !llvm.loop !999
end:
  ret void
}
"""

print(SNIPPET.sub(LOOP, Path(sys.argv[1]).read_text()))
print('!999 = distinct !{!999, !{!"llvm.loop.if_convert"}}')
