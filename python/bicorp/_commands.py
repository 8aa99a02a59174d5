"""A function for each command. `options` are its flags, with `_` for `-`: see `bicorp COMMAND --help`.

Each makes the objects that its task needs. Where no object has the task, it runs the command in memory.
"""

from __future__ import annotations

import io
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from . import _options as keywords
from ._arguments import Arguments
from ._call import R, Work, arguments, as_written, call, find
from ._inputs import Corpus, Pairs, PathLike
from ._pair import CorpusPair
from ._results import Comparison, Result
from .errors import OptionError

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._dictionary import Dictionary


def run(source: Corpus, target: Corpus, **options: Unpack[keywords.RunCall]) -> Result:
    """Every stage. `save` writes the files, `report.html` among them; the main table is `topics`.

    Given an `output`, it leaves a project there, for `Project.open`.
    """
    return _on_pair(Result, "run", _given(options, keywords.RunCall, source=source, target=target), "topics")


def compare(source: Corpus, target: Corpus, **options: Unpack[keywords.CompareCall]) -> Comparison:
    """How comparable two corpora are: `lg`, `va1` and `va2`, and with `matrices=True` each document pair."""
    return _on_pair(
        Comparison, "compare", _given(options, keywords.CompareCall, source=source, target=target), None
    )


def cluster(source: Corpus, target: Corpus, **options: Unpack[keywords.ClusterCall]) -> Result:
    """The `k` topics that they share: `clusters` has a row for each document, and `topics` for each topic."""
    return _on_pair(
        Result, "cluster", _given(options, keywords.ClusterCall, source=source, target=target), "clusters"
    )


def classify(
    source: Corpus, target: Corpus | None = None, **options: Unpack[keywords.ClassifyCall]
) -> Result:
    """The `labels` of documents that have none, from the `label` field of others or from a saved `model`."""
    given = _given(options, keywords.ClassifyCall, source=source, target=target)
    if "model" in given.keywords:
        return _alone(_native.label, given, "labels")
    return _on_pair(Result, "classify", given, "labels")


def select(source: Corpus, target: Corpus, **options: Unpack[keywords.SelectCall]) -> Result:
    """A more comparable corpus, or one on given `keywords`. Its tables `source` and `target` are corpora."""
    return _on_pair(
        Result, "select", _given(options, keywords.SelectCall, source=source, target=target), "selection"
    )


def align(source: Corpus, target: Corpus, **options: Unpack[keywords.AlignCall]) -> Result:
    """The pairs of `documents` that tell the same story, at an expected `precision` or by a saved `model`."""
    return _on_pair(
        Result, "align", _given(options, keywords.AlignCall, source=source, target=target), "documents"
    )


def mine(source: Corpus, target: Corpus, **options: Unpack[keywords.MineCall]) -> Result:
    """The `sentences` that translate each other, at an expected `precision` if one is given.

    With `save_model=True`, the result's files include `mining.model`. Its path as `model` mines other text.
    With `on_disk=True` the corpora stay on disk, in the `output` folder.
    """
    if options.get("on_disk"):
        return call("mine", {"source": source, "target": target}, options, "sentences")
    return _on_pair(
        Result, "mine", _given(options, keywords.MineCall, source=source, target=target), "sentences"
    )


def recut(results: PathLike, **options: Unpack[keywords.RecutCall]) -> Result:
    """The `sentences` in a folder that `mine` wrote, at another `precision`. That folder stays as it is."""
    return call("recut", {"results": results}, options, "sentences")


def bitext(
    source: Corpus | None = None, target: Corpus | None = None, **options: Unpack[keywords.BitextCall]
) -> Result:
    """The `bitext` of a text and its translation, or of two folders: every sentence once, in order.

    Given corrected `pairs` instead, the result's files hold them as `bitext.tmx`.
    """
    if options.get("pairs") is not None:
        return call("bitext", {"source": source, "target": target}, options)
    return _on_pair(
        Result, "bitext", _given(options, keywords.BitextCall, source=source, target=target), "bitext"
    )


def score(pairs: Pairs, **options: Unpack[keywords.ScoreCall]) -> Result:
    """The `sentences` of an existing bitext that are sound."""
    return call("score", {}, {"pairs": pairs, **options}, "sentences")


def fragments(
    source: Corpus | None = None, target: Corpus | None = None, **options: Unpack[keywords.FragmentsCall]
) -> Result:
    """The `fragments` that translate each other, in two corpora or in given `pairs`."""
    if options.get("pairs") is not None:
        return call("fragments", {"source": source, "target": target}, options, "fragments")
    given = _given(options, keywords.FragmentsCall, source=source, target=target)
    return _on_pair(Result, "fragments", given, "fragments")


def links(pairs: Pairs, **options: Unpack[keywords.LinksCall]) -> Result:
    """The word links of parallel text, in the files `links.txt` and `tokens.txt`."""
    return call("links", {"pairs": pairs}, options)


