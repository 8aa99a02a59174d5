"""Two corpora, read and analysed once, and the tasks on them."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from . import _display, _native
from . import _options as keywords
from ._arguments import Arguments
from ._call import R, Work, arguments, perform
from ._display import counted
from ._inputs import Corpus
from ._models import LabelModel, MiningModel
from ._ranker import TermRanker
from ._results import Comparison, Result

if TYPE_CHECKING:
    from typing_extensions import Unpack


class CorpusPair:
    """Two corpora and their dictionary.

    Each method finds what the command of its name would find in the same corpora, whatever was called
    before. The latest mined sentences, document pairs, topics and terms are kept, so a later task that needs
    them, or another `precision`, computes them no second time. Several threads may use one pair.

    With a `model`, they are analysed as it requires, and `mine`, `align`, `bitext` and `run` apply it.
    """

    languages: tuple[str, str]
    """The source and target tags, given or detected."""
    sizes: tuple[int, int]
    """The number of documents on each side."""
    summary: dict[str, Any]
    """What was read: the `source`, the `target` and the `dictionaries`."""
    warnings: list[str]
    """What reading warned of."""

    def __init__(self, source: Corpus, target: Corpus, **options: Unpack[keywords.Pair]) -> None:
        self._read(arguments(options, keywords.Pair, source=source, target=target))

    def _read(self, given: Arguments) -> None:
        self._value, self.warnings = perform(_native.Pair.read, given)
        self._ids, self._inputs = given.ids, given.inputs
        self.summary = json.loads(self._value.inputs())
        self.languages = self.summary["source"]["language"], self.summary["target"]["language"]
        self.sizes = self.summary["source"]["documents"], self.summary["target"]["documents"]

    def compare(self, **options: Unpack[keywords.Compare]) -> Comparison:
        """How comparable they are: `lg`, `va1` and `va2`, and with `matrices=True` each document pair."""
        return self._find(Comparison, self._value.compare, arguments(options, keywords.Compare), None)

    def cluster(self, **options: Unpack[keywords.Cluster]) -> Result:
        """The `k` `topics` that they share. `clusters` has a row for each document."""
        return self._find(Result, self._value.cluster, arguments(options, keywords.Cluster), "clusters")

    def classify(self, **options: Unpack[keywords.Classify]) -> Result:
        """The `labels` of documents that have none, from the `label` field of others."""
        return self._find(Result, self._value.classify, arguments(options, keywords.Classify), "labels")

    def select(self, **options: Unpack[keywords.Select]) -> Result:
        """A more comparable part, or one on given `keywords`, as the corpora `source` and `target`."""
        return self._find(Result, self._value.select, arguments(options, keywords.Select), "selection")

    def align(self, **options: Unpack[keywords.Align]) -> Result:
        """The pairs of `documents` that tell the same story."""
        return self._find(Result, self._value.align, arguments(options, keywords.Align), "documents")

    def mine(self, **options: Unpack[keywords.Mine]) -> Result:
        """The `sentences` that translate each other, at an expected `precision` if one is given."""
        return self._find(Result, self._value.mine, arguments(options, keywords.Mine), "sentences")

    def bitext(self, **options: Unpack[keywords.Bitext]) -> Result:
        """The `bitext` of texts and their translations: every sentence once, in order."""
        return self._find(Result, self._value.bitext, arguments(options, keywords.Bitext), "bitext")

    def fragments(self, **options: Unpack[keywords.Fragments]) -> Result:
        """The `fragments` that translate each other, in sentences that as a whole do not."""
        return self._find(Result, self._value.fragments, arguments(options, keywords.Fragments), "fragments")

    def terms(self, **options: Unpack[keywords.Terms]) -> Result:
        """Translations of the field's `terms`, or of given `words`."""
        return self._find(Result, self._value.terms, arguments(options, keywords.Terms), "terms")

    def concordance(self, term: str, **options: Unpack[keywords.Concordance]) -> Result:
        """A term of the source corpus and its translations, in `lines`. A ranker is quicker for many."""
        given = arguments(options, keywords.Concordance, term=term)
        return self._find(Result, self._value.concordance, given, "lines")

    def run(self, **options: Unpack[keywords.Run]) -> Result:
        """Every stage; the main table is `topics`. Its `save` leaves a project, for `Project.open`."""
        return self._find(Result, self._value.run, arguments(options, keywords.Run), "topics")

    def fit_mining_model(self, **options: Unpack[keywords.MiningFit]) -> MiningModel:
        """Mines, and gives what that learnt, for other text."""
        return MiningModel(perform(self._value.fit_mining_model, arguments(options, keywords.MiningFit))[0])

    def fit_label_model(self, **options: Unpack[keywords.LabelFit]) -> LabelModel:
        """Labels the documents that have no label, and learns from all, for other text."""
        return LabelModel(perform(self._value.fit_label_model, arguments(options, keywords.LabelFit))[0])

    def fit_term_ranker(self, **options: Unpack[keywords.RankerFit]) -> TermRanker:
        """Fits what ranks translations, after which each term is quick to translate."""
        return TermRanker(
            perform(self._value.fit_term_ranker, arguments(options, keywords.RankerFit))[0], self._ids
        )

    def _find(self, kind: type[R], work: Work, given: Arguments, table: str | None) -> R:
        given.inputs = [*self._inputs, *given.inputs]
        return kind._holding(*perform(work, given), table, self._ids, given.inputs)

    def __repr__(self) -> str:
        corpora = [
            f"{side['name']} ({side['language_name']}): "
            f"{counted(side['documents'], 'document')}, {counted(side['words'], 'word')}"
            for side in (self.summary["source"], self.summary["target"])
        ]
        dictionaries = [
            f"{one['name']}: {counted(one['entries'], 'entry', 'entries')}"
            for one in self.summary["dictionaries"]
        ]
        return "\n".join(corpora + dictionaries)

    def _repr_html_(self) -> str:
        return _display.html(repr(self))
