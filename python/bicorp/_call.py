"""From a function's arguments to a command line, and from its files to a result."""

import json
import os
import re
import tempfile
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from . import _native
from ._files import existing, stamps, written
from ._inputs import Scratch, is_path
from ._results import Result
from .errors import BicorpError, BicorpWarning, OptionError

R = TypeVar("R", bound=Result)

_FLAGS = {"dictionary": "--dict", "languages": "--lang", "k": "-k"}
_JOINED = {
    "languages",
    "keywords",
    "dict_columns",
    "text_column",
    "id_column",
    "title_column",
    "label_column",
}
_CORPORA = {"source", "target", "corpus", "example", "source_pool", "target_pool"}
_LINES = {"words", "exclude", "source_stop_words", "target_stop_words"}
_PARALLEL = ("source_text", "target_text")
_HEADERS = {
    "dictionary": ("source", "target", "weight"),
    "decisions": ("kind", "source", "target", "decision"),
    "source_lemmas": ("word", "lemma"),
    "target_lemmas": ("word", "lemma"),
    "pairs": _PARALLEL,
    "train": _PARALLEL,
}
_PARAPHRASE_HEADERS = {"pairs": ("first", "second"), "train": ("first", "second", "label")}


def call(
    kind: type[R],
    command: str,
    inputs: Mapping[str, Any],
    options: Mapping[str, Any],
    table: str | None = None,
    writes: bool = True,
) -> R:
    """Runs `command` with `inputs` as its positional arguments. `table` is the result's main one."""
    headers = _HEADERS | _PARAPHRASE_HEADERS if command == "paraphrase" else _HEADERS
    with tempfile.TemporaryDirectory(prefix="bicorp-", ignore_cleanup_errors=True) as temporary:
        scratch = Scratch(Path(temporary), options.get("id_column"))
        output = Path(options.get("output") or Path(temporary, "results"))
        arguments = ["bicorp", *command.split()]
        for name, value in ({**options, "output": output} if writes else options).items():
            flag = _FLAGS.get(name, "--" + name.replace("_", "-"))
            if isinstance(value, bool | np.bool_):
                arguments += [flag] if value else []
            elif name == "vectors" and value is not None:
                arguments += [flag, *map(os.path.abspath, scratch.vectors(value))]
            else:
                arguments += [f"{flag}={word}" for word in _argument_values(name, value, scratch, headers)]
        positional = [
            word for name, value in inputs.items() for word in _argument_values(name, value, scratch, headers)
        ]
        earlier = stamps(output)
        try:
            summary, text, messages = _native.call([*arguments, "--", *positional])
        except BicorpError as error:
            raise type(error)(_in_python_terms(str(error), temporary)) from None
        files = written(output, earlier)
    messages = [_in_python_terms(message, temporary) for message in messages]
    for message in messages:
        warnings.warn(message, BicorpWarning, stacklevel=3)
    text = "\n".join(line for line in text.split("\n") if str(Path(temporary, "results")) not in line)
    protected_inputs = existing([*positional, *options.values()])
    return kind(
        json.loads(summary),
        files,
        messages,
        _in_python_terms(text, temporary),
        table,
        scratch.ids,
        protected_inputs,
    )


def _argument_values(
    name: str, value: Any, scratch: Scratch, headers: Mapping[str, Sequence[str]]
) -> list[str]:
    if value is None:
        return []
    if is_path(value):
        return [os.fspath(value)]
    if name in _CORPORA:
        return scratch.corpus(name, value)
    if isinstance(value, list | tuple) and value and all(isinstance(item, os.PathLike) for item in value):
        return [os.fspath(path) for path in value]
    if name == "results":
        raise OptionError("results must be a folder; give `mine` an output=, or save its result")
    if name in _LINES:
        return scratch.lines(name, value)
    if name in headers:
        return scratch.pairs(name, value, headers[name])
    if name == "encoding" and isinstance(value, Mapping):
        return [f"{pattern}={label}" for pattern, label in value.items()]
    words = [str(item) for item in value] if isinstance(value, Iterable) else [str(value)]
    return [",".join(words)] if name in _JOINED else words


def portable(options: Mapping[str, Any], scratch: Scratch) -> dict[str, Any]:
    """The same options for another process: values are put in files, and paths are made absolute."""
    found = dict(options)
    for name in options.keys() & (_LINES | _HEADERS.keys()):
        words = _argument_values(name, options[name], scratch, _HEADERS)
        found[name] = [
            Path(word).absolute() if os.path.exists(word) else Path(word) for word in words
        ] or None
    return found


def _in_python_terms(message: str, temporary: str) -> str:
    """Names arguments in the place of scratch files, and keywords in the place of flags."""
    message = re.sub(re.escape(temporary + os.sep) + r"(\w+)\.\w+", r"\1", message)
    keywords = {flag: name for name, flag in _FLAGS.items()}
    flag = r"(?<![\w/-])--([a-z]+(?:-[a-z]+)*)"
    return re.sub(flag, lambda found: keywords.get(found[0], found[1].replace("-", "_")) + "=", message)