def terms(
    source: Corpus | None = None, target: Corpus | None = None, **options: Unpack[keywords.TermsCall]
) -> Result:
    """Translations of the field's `terms`, or of given `words`, from two corpora or a memory's `pairs`.

    Of one corpus alone, it gives the `field_terms`.
    """
    if target is not None:
        return _on_pair(
            Result, "terms", _given(options, keywords.TermsCall, source=source, target=target), "terms"
        )
    if source is None:
        return _alone(_native.memory_terms, _given(options, keywords.MemoryTermsCall), "terms")
    own = {
        name.removeprefix("source_").replace("languages", "language"): value
        for name, value in options.items()
    }
    return _alone(_native.field_terms, _given(own, keywords.FieldTermsCall, corpus=source), "field_terms")


def concordance(
    source: Corpus, target: Corpus, term: str, **options: Unpack[keywords.ConcordanceCall]
) -> Result:
    """A term of the source corpus and its translations, in context."""
    given = _given(options, keywords.ConcordanceCall, source=source, target=target, term=term)
    return _on_pair(Result, "concordance", given, None)


def paraphrase(corpus: Corpus | None = None, **options: Unpack[keywords.ParaphraseCall]) -> Result:
    """The `paraphrases` in a corpus of one language, or among given `pairs`."""
    given = _given(options, keywords.ParaphraseCall, corpus=corpus)
    if "languages" in given.keywords:
        given.keywords["language"] = given.keywords.pop("languages")
    return _alone(_native.paraphrase, given, "paraphrases")


def encode(corpus: Corpus, encoder: PathLike, **options: Unpack[keywords.EncodeCall]) -> NDArray[np.float32]:
    """A unit vector for each document, as `vectors` takes them, by a sentence-transformers model."""
    result = call("encode", {"corpus": corpus}, {"encoder": encoder, **options})
    return np.asarray(np.load(io.BytesIO(result.files["vectors.npy"])))


def evaluate(kind: str, *files: PathLike, **options: Unpack[keywords.EvaluateCall]) -> Result:
    """Scores a result against gold, as in `evaluate("pairs", "documents.tsv", "gold.tsv")`."""
    return call(f"evaluate {kind}", {"files": files}, options)


def experiment(name: str, *files: PathLike, **options: Unpack[keywords.ExperimentCall]) -> Result:
    """Repeats an experiment, as in `experiment("sweep", "en.jsonl", "fr.jsonl")`."""
    return call(f"experiment {name}", {"files": files}, options)


def dict_learn(pairs: Pairs, **options: Unpack[keywords.DictLearnCall]) -> Result:
    """A weighted `dictionary` from parallel text. The result can be given as another call's dictionary."""
    return call("dict learn", {"pairs": pairs}, options, "dictionary")


def dict_info(dictionary: Dictionary | Pairs, **options: Unpack[keywords.DictCall]) -> Result:
    """The size and make-up of dictionaries."""
    return call("dict info", {"dictionary": dictionary}, options)


def dict_lookup(dictionary: Dictionary | Pairs, text: str, **options: Unpack[keywords.DictCall]) -> Result:
    """The entries that have a word or phrase in either language."""
    return call("dict lookup", {"dictionary": dictionary, "text": text}, options)


def dict_convert(
    dictionary: Dictionary | Pairs, file: PathLike, **options: Unpack[keywords.DictCall]
) -> Result:
    """Writes a dictionary in the format of the file's extension."""
    return call("dict convert", {"dictionary": dictionary, "file": file}, options)


def dict_merge(dictionaries: Pairs, file: PathLike, **options: Unpack[keywords.DictCall]) -> Result:
    """Joins dictionaries into one file, turned the same way round and without repeats."""
    return call("dict merge", {"dictionary": dictionaries}, {"output": file, **options})


def _given(options: Mapping[str, Any], allowed: type, **inputs: Any) -> Arguments:
    """A keyword that is None or False counts as not given, whatever its name."""
    return arguments(
        {name: value for name, value in options.items() if value is not None and value is not False},
        allowed,
        **inputs,
    )


def _on_pair(kind: type[R], method: str, given: Arguments, table: str | None) -> R:
    """Reads a pair for one task."""
    if "pairs" in given.keywords:
        raise OptionError("pairs= takes the place of the corpora; give one or the other")

    def task() -> Result:
        pair = CorpusPair.__new__(CorpusPair)
        pair._read(given)
        for side in ("source", "target"):
            given.held.pop(given.words(side)[0], None)
        found = pair._find(Result, getattr(pair._value, method), given, table)
        found.warnings[:0] = pair.warnings
        found._text = found._text if method == "concordance" else f"{pair!r}\n{found._text}"
        return found

    return as_written(kind, given, task)


def _alone(work: Work, given: Arguments, table: str) -> Result:
    return as_written(Result, given, lambda: find(work, given, table))
