"""Result files, which appear whole or not at all and never replace an input."""

import os
import tempfile
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from ._inputs import is_path
from ._warning import warn
from .errors import FileError

_STORE = "project.sqlite"
"""No result: a copy of it could replace another project's decisions."""


def write(path: Path, parts: Iterable[bytes], inputs: Collection[Path]) -> None:
    """`inputs` are resolved paths. A file that would replace one gets `new-` before its name."""
    while path.resolve() in inputs:
        path = path.with_name(f"new-{path.name}")
        warn(f"wrote {path.name}, so as not to replace an input")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".bicorp-", dir=path.parent) as folder:
            with open(Path(folder, path.name), "wb") as file:
                file.writelines(parts)
            os.replace(file.name, path)
    except OSError as error:
        raise FileError(f"cannot write {path}: {error.strerror}; choose a writable place") from None


def stamps(folder: Path) -> dict[str, tuple[int, int]]:
    """What tells this call's files from those that an earlier one left."""
    files = sorted(
        path for path in folder.glob("[!.]*") if path.is_file() and not path.name.startswith(_STORE)
    )
    return {path.name: (path.stat().st_ino, path.stat().st_mtime_ns) for path in files}


def written(folder: Path, earlier: Mapping[str, tuple[int, int]]) -> dict[str, bytes]:
    """The files that have changed since `stamps` gave `earlier`."""
    names = [name for name, stamp in stamps(folder).items() if earlier.get(name) != stamp]
    return {name: (folder / name).read_bytes() for name in names}


def existing(values: Iterable[object]) -> set[Path]:
    """The files that some arguments name, alone or in lists."""
    items = (item for value in values for item in (value if isinstance(value, list | tuple) else [value]))
    return {Path(item).resolve() for item in items if is_path(item) and os.path.isfile(item)}
