"""Writes a profile with known samples, as perf.data or as `perf script` prints it.

Usage: write_profile.py FORM SAMPLE... A sample is COUNT:FILE:SYMBOL+OFFSET, and then those of
its callers after commas. Each file is loaded at an address of its own.
"""

import re
import struct
import subprocess
import sys
from pathlib import Path

PROCESS, PAGE = 77, 4096
form, *samples = sys.argv[1:]


class Loaded:
    def __init__(self, name, base):
        self.path, self.base = str(Path(name).resolve()), base
        headers = subprocess.check_output(["readelf", "-lnW", name], text=True)
        code = re.search(r"LOAD +(\w+) (\w+) \w+ (\w+) \w+ R E", headers)
        self.offset, self.address, self.size = (int(number, 16) for number in code.groups())
        self.build_id = bytes.fromhex(re.search(r"Build ID: (\w+)", headers)[1])
        symbols = subprocess.check_output(["nm", "--defined-only", name], text=True).splitlines()
        self.symbols = {line.split()[2]: int(line.split()[0], 16) for line in symbols}

    def mapping(self):
        skipped = self.address % PAGE
        return self.base + self.address - skipped, self.size + skipped, self.offset - skipped


files, stacks = {}, []
for sample in samples:
    count, name, places = sample.split(":")
    if name not in files:
        files[name] = Loaded(name, 0x7F0000000000 + 0x123000 * len(files))
    file, frames = files[name], []
    for place in places.split(","):
        symbol, offset = place.split("+")
        frames.append((file.symbols[symbol] + int(offset), f"{symbol}+{int(offset):#x}"))
    stacks += [(file, frames)] * int(count)


def record(kind, body, misc=2):
    body += bytes(-len(body) % 8)
    return struct.pack("<IHH", kind, misc, 8 + len(body)) + body


def perf_data():
    mmap2, sample, has_build_id, user_context = 10, 9, 1 << 14, 2**64 - 512
    data = b""
    for file in files.values():
        body = struct.pack("<IIQQQ", PROCESS, PROCESS, *file.mapping())
        body += struct.pack("<B3x20sII", len(file.build_id), file.build_id, 5, 2)
        data += record(mmap2, body + file.path.encode() + b"\0", 2 | has_build_id)
    for file, frames in stacks:
        chain = [user_context] + [file.base + address for address, _ in frames]
        body = struct.pack(f"<QIIQ{len(chain)}Q", chain[1], PROCESS, PROCESS, len(chain), *chain)
        data += record(sample, body)
    ip, tid, callchain = 1, 2, 32
    event = struct.pack("<IIQQQ", 1, 128, 0, 1000, ip | tid | callchain).ljust(128 + 16, b"\0")
    sizes = [104, len(event), 104, len(event), 104 + len(event), len(data), 0, 0]
    return b"PERFILE2" + struct.pack("<8Q32x", *sizes) + event + data


def script():
    head = f"  my: program  {PROCESS} [001] 12.500000:"
    for file in files.values() if form == "mappings" else []:
        where = "{:#x}({:#x}) @ {:#x} 00:01 7 0".format(*file.mapping())
        yield f"{head} PERF_RECORD_MMAP2 {PROCESS}/{PROCESS}: [{where}]: r-xp {file.path}"
    for file, frames in stacks:
        (address, symbol), event = frames[0], f"{head}     250000 cpu-clock:u: "
        if form == "addresses":
            yield f"{file.base + address:#x}"
        elif form == "chains":
            yield event
            for address, symbol in frames:
                yield f"\t{address - file.address + file.offset:16x} {symbol} ({file.path})"
            yield ""
        else:
            symbol = symbol if form == "symbols" else "[unknown]"
            yield f"{event} {file.base + address:16x} {symbol} ({file.path})"


if form == "data":
    sys.stdout.buffer.write(perf_data())
else:
    print("\n".join(script()))
