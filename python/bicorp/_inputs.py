"""Python's values as the contents of files, in memory, so that one set of readers and checks serves all."""

import csv
import io
import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias, TypeGuard

import numpy as np

from ._cells import Bytes, cell, text
from ._table import Table
from .errors import InputError

PathLike: TypeAlias = str | os.PathLike[str]
Corpus: TypeAlias = PathLike | Iterable[str] | Mapping[Any, str] | Iterable[Mapping[str, Any]] | Iterable[Any]
"""A path, texts, texts by id, records with `text`, or a data frame or series."""
Pairs: TypeAlias = PathLike | Iterable[PathLike] | Mapping[str, str | Iterable[str]] | Iterable[Any]
"""One or more paths, tuples, records, translations by word, or a data frame."""
Lines: TypeAlias = PathLike | Iterable[PathLike] | Iterable[bytes]
"""A path, or the lines themselves."""

_FIELDS = ("text", "id", "title", "label")


def is_path(value: object) -> TypeGuard[PathLike]:
    return isinstance(value, str | os.PathLike)


def corpus(name: str, documents: Corpus, options: Mapping[str, Any]) -> tuple[bytes, dict[str, Any]]:
    """JSON Lines, and the caller's own ids by their text. `options` may give the fields other names."""
    items = list(_keyed(name, documents))
    has_paths = any(isinstance(item, os.PathLike) for _, item in items)
    if has_paths or (items and all(is_path(item) and os.path.isfile(item) for _, item in items)):
        raise InputError(f"{name} is a list of files; give one file or folder, or use bicorp.dask")
    chosen = {field: _column_names(options.get(f"{field}_column")) for field in _FIELDS}
    needed = {column for field in _FIELDS for column in [field, *chosen[field]]}
    lines, ids = [], {}
    for key, item in items:
        fields = item if isinstance(item, Mapping) else {"text": item}
        named = ((_label(name, field), value) for field, value in fields.items())
        record = {field: cell(name, value, field.lower() in needed) for field, value in named}
        names = {field.lower(): field for field in record}
        # A missing text keeps its row, so that arrays and results stay in step with the input.
        if "text" in names and record[names["text"]] is None:
            record[names["text"]] = ""
        for field in (names[column] for column in chosen["text"] if column in names):
            record[field] = "" if record[field] is None else text(name, record[field])
        given = next((names[field] for field in [*chosen["id"], "id"] if field in names), "id")
        own = record.get(given, key)
        ids[_label(name, own)] = own
        lines.append(f"{json.dumps({**record, given: _label(name, own)})}\n")
    return "".join(lines).encode(), ids


def rows(name: str, pairs: Pairs) -> list[Any]:
    """The items of a table or list, or each word of a dict with each of its translations."""
    if isinstance(pairs, Mapping):
        pairs = [(a, b) for a, many in pairs.items() for b in (many if is_row(many) else [many])]
    return [row for _, row in _keyed(name, pairs)]


def table(name: str, records: Sequence[Any], header: Sequence[str]) -> bytes:
    """CSV. `header` names the fields of tuples."""
    if not all(map(is_row, records)):
        raise InputError(f"{name} must be paths only, or pairs only")
    named = [row if isinstance(row, Mapping) else dict(enumerate(row)) for row in records]
    fields = list({field: None for row in named for field in row})
    # Decisions without a kind are on terms.
    header = header[1:] if header[0] == "kind" and len(fields) < len(header) else header
    headings = [_label(name, dict(enumerate(header)).get(field, field)) for field in fields or range(2)]
    needed = [at < 2 or heading in header for at, heading in enumerate(headings)]
    cells = [
        [_text_cell(name, row.get(field), needed[at]) for at, field in enumerate(fields)] for row in named
    ]
    # Readers pass over blank rows, which would shift the numbers of later pairs.
    if name in ("pairs", "train") and any(not "".join(row).strip() for row in cells):
        headings, cells = [*headings, ""], [[*row, "-"] for row in cells]
    file = io.StringIO(newline="")
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows([headings, *cells])
    return file.getvalue().encode(errors="surrogatepass")


def lines(name: str, items: Iterable[Any]) -> bytes:
    words = (_text_cell(name, line, True).split() for _, line in _keyed(name, items))
    return "".join(f"{' '.join(line)}\n" for line in words).encode(errors="surrogatepass")


def vectors(array: Any) -> bytes:
    """NumPy's `.npy`."""
    file = io.BytesIO()
    try:
        np.save(file, np.asarray(array, dtype=np.float32))
    except (TypeError, ValueError) as error:
        raise InputError(f"vectors must be two tables of numbers: {error}") from None
    return file.getvalue()


def is_row(value: object) -> TypeGuard[Iterable[Any]]:
    return isinstance(value, Iterable) and not isinstance(value, Bytes) and not is_path(value)


def _column_names(given: str | Sequence[str] | None) -> list[str]:
    return [name.strip().lower() for name in (given.split(",") if isinstance(given, str) else given or [])]


def _label(name: str, key: object) -> str:
    """The text of an id or a heading, which may be any key."""
    return text(name, key) if isinstance(key, Bytes) else str(key)


def _text_cell(name: str, value: object, is_needed: bool) -> str:
    plain = cell(name, value, is_needed)
    return "" if plain is None or (isinstance(plain, list | dict) and not is_needed) else text(name, plain)


def _keyed(name: str, values: Any) -> Iterator[tuple[Any, Any]]:
    """Each item with its index, key or position. A data frame's items are its rows."""
    if hasattr(values, "columns") and not isinstance(values, Table):
        columns = list(values.columns)
        cells = zip(*(values[column] for column in columns), strict=True)
        records = [dict(zip(columns, row, strict=True)) for row in cells]
        return zip(getattr(values, "index", range(len(records))), records, strict=True)
    if hasattr(values, "items"):
        return ((key, item) for key, item in values.items())
    if is_row(values):
        return enumerate(values)
    raise InputError(f"{name} is of type {type(values).__name__}; give a path, a list or a data frame")
