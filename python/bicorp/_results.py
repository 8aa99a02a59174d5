"""What a task found: its summary, its tables and its files."""

import io
import json
import os
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _display, _native
from ._arguments import Arguments
from ._files import write
from ._table import Table, from_json_lines, from_records, from_rows, from_tsv, restore_ids
from ._warning import warn
from .errors import OptionError

if TYPE_CHECKING:
    import pandas

Side = Literal["source", "target"]
R = TypeVar("R", bound="Result")
_MATRICES = ("comparability.tsv", "mixed-source.tsv", "mixed-target.tsv")


@dataclass(repr=False)
class Result:
    """A task's result. Its tables and the keys of its summary are attributes too, as in `result.topics`.

    Iterating over it, `len` and `to_pandas` use its main table. Only bicorp makes results: the arguments of
    this class may change.
    """

    summary: Any
    """What the command prints under `--json`."""
    _contents: dict[str, bytes] | _native.Found = field(default_factory=dict)
    """The files that a command wrote, or the library's result, which makes tables and files on demand."""
    warnings: list[str] = field(default_factory=list)
    """What it warned of."""
    _text: str = ""
    _main: str | None = None
    _ids: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    _inputs: Collection[Path] = ()

    @classmethod
    def _holding(
        cls: type[R],
        found: _native.Found,
        warnings: list[str],
        main: str | None,
        ids: Mapping[str, Mapping[str, Any]],
        inputs: Collection[Path],
    ) -> R:
        summary, headline = found.describe()
        return cls(json.loads(summary), found, warnings, headline, main, ids, inputs)

    @cached_property
    def files(self) -> dict[str, bytes]:
        """The files that `save` writes, by name."""
        return self._contents if isinstance(self._contents, dict) else self._contents.files()

    @cached_property
    def tables(self) -> dict[str, Table]:
        """Each table by its file's name, without the extension and with `_` for `-`."""
        found = _read_tables(self.files) if isinstance(self._contents, dict) else _held_tables(self._contents)
        return {name: restore_ids(table, self._ids, name) for name, table in found.items()}

    def to_pandas(self, table: str | None = None) -> "pandas.DataFrame":
        """The named table, or else the main one. For a command with no table, it is the summary."""
        return self._table(table).to_pandas()

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Writes the files into a folder. One that would replace an input gets `new-` before its name."""
        if isinstance(self._contents, dict):
            for name, content in self.files.items():
                write(Path(folder, name), [content], self._inputs)
        else:
            given = Arguments({"output": folder})
            given.inputs = list(self._inputs)
            for message in given.give_to(self._contents.save)[1]:
                warn(message)

    def _table(self, name: str | None = None) -> Table:
        name = name or self._main
        if name is None:
            return from_records(self.summary if isinstance(self.summary, list) else [self.summary])
        if name not in self.tables:
            raise OptionError(f"there is no table {name!r}; choose from {list(self.tables)}")
        return self.tables[name]

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self._table())

    def __len__(self) -> int:
        return len(self._table())

    def __getattr__(self, name: str) -> Any:
        # Unpickling looks for attributes before any field is set.
        if not name.startswith("_") and "summary" in vars(self):
            for found in (self.tables, self.summary):
                if isinstance(found, dict) and name in found:
                    return found[name]
        raise AttributeError(f"this result has no {name!r}; see its `tables` and `summary`")

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds the tables and the files, as Rust's value cannot go with it."""
        if isinstance(self._contents, dict):
            return vars(self)
        return vars(self) | {"tables": self.tables, "files": self.files, "_contents": self.files}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # The first release kept only `files`.
        vars(self).update({"_contents": state.get("files"), **state})

    def __dir__(self) -> list[str]:
        keys = self.summary if isinstance(self.summary, dict) else []
        return [*super().__dir__(), *self.tables, *keys]

    def __repr__(self) -> str:
        main = None if isinstance(self._contents, dict) else self.tables.get(self._main or "")
        return self._text if main is None else f"{self._text}\n{main!r}"

    def _repr_html_(self) -> str:
        main = self.tables.get(self._main or "")
        return _display.html(self._text, main.columns, main.rows) if main else _display.html(self._text)


def _stem(file: str) -> str:
    return Path(file).stem.replace("-", "_")


def _read_tables(files: Mapping[str, bytes]) -> dict[str, Table]:
    tables: dict[str, Table] = {}
    for suffix, read in ((".tsv", from_tsv), (".jsonl", from_json_lines)):
        for name, content in files.items():
            if name.endswith(suffix) and name not in _MATRICES and _stem(name) not in tables:
                tables[_stem(name)] = read(content.decode())
    return tables


def _held_tables(found: _native.Found) -> dict[str, Table]:
    tables = {_stem(name): from_rows(columns, rows) for name, columns, rows in found.tables()}
    return {name: from_records(rows) for name, rows in json.loads(found.records()).items()} | tables


class Comparison(Result):
    """How comparable two corpora are. The matrices need `matrices=True`, and are in input order."""

    lg: float
    va1: float
    va2: float

    def comparability(self) -> NDArray[np.float64]:
        """Each source document, by row, against each target document."""
        return self._matrix(None)

    def similarity(self, side: Side) -> NDArray[np.float64]:
        """The mix of native and induced similarity among one side's documents: a precomputed kernel."""
        return self._matrix(side)

    def distances(self, side: Side) -> NDArray[np.float64]:
        """1 − similarity, symmetric and with a zero diagonal, for `metric="precomputed"`."""
        similarity = self.similarity(side)
        distances = np.clip(1 - (similarity + similarity.T) / 2, 0, None)
        np.fill_diagonal(distances, 0)
        return distances

    def _matrix(self, side: Side | None) -> NDArray[np.float64]:
        name = "comparability.tsv" if side is None else f"mixed-{side}.tsv"
        if isinstance(self._contents, dict):
            if name in self.files:
                return np.loadtxt(io.BytesIO(self.files[name]), ndmin=2)
        elif matrix := self._contents.matrix(side):
            height, width, values = matrix
            return np.frombuffer(values, np.float32).reshape(height, width).astype(np.float64)
        raise OptionError(f"there is no {name}; pass matrices=True, and ask for 'source' or 'target'")


class Search(Result):
    """A word or phrase in a project. Marks are `[start, end]` in their text, in characters."""

    translations: Table
    """Into the other language, best first."""
    pairs: Table
    """The aligned sentences that hold it. This is the main table."""
    uses: Table
    """Its sentences that have no known translation."""

    @cached_property
    def tables(self) -> dict[str, Table]:
        first_columns = {
            "translations": ["target"],
            "pairs": ["source_text", "target_text", "source_id", "target_id"],
            "uses": ["side", "id", "text"],
        }
        return {name: from_records(self.summary[name], columns) for name, columns in first_columns.items()}

    def __repr__(self) -> str:
        return "\n".join([self._text, *(repr(table) for table in (self.pairs, self.uses) if table)])

    def _repr_html_(self) -> str:
        shown = (table._repr_html_() for table in (self.pairs, self.uses) if table)
        return "".join([_display.html(self._text), *shown])
