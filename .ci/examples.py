"""Runs the `sh` and `python` blocks of the Markdown pages that it is given, and fails if one does.

Each page gets a scratch folder with a copy of examples/. A `text` block quotes the output of the block before
it. A quoted line that was not printed only gives a warning, since last digits may differ between processors.
"""

import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)

# Builds are slow, so a page's cargo command is not run again here. It must be a line of .ci/run.
CARGO = f"""cargo() {{
  grep -qxF "cargo $*" {shlex.quote(str(ROOT / ".ci/run"))} || {{ echo ".ci/run lacks: cargo $*"; exit 1; }}
}}
"""


def run_page(page: Path, folder: str) -> None:
    shutil.copytree(ROOT / "examples", Path(folder, "examples"))
    blocks = BLOCK.findall(page.read_text("utf-8"))
    if not any(language in ("sh", "python") for language, _ in blocks):
        sys.exit(f"{page}: no block to run")
    printed = ""
    for language, block in blocks:
        if language == "text":
            for line in block.splitlines():
                if " ".join(line.split()) not in " ".join(printed.split()):
                    print(f"warning: {page} quotes a line that was not printed: {line}")
            continue
        if language == "sh":
            command = ["bash", "-euo", "pipefail", "-c", CARGO + block]
        elif language == "python":
            command = [sys.executable, "-c", block]
        else:
            sys.exit(f"{page}: mark this block as sh, python or text:\n{block}")
        done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
        printed = done.stdout + done.stderr
        if done.returncode != 0:
            sys.exit(f"{page}: exit status {done.returncode} from\n{block}\n{printed}")
    print(f"{page}: ok")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as scratch:
            run_page(Path(name), scratch)
