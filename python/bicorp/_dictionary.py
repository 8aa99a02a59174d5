"""A bilingual dictionary, read once."""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _display, _native
from . import _options as keywords
from ._arguments import Held
from ._call import arguments, perform
from ._cells import text
from ._display import counted
from ._inputs import Pairs, PathLike
from ._table import Table, from_records
from .errors import OptionError

if TYPE_CHECKING:
    import pandas
    from typing_extensions import Unpack

_COLUMNS = ("source", "target", "weight")


class Dictionary(Held):
    """Word pairs, to give to any number of calls as their `dictionary`.

    It is made from what that keyword takes: one or more files, `"freedict"`, tuples, a dict, a data frame
    or the result of `dict_learn`. Several files are turned the same way round and joined.
    """

    languages: tuple[str, str] | None
    """The tags of its two columns, if it states them or they were given."""

    _value: _native.Dictionary

    def __init__(self, entries: Dictionary | Pairs, **options: Unpack[keywords.DictionaryFiles]) -> None:
        given = arguments(options, keywords.DictionaryFiles, dictionary=entries)
        self._value, self._inputs = perform(_native.Dictionary.read, given)[0], given.inputs
        info = json.loads(self._value.describe())
        self._size, stated = int(info["entries"]), info["languages"]
        self.languages = stated and (stated["source"], stated["target"])

    @cached_property
    def entries(self) -> Table:
        """Each pair's `source`, `target` and `weight`."""
        return from_records(json.loads(self._value.entries()), _COLUMNS)

    def lookup(self, word: str) -> Table:
        """The entries that have a word or phrase in either language, likeliest first."""
        return from_records(json.loads(self._value.lookup(text("word", word))), _COLUMNS)

    def to_pandas(self) -> pandas.DataFrame:
        """The entries as a data frame."""
        return self.entries.to_pandas()

    def save(self, file: PathLike) -> None:
        """Writes it in the format of the file's extension: .tsv, .csv, .xlsx, .tbx or .dic."""
        if Path(file).resolve() in self._inputs:
            raise OptionError(f"{file} is what this dictionary was read from; choose another name")
        self._value.save(Path(file).absolute())

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.entries)

    def __repr__(self) -> str:
        languages = f", {' to '.join(self.languages)}" if self.languages else ""
        return f"<Dictionary of {counted(len(self), 'pair')}{languages}>"

    def _repr_html_(self) -> str:
        return _display.html(repr(self), self.entries.columns, self.entries.rows)
