"""Comparability, shared topics and translations from two corpora in two languages.

>>> import bicorp
>>> pairs = [("wind", "vent"), ("cat", "chat"), ("rain", "pluie")]
>>> english, french = ["The wind and the rain", "A cat"], ["Le vent souffle", "Des chats"]
>>> pair = bicorp.CorpusPair(english, french, dictionary=pairs, languages=("en", "fr"))
>>> pair.compare().lg
0.8

A `CorpusPair` is read and analysed once, and has a method for each task. A `Project` is a folder that `run`
wrote. Each command is also a function, and each of its flags a keyword: `--exact-limit 500` is
`exact_limit=500`.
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
from ._dictionary import Dictionary
from ._models import LabelModel, MiningModel, ParaphraseModel
from ._native import VERSION as __version__
from ._pair import CorpusPair
from ._project import Project, add, search
from ._ranker import TermRanker
from ._results import Comparison, Result, Search
from ._table import Table
from ._terms import field_terms, memory_terms
from .errors import (
    BicorpError,
    BicorpWarning,
    DownloadError,
    FileError,
    InputError,
    KeywordError,
    MissingFileError,
    OptionError,
    TooLargeError,
)

__all__ = [
    "BicorpError",
    "BicorpWarning",
    "Comparison",
    "CorpusPair",
    "Dictionary",
    "DownloadError",
    "FileError",
    "InputError",
    "KeywordError",
    "LabelModel",
    "MiningModel",
    "MissingFileError",
    "OptionError",
    "ParaphraseModel",
    "Project",
    "Result",
    "Search",
    "Table",
    "TermRanker",
    "TooLargeError",
    "__version__",
    "add",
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
    "field_terms",
    "fragments",
    "links",
    "memory_terms",
    "mine",
    "paraphrase",
    "recut",
    "run",
    "score",
    "search",
    "select",
    "terms",
]
