"""Prints a function in which each store has the tags of all addresses before it."""

print("define void @chain(ptr %p0) {")
for index in range(1, 100):
    print(f"  %p{index} = getelementptr i8, ptr %p{index - 1}, i64 1")
    print(f"  store volatile i8 0, ptr %p{index}")
print("  ret void\n}")
