"""A tree of 65 multiplications that InstCombine narrows. Only the first has a tag."""

COUNT = 65
print('target datalayout = "n8:16:32:64"')
print(f"define i16 @f({', '.join(f'i16 %a{i}' for i in range(COUNT))}) {{")
values = []
for i in range(COUNT):
    print(f"  %z{i} = zext i16 %a{i} to i32")
    print(f"  %m{i} = mul i32 %z{i}, {2 * i + 3}" + (", !a !{}" if i == 0 else ""))
    values.append(f"%m{i}")
for i in range(COUNT - 1):
    print(f"  %x{i} = xor i32 {values.pop(0)}, {values.pop(0)}")
    values.append(f"%x{i}")
print(f"  %r = trunc i32 {values[0]} to i16\n  ret i16 %r\n}}")
