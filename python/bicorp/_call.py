"""Calls into Rust, with their errors and warnings in Python's terms."""

import json
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from . import _native, _options
from ._arguments import Arguments, flag
from ._files import stamps, written
from ._results import Result
from ._warning import warn
from .errors import BicorpError, KeywordError

R = TypeVar("R", bound=Result)
T = TypeVar("T")
Work: TypeAlias = Callable[[Arguments], tuple[_native.Found, list[str]]]

_QUOTATION_OR_FLAG = re.compile(r"`[^`]*`|(?<![^\s('])--[a-z]+(?:-[a-z]+)*(?![^\s,;:)'.]|\.\S)")


def arguments(options: Mapping[str, Any], allowed: type, **inputs: Any) -> Arguments:
    """Those of a method. `allowed` is the typed dict of its options."""
    known = allowed.__annotations__
    for name in sorted(options.keys() - known.keys()):
        raise KeywordError(f"there is no keyword {name}=; choose from {', '.join(sorted(known))}")
    return Arguments({**inputs, **options}, is_paraphrase="wordnet" in known)


def perform(work: Callable[..., tuple[T, list[str]]], given: Arguments, *more: Any) -> tuple[T, list[str]]:
    """What a function of `_native` makes, and what it warns of."""
    try:
        made, messages = given.give_to(work, *more)
    except BicorpError as error:
        raise type(error)(_in_python_terms(str(error), given)) from None
    messages = [_in_python_terms(message, given) for message in messages]
    for message in messages:
        warn(message)
    return made, messages


def find(work: Work, given: Arguments, table: str | None) -> Result:
    """The result of a task. `table` is its main one."""
    return Result._holding(*perform(work, given), table, given.ids, given.inputs)


def as_written(kind: type[R], given: Arguments, task: Callable[[], Result]) -> R:
    """A task's result with the tables of its files, which is what the commands' functions give."""
    folders = {Path(folder): stamps(Path(folder)) for folder in given.words("output")}
    found = task()
    files = next((written(folder, before) for folder, before in folders.items()), None)
    files = found.files if files is None else files
    return kind(found.summary, files, found.warnings, found._text, found._main, given.ids, given.inputs)


def call(
    command: str, inputs: Mapping[str, Any], options: Mapping[str, Any], table: str | None = None
) -> Result:
    """The result of a command whose task no object has, with `inputs` as its positional arguments."""
    given = Arguments({**options, **inputs})

    def run(given: Arguments) -> tuple[tuple[str, str, dict[str, bytes]], list[str]]:
        summary, text, messages, files = _native.call(given.line(command, inputs), *given.held.items())
        return (summary, text, files), messages

    def task() -> Result:
        (summary, text, files), messages = perform(run, given)
        return Result(json.loads(summary), files, messages, text, table)

    return as_written(Result, given, task)


def _in_python_terms(message: str, given: Arguments) -> str:
    """Names keywords in the place of flags, in an error or a warning.

    The user's own words stay as they are: those in backticks, and any flag that their inputs hold.
    """
    keywords = {flag(name): name for name in [*_options.KEYWORDS, *given.keywords]}
    own = [word.encode(errors="replace") for name in given.keywords for word in given.words(name)]
    own += [value for value in given.held.values() if isinstance(value, bytes)]

    def keyword(found: re.Match[str]) -> str:
        is_ours = found[0] in keywords and not any(found[0].encode() in text for text in own)
        return f"{keywords[found[0]]}=" if is_ours else found[0]

    return _QUOTATION_OR_FLAG.sub(keyword, message)
