"""The benchmark's output, as Markdown."""

import os
import platform
import re
import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from runner import Cost

# The line length of the manual.
WIDTH = 120


class Line(NamedTuple):
    name: str
    quality: str = ""
    wall: str = ""
    processor: str = ""
    memory: str = ""


def measured(name: str, quality: str, cost: Cost) -> Line:
    return Line(
        name, quality, seconds(cost.wall), seconds(cost.processor), f"{cost.peak_bytes / 1e6:,.0f} MB"
    )


def ratio(name: str, over: Cost, under: Cost) -> Line:
    ratios = (f"**{figure(a / b)}**" if b else "" for a, b in zip(over, under, strict=True))
    return Line(f"**{name}**", "", *ratios)


def seconds(value: float) -> str:
    return f"{figure(value)} s"


def figure(value: float) -> str:
    """About three digits."""
    return f"{value:,.{2 if value < 10 else 1 if value < 100 else 0}f}"


def table(title: str, lines: Iterable[Line]) -> str:
    header = Line("", "Quality", "Wall time", "Processor time", "Peak memory")
    head, *body = (f"| {' | '.join(line)} |" for line in [header, *lines])
    return "\n".join([f"## {title}", "", head, "|---|---|--:|--:|--:|", *body, ""])


def heading(version: str, threads: int, repeats: int) -> str:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 1e9
    machine = f"{processor()}, {cores} cores, {memory:.0f} GB, {platform.system()} {platform.machine()}"
    runs = f"Each cost is from one run or, in the table `paper`, the median of {repeats}."
    text = f"{version} with `--threads {threads}`, on {machine}. {runs} A MB is a million bytes."
    return textwrap.fill(text, WIDTH, break_long_words=False, break_on_hyphens=False) + "\n"


def processor() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"^model name\s*: (.+)", info.read_text(), re.MULTILINE) if info.exists() else None
    return model[1] if model else platform.processor() or "an unknown processor"
