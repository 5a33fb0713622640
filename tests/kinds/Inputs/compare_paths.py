"""Compiles each IR file of some folders with the trackers' shortcuts and without them."""

import subprocess
import sys
from pathlib import Path

# The audit and an `all` kind each make the trackers look at all code, tagged or not.
THOROUGH = ["-carry-audit", "-carry-metadata=unused:all"]
LLC = ["llc", "-mtriple=x86_64-linux", "-carry-comments", "-carry-section=none", "-o", "-"]

level, *folders = sys.argv[1:]
tags = 0
for path in sorted(path for folder in folders for path in Path(folder).glob("*.ll")):
    for kinds in ["b", "a,b,c,d,e,f"]:
        command = [*LLC, level, f"-carry-metadata={kinds}", path]
        quick, thorough = (
            subprocess.run(command + more, capture_output=True, text=True, check=True).stdout
            for more in ([], THOROUGH)
        )
        assert quick == thorough, f"the tags of {kinds} differ in {path}"
        tags += quick.count('# tag "')
assert tags > 0
