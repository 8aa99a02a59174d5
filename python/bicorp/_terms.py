"""The terms of one corpus, and those of a translation memory."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _native
from . import _options as keywords
from ._call import arguments, find
from ._inputs import Corpus, Pairs
from ._results import Result

if TYPE_CHECKING:
    from typing_extensions import Unpack


def field_terms(corpus: Corpus, **options: Unpack[keywords.FieldTerms]) -> Result:
    """The `field_terms` of a corpus in one language, most specific first."""
    return find(_native.field_terms, arguments(options, keywords.FieldTerms, corpus=corpus), "field_terms")


def memory_terms(pairs: Pairs, **options: Unpack[keywords.MemoryTerms]) -> Result:
    """The `terms` of a translation memory, or given `words`, translated by its word links."""
    return find(_native.memory_terms, arguments(options, keywords.MemoryTerms, pairs=pairs), "terms")
