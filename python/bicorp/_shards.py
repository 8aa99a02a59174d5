"""A job on shards: its folder, and its steps as tasks of a Dask client."""

import glob
import json
import math
import os
import tempfile
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from . import _native
from ._arguments import TABLES_AND_LISTS, Arguments
from ._call import call
from ._files import existing, stamps, write, written
from ._inputs import PathLike
from ._models import MiningModel
from ._results import Result
from .errors import BicorpWarning, FileError, MissingFileError, OptionError

T = TypeVar("T")
Shards: TypeAlias = PathLike | Iterable[PathLike]
SIDES = ("source", "target")
_ONE_MACHINE = {"encoder", "method", "train", "vectors"}


@dataclass
class Job:
    client: Any
    shards: dict[str, list[str]]
    output: Path
    folder: Path
    """Where the steps meet, inside the output folder."""
    options: dict[str, Any]
    warned: set[str] = field(default_factory=set)

    @staticmethod
    @contextmanager
    def open(
        client: Any,
        source: Shards,
        target: Shards,
        output: PathLike,
        options: dict[str, Any],
        unit: str = "documents",
        sample_shards: int = 1,
    ) -> Iterator["Job"]:
        if unfit := sorted(options.keys() & _ONE_MACHINE):
            raise OptionError(f"{unfit[0]}= works on one machine only")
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
            shared = _portable({"threads": 1, **options, "quiet": True}, Path(folder))
            task = {"inputs": shards, "unit": unit, "sample_inputs": sample_shards}
            Path(folder, "task.json").write_text(json.dumps(task))
            yield Job(client, shards, output, Path(folder), shared)

    def map(self, work: Callable[..., T], tasks: Iterable[Sequence[Any]]) -> list[T]:
        """Runs tasks to their end. None depends on another, so a lost worker costs only its own."""
        futures = [self.client.submit(partial(work, *task), pure=False) for task in tasks]
        try:
            return list(self.client.gather(futures))
        finally:
            self.client.cancel(futures)

    def ask_all(self, requests: Iterable[Any]) -> list[Any]:
        """The library's answers, from the workers."""
        results = self.map(_answer, ((self.folder, request, self.options) for request in requests))
        self.warn(warning for result in results for warning in result.warnings)
        return [result.summary for result in results]

    def ask(self, request: Any) -> Any:
        return self.ask_all([request])[0]

    def warn(self, messages: Iterable[str]) -> None:
        """Says each thing once, however many tasks found it."""
        for message in messages:
            if message not in self.warned:
                self.warned.add(message)
                warnings.warn(message, BicorpWarning, stacklevel=2)

    def sample(self, side: str, count: int) -> dict[str, list[dict[str, Any]]]:
        """About `count` documents, by each shard's share of the bytes. A shard with no words is absent."""
        sizes = [_size(Path(path)) for path in self.shards[side]]
        counts = (math.ceil(count * size / max(sum(sizes), 1)) for size in sizes)
        drawn = self.ask_all(
            {"sample": {"side": side, "input": at, "count": own}} for at, own in enumerate(counts)
        )
        return {
            path: documents for path, documents in zip(self.shards[side], drawn, strict=True) if documents
        }

    def save(self, table: str) -> Result:
        earlier = stamps(self.output)
        summary = self.ask({"save": str(self.output)})
        pairs = summary["alignment" if table == "documents" else "mining"]["cut"]["pairs"]
        files, text = written(self.output, earlier), f"{pairs} pairs are in {self.output}"
        return Result(summary, files, sorted(self.warned), text, table, {}, self.inputs())

    def inputs(self) -> set[Path]:
        return existing([*self.shards.values(), *self.options.values()])

    def write(self, name: str, parts: Iterable[bytes]) -> None:
        write(self.output / name, parts, self.inputs())


def _portable(options: dict[str, Any], folder: Path) -> dict[str, Any]:
    """The same options for another process: values are put in files, and paths are made absolute."""
    found = dict(options)
    for name in options.keys() & TABLES_AND_LISTS:
        given, paths = Arguments({name: options[name]}), []
        for word in given.words(name):
            value, path = given.held.get(word), folder / word
            if isinstance(value, bytes):
                path.write_bytes(value)
            elif isinstance(value, _native.Dictionary):
                value.save(path := path.with_suffix(".tsv"))
            else:
                path = Path(word).absolute() if os.path.exists(word) else Path(word)
            paths.append(path)
        found[name] = paths or None
    if isinstance(model := options.get("model"), MiningModel):
        model.save(folder)
        found["model"] = folder
    elif model is not None:
        found["model"] = Path(model).absolute()
    return found


def _answer(folder: Path, request: Any, options: dict[str, Any]) -> Result:
    return call("shard", {"folder": folder, "request": json.dumps(request)}, options)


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
