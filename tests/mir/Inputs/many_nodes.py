"""Prints a machine function in which each of 300 instructions has a node of its own."""

NUMBERS = range(300)
print("---\nname: f\nmachineMetadataNodes:")
for number in NUMBERS:
    print(f"  - '!{number} = !{{i32 {number}}}'")
print("body: |\n  bb.0:")
for number in NUMBERS:
    print(f'    NOOP tags("a" !{number})')
print("...")
