"""A result's rows, with numbers as numbers and texts and ids as they were."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas

# Columns that stay text even if every cell looks like a number.
_TEXT = re.compile(r"(.*_)?(id|text|label|term|typical|example|variants|links)|source|target|first|second")


@dataclass(frozen=True, repr=False)
class Table:
    """Rows as dictionaries: iterate over it, index it by position, or call `to_pandas`."""

    columns: list[str]
    rows: list[dict[str, Any]]

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.rows)

    def __getitem__(self, position: int) -> dict[str, Any]:
        return self.rows[position]

    def __repr__(self) -> str:
        return f"<Table of {len(self)} rows: {', '.join(self.columns)}>"

    def to_pandas(self) -> "pandas.DataFrame":
        """The same as a data frame."""
        import pandas

        return pandas.DataFrame(self.rows, columns=self.columns)


def from_records(rows: list[dict[str, Any]]) -> Table:
    return Table(list({column: None for row in rows for column in row}), rows)


def from_json_lines(text: str) -> Table:
    return from_records([json.loads(line) for line in text.split("\n") if line])


def from_tsv(text: str) -> Table:
    lines = text.removesuffix("\n").split("\n")
    header, *rows = (line.split("\t") for line in lines[lines[0].startswith("# ") :])
    # A dictionary's words are headed by their languages.
    words = header[:2] if header[2:] == ["weight"] else []
    columns = [
        cells if name in words or _TEXT.fullmatch(name) else _numbers(cells)
        for name, *cells in zip(header, *rows, strict=True)
    ]
    return Table(header, [dict(zip(header, row, strict=True)) for row in zip(*columns, strict=True)])


def _numbers(cells: Sequence[str]) -> Sequence[Any]:
    """The cells as numbers if they all are, with None for an empty one."""
    for kind in (int, float):
        try:
            return [kind(cell) if cell else None for cell in cells]
        except ValueError:
            continue
    return cells


def restore_ids(table: Table, ids: Mapping[str, Mapping[str, Any]], name: str) -> Table:
    """Turns ids back into what they were made from. A table with no `side` may have one for its `name`."""
    for row in table:
        for column, side in (("id", row.get("side", name)), ("source_id", "source"), ("target_id", "target")):
            if column in row and side in ids:
                row[column] = ids[side].get(row[column], row[column])
    return table
