"""Models that are fitted once, or loaded once, and applied to any text."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

from . import _native
from . import _options as keywords
from ._arguments import Held
from ._call import arguments, find, perform
from ._inputs import Corpus, Pairs, PathLike
from ._results import Result

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

_Native: TypeAlias = _native.MiningModel | _native.LabelModel | _native.ParaphraseModel


class _Model(Held):
    _FILE: ClassVar[str]
    _KIND: ClassVar[type[_Native]]
    _value: _Native

    def __init__(self, value: _Native) -> None:
        """Only bicorp calls this: fit a model, or `load` one."""
        self._value = value
        self._facts: dict[str, Any] = json.loads(value.describe())

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """Reads what `save` or the command wrote, in any release so far, given the file or its folder."""
        return cls(cls._KIND.load(Path(path, cls._FILE) if Path(path).is_dir() else path))

    def save(self, folder: PathLike) -> Path:
        """Writes it into a folder, under the name that the command gives it, and returns the file's path."""
        self._value.save(folder)
        return Path(folder, self._FILE)

    def __repr__(self) -> str:
        return (
            f"<{type(self).__name__} {', '.join(f'{name}={fact!r}' for name, fact in self._facts.items())}>"
        )


class MiningModel(_Model):
    """What mining has learnt of two languages, from `CorpusPair.fit_mining_model`.

    With it as its `model`, a `CorpusPair` mines and aligns with no dictionary and no training.
    The function `score` takes it too.
    """

    _FILE = "mining.model"
    _KIND = _native.MiningModel
    _value: _native.MiningModel

    @property
    def languages(self) -> tuple[str, str]:
        """Its source and target tags."""
        source, target = self._facts["languages"]
        return source, target

    @property
    def training_pairs(self) -> int:
        """The number of sentence pairs that it was trained on."""
        return int(self._facts["training_pairs"])


class LabelModel(_Model):
    """A classifier of documents in either of two languages, from `CorpusPair.fit_label_model`."""

    _FILE = "label-model.json"
    _KIND = _native.LabelModel
    _value: _native.LabelModel

    @property
    def labels(self) -> list[str]:
        """Those that it can give."""
        return list(self._facts["labels"])

    def classify(self, corpus: Corpus, **options: Unpack[keywords.Labelling]) -> Result:
        """The `labels` of all documents of a corpus in either language."""
        return find(
            _native.label, arguments(options, keywords.Labelling, source=corpus, model=self), "labels"
        )


class ParaphraseModel(_Model):
    """A classifier of sentence pairs in one language."""

    _FILE = "paraphrase-model.json"
    _KIND = _native.ParaphraseModel
    _value: _native.ParaphraseModel

    @classmethod
    def fit(cls, pairs: Pairs, **options: Unpack[keywords.ParaphraseFit]) -> Self:
        """Learns from rows of `first`, `second` and a `label` of 1 or 0."""
        return cls(
            perform(_native.ParaphraseModel.fit, arguments(options, keywords.ParaphraseFit, train=pairs))[0]
        )

    @property
    def accuracy(self) -> float:
        """The share of its training pairs that cross-validation gets right."""
        return float(self._facts["accuracy"])

    def score(self, pairs: Pairs, **options: Unpack[keywords.Paraphrase]) -> Result:
        """Which of these pairs are `paraphrases`."""
        return find(
            _native.paraphrase,
            arguments(options, keywords.Paraphrase, pairs=pairs, model=self),
            "paraphrases",
        )

    def mine(self, corpus: Corpus, **options: Unpack[keywords.Paraphrase]) -> Result:
        """The `paraphrases` in a corpus."""
        return find(
            _native.paraphrase,
            arguments(options, keywords.Paraphrase, corpus=corpus, model=self),
            "paraphrases",
        )
