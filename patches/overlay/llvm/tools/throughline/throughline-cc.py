#!/usr/bin/env python3
"""Installed as throughline-cc and throughline-c++."""

import sys
from pathlib import Path

if __name__ == "__main__":
    prefix = Path(__file__).resolve().parent.parent
    sys.path.insert(0, str(prefix / "share" / "throughline"))
    # An install never changes.
    sys.dont_write_bytecode = True
    from throughline_cc.main import main

    sys.exit(main(prefix, sys.argv))
