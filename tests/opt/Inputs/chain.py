"""Prints a function of N additions that fold into one, each with a tag of its own."""

import sys

length = int(sys.argv[1])
print("define i32 @chain(i32 %sum0) {")
for step in range(length):
    print(f"  %sum{step + 1} = add i32 %sum{step}, 3, !id !{{i32 {step}}}")
print(f"  ret i32 %sum{length}\n}}")
