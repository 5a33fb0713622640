"""Prints a function of a thousand loads, all with the same tag."""

print("define void @f(ptr %p) {")
for i in range(1000):
    print(f"  %at{i} = getelementptr i8, ptr %p, i64 {i}")
    print(f"  %v{i} = load volatile i32, ptr %at{i}, !a !{{}}")
    print(f"  store volatile i32 %v{i}, ptr %p")
print("  ret void\n}")
