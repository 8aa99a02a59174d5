"""Running bicorp and its peers, each time into a fresh folder."""

import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import measure
from inputs import Missing, Task

PLACEHOLDER = re.compile(r"\{(\w+)\}")
# The lines of a failed command's standard error that are shown.
ERROR_LINES = 15

Command = tuple[str, ...]


class Failed(Exception):
    """A command failed, or its result cannot be scored."""


class Cost(NamedTuple):
    wall: float
    processor: float
    peak_bytes: float


@dataclass(frozen=True)
class Run:
    cost: Cost
    folder: Path
    stdout: str


def execute(command: Sequence[str], launcher: Sequence[str] = ()) -> str:
    """The standard output of a command that must succeed."""
    try:
        done = subprocess.run(
            [*launcher, *command],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    except OSError as error:
        raise Failed(f"cannot start {command[0]}: {error.strerror}") from error
    if done.returncode:
        heading = f"exit status {done.returncode} from: {shlex.join(command)}"
        raise Failed("\n  ".join([heading, *done.stderr.splitlines()[-ERROR_LINES:]]))
    return done.stdout


def fill(template: Command, values: Mapping[str, object]) -> Command:
    """Fills the placeholders word by word, so that a path with spaces stays one argument."""
    return tuple(PLACEHOLDER.sub(lambda name: str(values.get(name[1], name[0])), word) for word in template)


@dataclass
class Runner:
    binary: str
    peers: Mapping[str, Command]
    threads: int
    repeats: int
    scratch: Path

    def job(self, words: str, task: Task, *paths: Path) -> Command:
        """The command line of `bicorp WORDS PATHS` on a task's corpora."""
        dictionary = ["--dict", task.dictionary] if task.dictionary else []
        options = ["--lang", task.languages, *dictionary, "--threads", self.threads, "--json", "-o", "{out}"]
        return tuple(map(str, [self.binary, *words.split(), *paths, task.source, task.target, *options]))

    def require_peer(self, name: str) -> None:
        if name not in self.peers:
            raise Missing(f"no `--peer {name}=COMMAND`")

    def peer(self, name: str, task: Task, **more: object) -> Command:
        self.require_peer(name)
        values = {"source": task.source, "target": task.target, "dictionary": task.dictionary}
        return fill(self.peers[name], {**values, "threads": self.threads, **more})

    def in_turns(self, *commands: Command) -> list[Run]:
        """Each command's first result with its median costs. Turns spread a passing load over all of them."""
        turns = [[self.once(command) for command in commands] for _ in range(self.repeats)]
        return [
            replace(runs[0], cost=Cost(*map(median, zip(*(run.cost for run in runs), strict=True))))
            for runs in zip(*turns, strict=True)
        ]

    def evaluate(self, *arguments: str | Path) -> Any:
        """The scores of `bicorp evaluate`, which is not measured."""
        return json.loads(execute([self.binary, "evaluate", *map(str, arguments), "--json"]))

    def once(self, command: Command) -> Run:
        folder = Path(tempfile.mkdtemp(prefix="out-", dir=self.scratch))
        command, report = fill(command, {"out": folder}), folder.with_suffix(".cost")
        print(f"  {shlex.join(command)}", file=sys.stderr)
        stdout = execute(command, launcher=[sys.executable, "-I", "-S", measure.__file__, str(report)])
        cost = Cost(*map(float, report.read_text(encoding="utf-8").split()))
        print(f"    {cost.wall:.2f} s", file=sys.stderr)
        return Run(cost, folder, stdout)
