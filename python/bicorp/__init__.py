"""Comparability, shared topics and translations from two corpora in two languages.

>>> import bicorp
>>> pairs = [("wind", "vent"), ("cat", "chat"), ("rain", "pluie")]
>>> english, french = ["The wind and the rain", "A cat"], ["Le vent souffle", "Des chats"]
>>> bicorp.compare(english, french, dictionary=pairs, languages=("en", "fr")).lg
0.8

Each command is a function, and each of its flags a keyword: `--exact-limit 500` is `exact_limit=500`.
The names in `__all__`, here and in `bicorp.dask`, are kept from release to release; no others are.
"""

from ._commands import (
    align,
    bitext,
    classify,
    cluster,
    compare,
    concordance,
    dict_convert,
    dict_info,
    dict_learn,
    dict_lookup,
    dict_merge,
    encode,
    evaluate,
    experiment,
    fragments,
    links,
    mine,
    paraphrase,
    recut,
    run,
    score,
    select,
    terms,
)
from ._native import VERSION as __version__
from ._results import Comparison, Result
from ._table import Table
from .errors import (
    BicorpError,
    BicorpWarning,
    DownloadError,
    FileError,
    InputError,
    MissingFileError,
    OptionError,
    TooLargeError,
)

__all__ = [
    "BicorpError",
    "BicorpWarning",
    "Comparison",
    "DownloadError",
    "FileError",
    "InputError",
    "MissingFileError",
    "OptionError",
    "Result",
    "Table",
    "TooLargeError",
    "__version__",
    "align",
    "bitext",
    "classify",
    "cluster",
    "compare",
    "concordance",
    "dict_convert",
    "dict_info",
    "dict_learn",
    "dict_lookup",
    "dict_merge",
    "encode",
    "evaluate",
    "experiment",
    "fragments",
    "links",
    "mine",
    "paraphrase",
    "recut",
    "run",
    "score",
    "select",
    "terms",
]
