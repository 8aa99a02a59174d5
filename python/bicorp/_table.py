"""A result's rows, with numbers as numbers and texts and ids as they were."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import NDArray

from . import _display

if TYPE_CHECKING:
    import pandas

# Columns that stay text even if every cell looks like a number.
_TEXT = re.compile(
    r"(.*_)?(id|text|label|term|typical|example|variants|links|names|wording|abbreviations)"
    r"|source|target|first|second"
)
# As bicorp writes them. Python would also read `007`, `1_0` and `Infinity`.
_NUMBER = re.compile(r"(-?(0|[1-9][0-9]*)(\.[0-9]+)?|NaN|-?inf)?")


@dataclass(frozen=True, repr=False)
class Table:
    """Rows as dictionaries: iterate over it, index it by position, or call `to_pandas`.

    Indexed by a column's name, as in `table["score"]`, it gives a NumPy array.
    """

    columns: list[str]
    rows: list[dict[str, Any]]

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.rows)

    @overload
    def __getitem__(self, position: int) -> dict[str, Any]: ...
    @overload
    def __getitem__(self, position: slice) -> list[dict[str, Any]]: ...
    @overload
    def __getitem__(self, position: str) -> NDArray[Any]: ...
    def __getitem__(self, position: int | slice | str) -> Any:
        if not isinstance(position, str):
            return self.rows[position]
        if position not in self.columns:
            raise KeyError(f"there is no column {position!r}; choose from {self.columns}")
        return _array([row.get(position) for row in self.rows])

    def __repr__(self) -> str:
        return _display.table_text(self.columns, self.rows)

    def _repr_html_(self) -> str:
        return _display.html("", self.columns, self.rows)

    def to_pandas(self) -> "pandas.DataFrame":
        """The same as a data frame."""
        import pandas

        return pandas.DataFrame(self.rows, columns=self.columns)


def _array(cells: list[Any]) -> NDArray[Any]:
    """Numbers, with NaN for a gap, or else the objects themselves."""
    if all(isinstance(cell, int | float | None) for cell in cells):
        return np.array([np.nan if cell is None else cell for cell in cells])
    return np.fromiter(cells, dtype=object, count=len(cells))


def from_records(rows: list[dict[str, Any]], columns: Sequence[str] = ()) -> Table:
    """`columns` come first, and are there even if no row is."""
    return Table(list(dict.fromkeys([*columns, *(column for row in rows for column in row)])), rows)


def from_rows(columns: list[str], rows: Iterable[Iterable[Any]]) -> Table:
    return Table(columns, [dict(zip(columns, row, strict=True)) for row in rows])


def from_json_lines(text: str) -> Table:
    return from_records([json.loads(line) for line in text.split("\n") if line])


def from_tsv(text: str) -> Table:
    lines = text.removesuffix("\n").split("\n")
    header, *rows = (line.split("\t") for line in lines[lines[0].startswith("# ") :])
    # A dictionary's words are headed by their languages.
    words = header[:2] if header[2:3] == ["weight"] else []
    columns = [
        cells if name in words or _TEXT.fullmatch(name) else _numbers(cells)
        for name, *cells in zip(header, *rows, strict=True)
    ]
    return from_rows(header, zip(*columns, strict=True))


def _numbers(cells: Sequence[str]) -> Sequence[Any]:
    """The cells as numbers if they all are, with None for an empty one."""
    if not all(map(_NUMBER.fullmatch, cells)):
        return cells
    kind = int if all(cell.lstrip("-").isdigit() for cell in cells if cell) else float
    return [kind(cell) if cell else None for cell in cells]


def restore_ids(table: Table, ids: Mapping[str, Mapping[str, Any]], name: str) -> Table:
    """Turns ids back into what they were made from. A table with no `side` may have one for its `name`."""
    for row in table:
        for column, side in (("id", row.get("side", name)), ("source_id", "source"), ("target_id", "target")):
            if column in row and side in ids:
                row[column] = ids[side].get(row[column], row[column])
    return table
