"""Prints random loops for compare.c: `random_loops.py [--portable] VARIANT SEED COUNT`.

The variants of a seed compute the same. `converted` asks for if-conversion and has a tag on each
instruction. `traced` also notes which sites it reaches. A site is an address or a divisor from a
table, which compare.c makes fatal unless the loop reaches it. Variables are allocas, for mem2reg.
"""

import random
import sys

SITES = 48
READ, WRITE, DIVISOR = range(3)
INTEGERS = ["i8", "i16", "i32", "i64", "i128"]
FLOATS = ["float", "double", "x86_fp80"]
# These are only moved and chosen.
OTHERS = [
    "i1",
    "half",
    "fp128",
    "<8 x i1>",
    "<4 x i32>",
    "<2 x double>",
    "<8 x float>",
    "<16 x i32>",
    "{i64, double}",
]


class Loop:
    def __init__(self, variant: str, seed: str) -> None:
        self.variant = variant
        self.random = random.Random(seed)
        self.lines: list[str] = []
        self.values = 0
        self.next_site = [READ, WRITE, DIVISOR]
        self.integers = ["i32", *self.random.choices(INTEGERS, k=2)]
        self.floats = self.random.choices(FLOATS, k=2)
        self.types = sorted({*self.integers, *self.floats, *self.random.sample(OTHERS, 3)})

    def do(self, instruction: str) -> None:
        tag = f", !a !{{i32 {len(self.lines)}}}" if self.variant == "converted" else ""
        self.lines.append(f"  {instruction}{tag}")

    def value(self, instruction: str) -> str:
        self.values += 1
        self.do(f"%v{self.values} = {instruction}")
        return f"%v{self.values}"

    def read(self, kind: str) -> str:
        return self.value(f"load {kind}, ptr %var{self.types.index(kind)}")

    def write(self, kind: str, value: str) -> None:
        self.do(f"store {kind} {value}, ptr %var{self.types.index(kind)}")

    def resize(self, value: str, old: str, new: str) -> str:
        if old == new:
            return value
        cast = "trunc" if int(old[1:]) > int(new[1:]) else "sext"
        return self.value(f"{cast} {old} {value} to {new}")

    def save(self, kind: str, address: str) -> None:
        value = self.read(kind)
        if kind == "i1":
            kind, value = "i8", self.resize(value, "i1", "i8")
        self.do(f"store {kind} {value}, ptr {address}")

    def noise(self, kind: str) -> str:
        """Some of this iteration's random bits."""
        bits = self.value(f"lshr i64 %noise, {self.random.randrange(32)}")
        return self.resize(bits, "i64", kind)

    def site(self, use: int) -> str:
        index = self.next_site[use] % SITES
        self.next_site[use] += 3
        if self.variant == "traced":
            flag = self.value(f"getelementptr [{SITES} x i8], ptr %reached, i64 %i, i64 {index}")
            self.do(f"store i8 1, ptr {flag}")
        cell = self.value(f"getelementptr inbounds i64, ptr %row, i64 {index}")
        return self.value(f"load {'i64' if use == DIVISOR else 'ptr'}, ptr {cell}, !noundef !{{}}")

    def condition(self) -> str:
        if self.random.random() < 0.3:
            kind = self.random.choice(self.floats)
            test = self.random.choice(["olt", "oeq", "une", "uge", "one"])
            other = self.value(f"sitofp i8 {self.noise('i8')} to {kind}")
            return self.value(f"fcmp {test} {kind} {self.read(kind)}, {other}")
        kind = self.random.choice(self.integers)
        test = self.random.choice(["slt", "ugt", "sge"])
        mixed = self.value(f"xor {kind} {self.read(kind)}, {self.noise(kind)}")
        return self.value(f"icmp {test} {kind} {mixed}, {self.noise(kind)}")

    def load(self) -> None:
        kind = self.random.choice(self.types)
        loaded = self.value(f"load {kind}, ptr {self.site(READ)}") if kind != "i1" else None
        self.write(kind, loaded or self.condition())

    def store(self) -> None:
        self.save(self.random.choice(self.types), self.site(WRITE))

    def select(self) -> None:
        kind = self.random.choice(self.types)
        choices = f"{kind} {self.read(kind)}, {kind} %first{self.types.index(kind)}"
        self.write(kind, self.value(f"select i1 {self.condition()}, {choices}"))

    def compute(self) -> None:
        kind = self.random.choice(self.integers)
        operation = self.random.choice(["add", "xor", "sub"])
        self.write(kind, self.value(f"{operation} {kind} {self.read(kind)}, {self.noise(kind)}"))

    def divide(self) -> None:
        """Or shift, which gives poison off its path."""
        kind = self.random.choice(self.integers)
        operation = self.random.choice(["sdiv", "udiv", "srem", "urem", "lshr"])
        divisor = self.resize(self.site(DIVISOR), "i64", kind)
        self.write(kind, self.value(f"{operation} {kind} {self.read(kind)}, {divisor}"))

    def count_zeros(self) -> None:
        kind = self.random.choice(self.integers)
        name = self.random.choice(["ctlz", "cttz"])
        self.write(kind, self.value(f"call {kind} @llvm.{name}({kind} {self.read(kind)}, i1 0)"))

    def accumulate(self) -> None:
        kind = self.random.choice(self.floats)
        cast = self.random.choice(["sitofp", "uitofp"])
        term = self.value(f"{cast} i64 {self.noise('i64')} to {kind}")
        self.write(kind, self.value(f"fadd {kind} {self.read(kind)}, {term}"))

    def copy_block(self) -> None:
        to, source = self.site(WRITE), self.site(READ)
        self.do(f"call void @llvm.memmove(ptr {to}, ptr {source}, i64 24, i1 0)")

    def copy_lanes(self) -> None:
        mask = "<4 x i1> " + self.value(f"bitcast i4 {self.noise('i4')} to <4 x i1>")
        lanes = self.value(
            f"call <4 x i32> @llvm.masked.load(ptr align 4 {self.site(READ)}, {mask},"
            " <4 x i32> zeroinitializer)"
        )
        to = self.site(WRITE)
        self.do(f"call void @llvm.masked.store(<4 x i32> {lanes}, ptr align 4 {to}, {mask})")

    def statements(self) -> None:
        common = [self.load, self.store, self.select, self.compute, self.divide, self.accumulate]
        rare = [self.count_zeros, self.copy_block, self.copy_lanes]
        for statement in self.random.choices(common * 3 + rare, k=self.random.randrange(4)):
            statement()

    def has_more(self) -> str:
        if self.random.random() < 0.3:
            done, wanted = (self.value(f"sitofp i64 {n} to double") for n in ("%next", "%n"))
            return self.value(f"fcmp une double {done}, {wanted}")
        return self.value("icmp ult i64 %next, %n")

    def fork(self, block: int, blocks: int) -> None:
        """Jumps forward, to the next block among others, so that each is reachable."""
        targets = [block + 1, *self.random.choices(range(block + 1, blocks), k=3)]
        labels = [f"label %b{target}" for target in targets]
        if self.random.random() < 0.25:
            choice = self.value(f"and i32 {self.noise('i32')}, 3")
            default = self.random.choice(["label %never", labels[3]])
            if default != "label %never":
                labels.pop()
            cases = " ".join(f"i32 {number}, {label}" for number, label in enumerate(labels))
            self.do(f"switch i32 {choice}, {default} [{cases}]")
        else:
            self.do(f"br i1 {self.condition()}, {', '.join(self.random.sample(labels[:2], 2))}")

    def body(self, loop_id: str) -> None:
        is_rotated = self.random.random() < 0.6
        self.lines.append("header:")
        self.do("%i = load i64, ptr %index")
        self.do("%next = add nuw nsw i64 %i, 1")
        self.do("store i64 %next, ptr %index")
        self.do(f"%row = getelementptr inbounds [{SITES + 1} x i64], ptr %table, i64 %i")
        self.do(f"%noise = load i64, ptr {self.value(f'getelementptr i64, ptr %row, i64 {SITES}')}")
        self.do("br label %b0" if is_rotated else f"br i1 {self.has_more()}, label %b0, label %end")

        blocks = self.random.randrange(3, 10)
        for block in range(blocks):
            self.lines.append(f"b{block}:")
            self.statements()
            is_last = block + 1 == blocks
            if not is_last and self.random.random() < 0.8:
                self.fork(block, blocks)
                continue
            if not is_last:
                self.do(f"br i1 {self.condition()}, label %b{block + 1}, label %continue{block}")
                self.lines.append(f"continue{block}:")
                self.statements()
            if is_rotated:
                self.do(f"br i1 {self.has_more()}, label %header, label %end{loop_id}")
            else:
                self.do(f"br label %header{loop_id}")

    def function(self, number: int) -> str:
        self.lines.append(
            f"define internal void @loop{number}(i64 %n, ptr %table, ptr %state, ptr %reached) {{"
        )
        self.do("%index = alloca i64")
        self.do("store i64 0, ptr %index")
        for slot, kind in enumerate(self.types):
            self.do(f"%var{slot} = alloca {kind}")
            self.do(f"%cell{slot} = getelementptr [64 x i8], ptr %state, i64 {slot}")
            if kind == "i1":
                self.do(f"%first{slot} = trunc i64 %n to i1")
            else:
                self.do(f"%first{slot} = load {kind}, ptr %cell{slot}")
            self.write(kind, f"%first{slot}")
        self.do("br label %header")
        self.body(f", !llvm.loop !{number}")
        self.lines += ["never:", "  unreachable", "end:"]
        for slot, kind in enumerate(self.types):
            self.save(kind, f"%cell{slot}")
        self.do("ret void")
        request = ', !{!"llvm.loop.if_convert"}' if self.variant == "converted" else ""
        return "\n".join([*self.lines, "}", f"!{number} = distinct !{{!{number}{request}}}"])


def main() -> None:
    variant, seed, count = sys.argv[-3], sys.argv[-2], int(sys.argv[-1])
    if sys.argv[1] == "--portable":
        INTEGERS.remove("i128")
        FLOATS.remove("x86_fp80")
        OTHERS.remove("fp128")
    for number in range(count):
        print(Loop(variant, f"{seed}.{number}").function(number))
    loops = "".join(f"ptr @loop{number}, " for number in range(count))
    print(f"@{variant} = constant [{count + 1} x ptr] [{loops}ptr null]")


if __name__ == "__main__":
    main()
