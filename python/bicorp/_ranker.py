"""What ranks the translations of terms, fitted once on a pair of corpora."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from . import _native
from . import _options as keywords
from ._call import arguments, perform
from ._cells import text
from ._inputs import is_row
from ._results import Result
from ._table import Table, from_rows

if TYPE_CHECKING:
    from typing_extensions import Unpack

_COLUMNS = (
    "source",
    "target",
    "rank",
    "score",
    "confidence",
    "standing",
    "source_frequency",
    "target_frequency",
)


class TermRanker:
    """Translates any term of the source corpus, from `CorpusPair.fit_term_ranker`."""

    held_out: dict[str, Any]
    """How it did on `words` and `phrases` that were held out of the dictionary."""

    def __init__(self, value: _native.TermRanker, ids: Mapping[str, Mapping[str, Any]]) -> None:
        """Only bicorp calls this."""
        self._value, self._ids, self.held_out = value, ids, json.loads(value.held_out())

    def translate(self, terms: str | Iterable[str], **options: Unpack[keywords.Threads]) -> Table:
        """A row for each translation of one term or several, best first. A term with none has no row."""
        asked = [text("terms", term) for term in (terms if is_row(terms) else [terms])]
        entries = json.loads(perform(self._value.translate, arguments(options, keywords.Threads), asked)[0])
        rows = [
            _row(term, entry, rank, candidate)
            for term, entry in zip(asked, entries, strict=True)
            for rank, candidate in enumerate(entry["candidates"], 1)
        ]
        return from_rows(list(_COLUMNS), rows)

    def concordance(self, term: str, **options: Unpack[keywords.Citations]) -> Result:
        """A term and its translations, in `lines`."""
        found = perform(self._value.concordance, arguments(options, keywords.Citations, term=term))
        return Result._holding(*found, "lines", self._ids, ())

    def __repr__(self) -> str:
        trials = ((kind, trial) for kind, trial in self.held_out.items() if trial)
        figures = (
            f"; {trial['precision_at_1']:.0%} of {trial['entries']} held-out {kind} right"
            for kind, trial in trials
        )
        return f"<TermRanker{''.join(figures)}>"


def _row(term: str, entry: dict[str, Any], rank: int, candidate: dict[str, Any]) -> tuple[Any, ...]:
    source, target = entry["source"], candidate["target"]
    judgement = (candidate[name] for name in ("score", "confidence", "standing"))
    return (term, target["text"], rank, *judgement, source["frequency"], target["frequency"])
