"""A call's keywords as Rust takes them: switches, numbers and words, some of which name values in memory."""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import numpy as np

from . import _inputs, _native
from ._cells import text
from ._inputs import is_path, is_row
from .errors import OptionError

T = TypeVar("T")

RENAMED = {"dictionary": "--dict", "languages": "--lang", "k": "-k"}
"""The keywords whose flags have other names."""
_JOINED = {
    "languages",
    "keywords",
    "dict_columns",
    "text_column",
    "id_column",
    "title_column",
    "label_column",
}
"""The keywords whose lists become one word, with commas between the items."""
_CORPORA = {"source", "target", "corpus", "example", "source_pool", "target_pool", "reference"}
_LINES = {"words", "exclude", "source_stop_words", "target_stop_words", "stop_words"}
"""The keywords that take a file of lines, or a list in its place."""
_PARALLEL = ("source_text", "target_text")
_HEADERS = {
    "dictionary": ("source", "target", "weight"),
    "decisions": ("kind", "source", "target", "decision"),
    "source_lemmas": ("word", "lemma"),
    "lemmas": ("word", "lemma"),
    "target_lemmas": ("word", "lemma"),
    "pairs": _PARALLEL,
    "train": _PARALLEL,
}
"""The keywords that take a table, each with the headings that tuples are given."""
_PARAPHRASE_HEADERS = {"pairs": ("first", "second"), "train": ("first", "second", "label")}
TABLES_AND_LISTS = _LINES | _HEADERS.keys()
_NEVER_NUMBERS = TABLES_AND_LISTS | _CORPORA | {"vectors"}
"""A number given for one of these is refused, and not taken for the name of a file."""
_INPUTS = _NEVER_NUMBERS | {"model", "thesaurus", "wordnet", "files", "gold", "unrelated", "encoder"}
_INPUTS |= {"hunspell", "source_hunspell", "target_hunspell"}


Value: TypeAlias = _native.Dictionary | _native.MiningModel | _native.LabelModel | _native.ParaphraseModel


class Held:
    """An object that a call takes where it would take the path of a file."""

    _value: Value


def flag(keyword: str) -> str:
    return RENAMED.get(keyword, "--" + keyword.replace("_", "-"))


class Arguments:
    """Keywords that are None or False are left out. A word that is a name in `held` stands for that value."""

    def __init__(self, given: Mapping[str, Any], is_paraphrase: bool = False) -> None:
        self.keywords: dict[str, bool | int | float | list[str]] = {}
        self.held: dict[str, bytes | Value] = {}
        self.ids: dict[str, dict[str, Any]] = {}
        """For each corpus in memory, the caller's own ids by their text."""
        self._given = given
        self._headers: Mapping[str, Sequence[str]] = (
            _HEADERS | _PARAPHRASE_HEADERS if is_paraphrase else _HEADERS
        )
        for name, value in given.items():
            plain = value.item() if isinstance(value, np.bool_ | np.number) else value
            if isinstance(plain, bool) or (isinstance(plain, int | float) and name not in _NEVER_NUMBERS):
                self.keywords |= {} if plain is False else {name: plain}
            elif words := self._encode(name, value):
                self.keywords[name] = words
        paths = (word for name in self.keywords.keys() & _INPUTS for word in self.words(name))
        self.inputs = [
            Path(path).resolve() for path in paths if path not in self.held and os.path.exists(path)
        ]
        """The files and folders that no result may replace or go into."""

    def give_to(self, work: Callable[..., T], *more: Any) -> T:
        """Every call into Rust that has keywords passes here."""
        return work(self, *more)

    def words(self, name: str) -> list[str]:
        value = self.keywords.get(name, [])
        return value if isinstance(value, list) else [] if value is True else [str(value)]

    def line(self, command: str, positional: Collection[str]) -> list[str]:
        """The same as a command line, with these keywords as its positional arguments."""
        line = ["bicorp", *command.split()]
        for name in (name for name in self.keywords if name not in positional):
            if name == "vectors":
                line += [flag(name), *self.words(name)]
            else:
                line += [f"{flag(name)}={word}" for word in self.words(name)] or [flag(name)]
        return [*line, "--", *(word for name in positional for word in self.words(name))]

    def _encode(self, name: str, value: Any) -> list[str]:
        if value is None:
            return []
        if name == "vectors":
            return self._vectors(value)
        if is_path(value) or isinstance(value, Held):
            return [self._word(name, value)]
        is_paths = isinstance(value, list | tuple) and all(isinstance(item, os.PathLike) for item in value)
        if is_paths and value and name not in _CORPORA - {"example", "reference"}:
            return [os.fspath(path) for path in value]
        if name in _CORPORA:
            content, self.ids[name] = _inputs.corpus(name, value, self._given)
            return [self._hold(name, content)]
        if name == "results":
            raise OptionError("results must be a folder; give `mine` an output=, or save its result")
        if name in _LINES:
            return [self._hold(name, _inputs.lines(name, value))]
        if name in self._headers:
            rows = _inputs.rows(name, value)
            if rows and all(is_path(row) or isinstance(row, Held) for row in rows):
                return [self._word(name, row) for row in rows]
            return [self._hold(name, _inputs.table(name, rows, self._headers[name]))]
        if name == "encoding" and isinstance(value, Mapping):
            return [f"{pattern}={label}" for pattern, label in value.items()]
        words = [text(name, item) for item in (value if is_row(value) else [value])]
        return [",".join(words)] if name in _JOINED else words

    def _vectors(self, given: Any) -> list[str]:
        sides = list(given) if is_row(given) else []
        if len(sides) != 2:
            raise OptionError("vectors must be two arrays or paths, one for each corpus")
        return [
            os.path.abspath(array)
            if is_path(array)
            else self._hold(f"{side}_vectors", _inputs.vectors(array))
            for side, array in zip(("source", "target"), sides, strict=True)
        ]

    def _word(self, name: str, value: _inputs.PathLike | Held) -> str:
        return self._hold(name, value._value) if isinstance(value, Held) else os.fspath(value)

    def _hold(self, name: str, value: bytes | Value) -> str:
        """Gives the value a name for messages, which no other value and no file of this call has."""
        listed = (given if isinstance(given, list | tuple) else [given] for given in self._given.values())
        paths = {os.fspath(item).rstrip("/") for items in listed for item in items if is_path(item)}
        while name in self.held or (name in paths and os.path.exists(name)):
            name += "_"
        self.held[name] = value
        return name
