"""Python's values as text and plain numbers. No `repr` ever stands for a text."""

from typing import Any, TypeAlias

from .errors import InputError

Bytes: TypeAlias = bytes | bytearray | memoryview


def text(name: str, value: object) -> str:
    """Bytes are UTF-8. Any other value must be a number, or say what its text is, as a date does."""
    if isinstance(value, Bytes):
        try:
            return str(bytes(value), "utf-8-sig")
        except UnicodeDecodeError as error:
            problem = f"has bytes that are not UTF-8 (at byte {error.start})"
            raise InputError(f"{name} {problem}; decode them first") from None
    if not isinstance(value, int | float) and type(value).__str__ is object.__str__:
        raise InputError(f"{name} has a value of type {type(value).__name__} for a text; give a string")
    return str(value)


def cell(name: str, value: Any, is_needed: bool = True) -> Any:
    """A text, number, list or dict without NumPy's types, and None for each way that pandas marks a gap.

    A value that is none of them is refused if it `is_needed`, and is otherwise a gap.
    """
    if isinstance(value, str) or value is None:
        return value
    try:
        if isinstance(value, Bytes):
            return text(name, value)
        if str(value) in ("nan", "NaT", "<NA>"):
            return None
        value = value.tolist() if hasattr(value, "tolist") else value
        if isinstance(value, list | tuple):
            return [cell(name, item) for item in value]
        if isinstance(value, dict):
            return {text(name, key): cell(name, item) for key, item in value.items()}
        if isinstance(value, int | float):
            # pandas makes floats of whole numbers in a column with gaps.
            return int(value) if isinstance(value, float) and value.is_integer() else value
        return text(name, value)
    except InputError:
        if is_needed:
            raise
        return None
