"""Reads `llvm-tags profile --json`, and prints what each loop spent on spills and reloads."""

import json
import sys
from pathlib import Path

MOST_LOOPS = 10


def main() -> None:
    total, *rows = map(json.loads, sys.stdin)
    own = total["in_tagged_files"]
    print(f"{own} samples in the program, {total['unexplained']} of them unexplained")
    for row in rows:
        if row["by"] == "unexplained":
            print(f"  {row['samples']} in {row['function'] or 'the PLT'}")

    print("samples  spills  reloads  loop")
    for loop in [row for row in rows if row["by"] == "loop"][:MOST_LOOPS]:
        samples, source = loop["samples"], loop["source"]
        spills, reloads = (loop["reasons"].get(word, 0) / samples for word in ("spill", "reload"))
        line = f" at {Path(source['file']).name}:{source['line']}" if source else ""
        print(f"{samples:7} {spills:7.1%} {reloads:8.1%}  {loop['function']}{line}")


if __name__ == "__main__":
    main()
