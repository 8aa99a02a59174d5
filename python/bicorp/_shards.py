"""A job on shards: its folder, and its steps as tasks of a Dask client."""

import glob
import json
import math
import os
import shutil
import tempfile
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from ._call import call, portable, stamps, written
from ._inputs import PathLike, Scratch
from ._results import Result
from .errors import BicorpWarning, FileError, MissingFileError

T = TypeVar("T")
Shards: TypeAlias = PathLike | Iterable[PathLike]
SIDES = ("source", "target")


@dataclass
class Job:
    client: Any
    shards: dict[str, list[str]]
    output: Path
    folder: Path
    """Where the steps meet, inside the output folder."""
    options: dict[str, Any]

    @staticmethod
    @contextmanager
    def open(
        client: Any, source: Shards, target: Shards, output: PathLike, options: dict[str, Any]
    ) -> Iterator["Job"]:
        shards, output = {"source": _paths(source), "target": _paths(target)}, Path(output).absolute()
        try:
            output.mkdir(parents=True, exist_ok=True)
            work = tempfile.TemporaryDirectory(
                prefix=".bicorp-shards-", dir=output, ignore_cleanup_errors=True
            )
        except OSError as error:
            raise FileError(f"cannot write {output}: {error.strerror}; choose a writable place") from None
        with work as folder:
            # Each task has one of a worker's threads.
            shared = portable({"threads": 1, **options, "quiet": True}, Scratch(Path(folder)))
            yield Job(client, shards, output, Path(folder), shared)

    def numbers(self, most: float = math.inf) -> dict[str, list[int]]:
        """Each side's shards, or so many of them, evenly spaced."""
        counts = {side: len(paths) for side, paths in self.shards.items()}
        taken = {side: int(min(count, most)) for side, count in counts.items()}
        return {side: [at * counts[side] // taken[side] for at in range(taken[side])] for side in SIDES}

    def map(self, work: Callable[..., T], tasks: Iterable[Sequence[Any]]) -> list[T]:
        """Runs tasks to their end. None depends on another, so a lost worker costs only its own."""
        futures = [self.client.submit(partial(work, *task), pure=False) for task in tasks]
        try:
            return list(self.client.gather(futures))
        finally:
            self.client.cancel(futures)

    def steps(self, steps: Iterable[dict[str, Any]]) -> list[Result]:
        return self.map(_step, ((self.folder, self.shards, step, self.options) for step in steps))

    def step(self, step: dict[str, Any]) -> Result:
        return self.steps([step])[0]

    def survey(self) -> None:
        shards = ((side, shard) for side, numbers in self.numbers().items() for shard in numbers)
        for survey in self.steps({"step": "survey", "side": side, "shard": shard} for side, shard in shards):
            for skipped in survey.summary:
                warnings.warn(skipped, BicorpWarning, stacklevel=4)
        self.step({"step": "census"})

    def sample(self, side: str, count: int) -> list[dict[str, Any]]:
        """About `count` documents, from each shard by its share of the bytes."""
        sizes = [_size(Path(path)) for path in self.shards[side]]
        counts = (math.ceil(count * size / max(sum(sizes), 1)) for size in sizes)
        steps = ({"step": "sample", "side": side, "shard": at, "count": own} for at, own in enumerate(counts))
        return [document for drawn in self.steps(steps) for document in drawn.summary]

    def gather(self, blocks: list[dict[str, int]], documents: bool) -> Result:
        earlier, table = stamps(self.output), "documents" if documents else "sentences"
        step = {"step": "gather", "blocks": blocks, "documents": documents, "output": str(self.output)}
        summary = self.step(step).summary
        pairs = summary["alignment" if documents else "mining"]["cut"]["pairs"]
        return Result(summary, written(self.output, earlier), f"{pairs} pairs are in {self.output}", table)

    def write(self, name: str, heads: Iterable[bytes], parts: Iterable[Path]) -> None:
        """Joins bytes and files into a result, which appears whole or not at all."""
        with open(self.folder / name, "wb") as file:
            file.writelines(heads)
            for part in parts:
                with open(part, "rb") as content:
                    shutil.copyfileobj(content, file)
        os.replace(self.folder / name, self.output / name)


def _step(
    folder: Path, shards: dict[str, list[str]], step: dict[str, Any], options: dict[str, Any]
) -> Result:
    inputs = {"folder": folder, "shards": json.dumps(shards), "step": json.dumps(step)}
    return call(Result, "shard", inputs, options, writes=False)


def _paths(shards: Shards) -> list[str]:
    """Absolute, since a worker may run in another folder."""
    if isinstance(shards, str | os.PathLike):
        pattern = os.fspath(shards)
        matches = [] if os.path.exists(pattern) else sorted(glob.glob(pattern, recursive=True))
        shards = matches or [pattern]
    paths = [os.path.abspath(path) for path in shards]
    missing = next((path for path in paths if not os.path.exists(path)), None if paths else "an empty list")
    if missing:
        raise MissingFileError(f"there is no shard in {missing}; give paths, or a pattern such as en/*.tsv")
    return paths


def _size(path: Path) -> int:
    return sum(file.stat().st_size for file in [path, *path.rglob("*")] if file.is_file())
