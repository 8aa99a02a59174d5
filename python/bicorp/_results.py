"""What a command found: its summary, and its files held in memory."""

import io
import os
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from ._files import write
from ._table import Table, from_json_lines, from_records, from_tsv, restore_ids
from .errors import OptionError

if TYPE_CHECKING:
    import pandas

Side = Literal["source", "target"]
_MATRICES = ("comparability.tsv", "mixed-source.tsv", "mixed-target.tsv")


@dataclass(repr=False)
class Result:
    """A command's result. Its tables and the keys of its summary are attributes too, as in `result.topics`.

    Iterating over it, `len` and `to_pandas` use its main table. Only bicorp makes results: the arguments of
    this class may change.
    """

    summary: Any
    """What the command prints under `--json`."""
    files: dict[str, bytes]
    """The files that it writes, by name."""
    warnings: list[str] = field(default_factory=list)
    """What it warned of."""
    _text: str = ""
    _main: str | None = None
    _ids: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    _inputs: Collection[Path] = ()

    @cached_property
    def tables(self) -> dict[str, Table]:
        """Each table by its file's name, without the extension and with `_` for `-`."""
        tables: dict[str, Table] = {}
        for suffix, read in ((".tsv", from_tsv), (".jsonl", from_json_lines)):
            for name, content in self.files.items():
                stem = name.removesuffix(suffix).replace("-", "_")
                if name.endswith(suffix) and name not in _MATRICES and stem not in tables:
                    tables[stem] = restore_ids(read(content.decode()), self._ids, stem)
        return tables

    def to_pandas(self, table: str | None = None) -> "pandas.DataFrame":
        """The named table, or else the main one. For a command with no table, it is the summary."""
        return self._table(table).to_pandas()

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Writes the files into a folder. One that would replace an input gets `new-` before its name."""
        for name, content in self.files.items():
            write(Path(folder, name), [content], self._inputs)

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

    def __repr__(self) -> str:
        return self._text


class Comparison(Result):
    """How comparable two corpora are. The matrices need `matrices=True`, and are in input order."""

    lg: float
    va1: float
    va2: float

    def comparability(self) -> NDArray[np.float64]:
        """Each source document, by row, against each target document."""
        return self._matrix("comparability.tsv")

    def similarity(self, side: Side) -> NDArray[np.float64]:
        """The mix of native and induced similarity among one side's documents: a precomputed kernel."""
        return self._matrix(f"mixed-{side}.tsv")

    def distances(self, side: Side) -> NDArray[np.float64]:
        """1 − similarity, symmetric and with a zero diagonal, for `metric="precomputed"`."""
        similarity = self.similarity(side)
        distances = np.clip(1 - (similarity + similarity.T) / 2, 0, None)
        np.fill_diagonal(distances, 0)
        return distances

    def _matrix(self, name: str) -> NDArray[np.float64]:
        if name not in self.files:
            raise OptionError(f"there is no {name}; pass matrices=True, and ask for 'source' or 'target'")
        return np.loadtxt(io.BytesIO(self.files[name]), ndmin=2)
