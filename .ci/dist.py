"""Builds an archive of the command and a wheel into dist/, for other machines of this system and processor.

It needs Rust and Python, and installs its other tools in Cargo's target folder. docs/install.md has the rest.
"""

import json
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
DIST = ROOT / "dist"
BUILD = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()
CARGO_HOME = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo"))
TOOLS = BUILD / "dist-tools"
PROGRAMS = Path(sysconfig.get_path("scripts", "venv", {"base": str(TOOLS)}))

# NumPy's wheels need as much, and an older one lacks the quick `expf` and `logf`.
GLIBC = "2.28"
# The wheel's package and features. Given them, the command's build leaves maturin one crate to compile.
WHEEL = ["--locked", "--package=bicorp-python", "--features=bicorp-python/encoder,bicorp-python/extension"]


def run(*command: str | Path) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def install(*tools: str) -> None:
    run(PROGRAMS / "pip", "install", "--quiet", *tools)


def use_zig(target: str) -> None:
    """Compiles and links for GLIBC. `cargo zigbuild` and `maturin --zig` would not share a build."""
    install("cargo-zigbuild==0.24.1", "ziglang==0.17.1")
    system = f"{platform.machine()}-linux-gnu.{GLIBC}"
    flags = f'-target {system} -fno-sanitize=all "-ffile-prefix-map={CARGO_HOME}=cargo"'
    for variable, compiler in ("CC", "cc"), ("CXX", "c++"):
        script = PROGRAMS / f"zig-{compiler}"
        script.write_text(f'#!/bin/sh\nexec cargo-zigbuild zig {compiler} -- {flags} "$@"\n')
        script.chmod(0o755)
        os.environ[variable] = str(script)
    os.environ[f"CARGO_TARGET_{target.upper().replace('-', '_')}_LINKER"] = os.environ["CC"]


def third_party_licences(target: str) -> str:
    """The crates that are compiled in, and each distinct licence file of theirs."""
    tree = run("cargo", "tree", *WHEEL, "--edges=normal,no-proc-macro", "--prefix=none")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = run("cargo", "metadata", "--format-version=1", "--all-features", f"--filter-platform={target}")
    crates = ["bicorp holds these crates, whose source is published under these names and versions.\n"]
    texts = {(ROOT / "crates/bicorp-terms/data/README.md").read_text("utf-8"): ["bicorp-terms"]}
    for crate in json.loads(metadata)["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in used:
            authors = ", ".join(crate["authors"]) or "its authors"
            crates.append(f"{crate['name']} {crate['version']}, by {authors}: {crate['license']}")
            for path in sorted(Path(crate["manifest_path"]).parent.rglob("*")):
                if path.is_file() and path.name.upper().startswith(("COPYING", "LICEN", "NOTICE")):
                    texts.setdefault(path.read_text("utf-8", "replace"), []).append(crate["name"])
    # The GPL comes only as one of two choices, or with tools that are not compiled in.
    taken = [text for text in texts if "GENERAL PUBLIC LICENSE" not in text]
    notices = [f"\n======== {', '.join(texts[text])}\n\n{text}" for text in taken]
    return "\n".join(crates + notices)


def pack_command(target: str) -> None:
    command = BUILD / "release" / ("bicorp.exe" if sys.platform == "win32" else "bicorp")
    name = f"bicorp-{run(command, '--version').split()[1]}-{target}"
    with tempfile.TemporaryDirectory() as scratch:
        for folder in "docs", "examples":
            shutil.copytree(ROOT / folder, Path(scratch, name, folder))
        for path in command, ROOT / "README.md", *ROOT.glob("LICENSE-*"):
            shutil.copy(path, Path(scratch, name))
        shutil.make_archive(str(DIST / name), "zip" if sys.platform == "win32" else "gztar", scratch, name)


def main() -> None:
    target = run("rustc", "--print", "host-tuple").strip()
    venv.create(TOOLS, with_pip=True)
    install("maturin==1.17.3")
    os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"
    os.environ["CARGO_PROFILE_RELEASE_STRIP"] = "symbols"
    # Panic messages would name this machine's folders.
    flags = [f"--remap-path-prefix={CARGO_HOME}=cargo", f"--remap-path-prefix={BUILD}=target"]
    if sys.platform == "win32":
        flags.append("-Ctarget-feature=+crt-static")  # Users may lack Visual C++'s runtime.
    os.environ["CARGO_ENCODED_RUSTFLAGS"] = "\x1f".join(flags)
    tag = []
    if sys.platform == "linux":
        use_zig(target)
        tag = [f"--compatibility=manylinux_{GLIBC.replace('.', '_')}"]

    run("cargo", "build", "--release", *WHEEL, "--package=bicorp-cli", "--bin=bicorp")
    # pyproject.toml takes every LICENSE-* into the wheel.
    (ROOT / "LICENSE-THIRD-PARTY").write_text(third_party_licences(target), "utf-8")
    pack_command(target)
    run(PROGRAMS / "maturin", "build", "--release", "--out", DIST, *tag)


if __name__ == "__main__":
    main()
