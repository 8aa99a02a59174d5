"""Python's values as files, so that one set of readers and checks serves Python and the command."""

import csv
import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias, TypeGuard

import numpy as np

from ._table import Table
from .errors import InputError, OptionError

PathLike: TypeAlias = str | os.PathLike[str]
Corpus: TypeAlias = PathLike | Iterable[str] | Mapping[Any, str] | Iterable[Mapping[str, Any]] | Iterable[Any]
"""A path, texts, texts by id, records with `text`, or a data frame or series."""
Pairs: TypeAlias = PathLike | Iterable[PathLike] | Mapping[str, str | Iterable[str]] | Iterable[Any]
"""One or more paths, tuples, records, translations by word, or a data frame."""


def is_path(value: object) -> TypeGuard[PathLike]:
    return isinstance(value, str | os.PathLike)


class Scratch:
    """Writes values into a folder. Each method gives paths, and passes on those that it is given."""

    def __init__(self, folder: Path, id_column: str | Sequence[str] | None = None) -> None:
        self.folder = folder
        names = id_column.split(",") if isinstance(id_column, str) else id_column or []
        self.id_fields = [*(name.strip().lower() for name in names), "id"]
        self.ids: dict[str, dict[str, Any]] = {}
        """For each corpus, the caller's own ids by their text."""

    def corpus(self, name: str, corpus: Corpus) -> list[str]:
        if is_path(corpus):
            return [os.fspath(corpus)]
        items = list(_keyed(name, corpus))
        if items and all(is_path(item) and os.path.isfile(item) for _, item in items):
            raise InputError(f"{name} is a list of files; give one file or folder, or use bicorp.dask")
        ids = self.ids[name] = {}
        with open(self.folder / f"{name}.jsonl", "w") as file:
            for key, item in items:
                fields = item if isinstance(item, Mapping) else {"text": item}
                record = {str(field): _plain(value) for field, value in fields.items()}
                names = {field.lower(): field for field in record}
                # A missing text keeps its row, so that arrays and results stay in step with the input.
                if "text" in names and record[names["text"]] is None:
                    record[names["text"]] = ""
                given = next((names[field] for field in self.id_fields if field in names), "id")
                own = record.get(given, key)
                ids[str(own)] = own
                print(json.dumps({**record, given: str(own)}, default=str), file=file)
        return [file.name]

    def pairs(self, name: str, pairs: Pairs, header: Sequence[str]) -> list[str]:
        """`header` names the fields of tuples."""
        if is_path(pairs):
            return [os.fspath(pairs)]
        if isinstance(pairs, Mapping):
            pairs = [(a, b) for a, many in pairs.items() for b in (many if _is_row(many) else [many])]
        rows = [row for _, row in _keyed(name, pairs)]
        if rows and all(map(is_path, rows)):
            return [os.fspath(path) for path in rows]
        if not all(map(_is_row, rows)):
            raise InputError(f"{name} must be paths only, or pairs only")
        named = [row if isinstance(row, Mapping) else dict(enumerate(row)) for row in rows]
        fields = list({field: None for row in named for field in row})
        # Decisions without a kind are on terms.
        header = header[1:] if header[0] == "kind" and len(fields) < len(header) else header
        with open(
            self.folder / f"{name}.csv", "w", encoding="utf-8", errors="surrogatepass", newline=""
        ) as file:
            writer = csv.writer(file, quoting=csv.QUOTE_ALL)
            table = [[_plain(row.get(field)) for field in fields] for row in named]
            headings = [dict(enumerate(header)).get(field, field) for field in fields or range(2)]
            # Readers pass over blank rows, which would shift the numbers of later pairs.
            if name in ("pairs", "train") and any(
                not "".join(str(cell or "") for cell in row).strip() for row in table
            ):
                headings, table = [*headings, ""], [[*row, "-"] for row in table]
            writer.writerows([headings, *table])
        return [file.name]

    def lines(self, name: str, lines: PathLike | Iterable[str]) -> list[str]:
        if is_path(lines):
            return [os.fspath(lines)]
        path = self.folder / f"{name}.txt"
        text = "".join(f"{' '.join(str(line).split())}\n" for _, line in _keyed(name, lines))
        path.write_text(text, encoding="utf-8", errors="surrogatepass")
        return [str(path)]

    def vectors(self, sides: Iterable[Any]) -> list[str]:
        """Each side's array, or its path."""
        sides = [] if is_path(sides) else list(sides)
        if len(sides) != 2:
            raise OptionError("vectors must be two arrays or paths, one for each corpus")
        paths = []
        for side, array in zip(("source", "target"), sides, strict=True):
            path = array if is_path(array) else self.folder / f"{side}_vectors.npy"
            if not is_path(array):
                try:
                    np.save(path, np.asarray(array, dtype=np.float32))
                except (TypeError, ValueError) as error:
                    raise InputError(f"vectors must be two tables of numbers: {error}") from None
            paths.append(os.fspath(path))
        return paths


def _is_row(value: object) -> TypeGuard[Iterable[Any]]:
    return isinstance(value, Iterable) and not is_path(value)


def _keyed(name: str, values: Any) -> Iterator[tuple[Any, Any]]:
    """Each item with its index, key or position. A data frame's items are its rows."""
    if hasattr(values, "columns") and not isinstance(values, Table):
        columns = list(values.columns)
        cells = zip(*(values[column] for column in columns), strict=True)
        rows = [dict(zip(columns, row, strict=True)) for row in cells]
        return zip(getattr(values, "index", range(len(rows))), rows, strict=True)
    if hasattr(values, "items"):
        return ((key, item) for key, item in values.items())
    if isinstance(values, Iterable) and not isinstance(values, bytes):
        return enumerate(values)
    raise InputError(f"{name} is of type {type(values).__name__}; give a path, a list or a data frame")


def _plain(value: Any) -> Any:
    """A cell without NumPy's types, and None for each way that pandas marks a gap."""
    if isinstance(value, str):
        return value
    if str(value) in ("nan", "NaT", "<NA>"):
        return None
    value = value.tolist() if hasattr(value, "tolist") else value
    # pandas makes floats of whole numbers in a column with gaps.
    return int(value) if isinstance(value, float) and value.is_integer() else value
