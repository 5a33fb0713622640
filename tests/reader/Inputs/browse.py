"""Uses a report in headless Chromium, and prints what the page then shows."""

import html
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

STEPS = """<script>
const seen = [];
const note = (what, selector) => seen.push(`${what}: ` + (
  [...document.querySelectorAll(selector)].map((e) => e.textContent).join(" | ") || "nothing"));
const act = (pane, index, type) => document.querySelectorAll(`#${pane} .tagged`)[index]
  .dispatchEvent(new MouseEvent(type, { bubbles: true }));
act("ir", 0, "mouseover"); note("hover on IR", "#code .linked");
act("code", 1, "mouseover"); note("hover on code", "#ir .linked");
act("ir", 1, "click"); act("ir", 1, "mouseout"); note("click", "#code .pinned");
act("code", 1, "click"); note("second click", ".pinned");
note("images", "body:has(img)");
document.querySelector("#search").focus();
document.execCommand("insertText", false, '"CALL"');
note("search", "#functions button:not([hidden])"); note("found", "#ir .found");
document.body.appendChild(document.createElement("pre")).textContent = seen.join("\\n");
</script>"""
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --dump-dom"
).split()

with tempfile.TemporaryDirectory() as folder:
    page = Path(folder, "page.html")
    page.write_bytes(Path(sys.argv[1]).read_bytes() + STEPS.encode())
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    command = ["chromium", *FLAGS, *as_root, f"--user-data-dir={folder}/profile", page.as_uri()]
    dom = subprocess.check_output(command, text=True, timeout=120)
print(html.unescape(re.search(r"<pre>(.*)</pre>", dom, re.DOTALL)[1]))
