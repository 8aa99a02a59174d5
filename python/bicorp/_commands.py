"""One function for each command. `options` are its flags, with `_` for `-`: see `bicorp COMMAND --help`."""

import io
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._call import call
from ._inputs import Corpus, Pairs, PathLike
from ._results import Comparison, Result


def run(source: Corpus, target: Corpus, **options: Any) -> Result:
    """Every stage. `save` writes the files, `report.html` among them; the main table is `topics`."""
    return call(Result, "run", {"source": source, "target": target}, options, "topics")


def compare(source: Corpus, target: Corpus, **options: Any) -> Comparison:
    """How comparable two corpora are: `lg`, `va1` and `va2`, and with `matrices=True` each document pair."""
    return call(Comparison, "compare", {"source": source, "target": target}, options)


def cluster(source: Corpus, target: Corpus, **options: Any) -> Result:
    """The `k` topics that they share: `clusters` has a row for each document, and `topics` for each topic."""
    return call(Result, "cluster", {"source": source, "target": target}, options, "clusters")


def classify(source: Corpus, target: Corpus | None = None, **options: Any) -> Result:
    """The `labels` of documents that have none, from the `label` field of others or from a saved `model`."""
    return call(Result, "classify", {"source": source, "target": target}, options, "labels")


def select(source: Corpus, target: Corpus, **options: Any) -> Result:
    """A more comparable corpus, or one on given `keywords`. Its tables `source` and `target` are corpora."""
    return call(Result, "select", {"source": source, "target": target}, options, "selection")


def align(source: Corpus, target: Corpus, **options: Any) -> Result:
    """The pairs of `documents` that tell the same story, at an expected `precision` or by a saved `model`."""
    return call(Result, "align", {"source": source, "target": target}, options, "documents")


def mine(source: Corpus, target: Corpus, **options: Any) -> Result:
    """The `sentences` that translate each other, at an expected `precision` if one is given.

    With `save_model=True`, the result's files include `mining.model`. Its path as `model` mines other text.
    """
    return call(Result, "mine", {"source": source, "target": target}, options, "sentences")


def recut(results: PathLike, **options: Any) -> Result:
    """The `sentences` in a folder that `mine` wrote, at another `precision`. That folder stays as it is."""
    return call(Result, "recut", {"results": results}, options, "sentences")


def bitext(source: Corpus | None = None, target: Corpus | None = None, **options: Any) -> Result:
    """The `bitext` of a text and its translation, or of two folders: every sentence once, in order.

    Given corrected `pairs` instead, the result's files hold them as `bitext.tmx`.
    """
    table = None if options.get("pairs") is not None else "bitext"
    return call(Result, "bitext", {"source": source, "target": target}, options, table)


def score(pairs: Pairs, **options: Any) -> Result:
    """The `sentences` of an existing bitext that are sound."""
    return call(Result, "score", {}, {"pairs": pairs, **options}, "sentences")


def fragments(source: Corpus | None = None, target: Corpus | None = None, **options: Any) -> Result:
    """The `fragments` that translate each other, in two corpora or in given `pairs`."""
    return call(Result, "fragments", {"source": source, "target": target}, options, "fragments")


def links(pairs: Pairs, **options: Any) -> Result:
    """The word links of parallel text, in the files `links.txt` and `tokens.txt`."""
    return call(Result, "links", {"pairs": pairs}, options)


def terms(source: Corpus, target: Corpus, **options: Any) -> Result:
    """Translations of the field's `terms`, or of given `words`."""
    return call(Result, "terms", {"source": source, "target": target}, options, "terms")


def concordance(source: Corpus, target: Corpus, term: str, **options: Any) -> Result:
    """A term of the source corpus and its translations, in context."""
    inputs = {"source": source, "target": target, "term": term}
    return call(Result, "concordance", inputs, options, writes=False)


def paraphrase(corpus: Corpus | None = None, **options: Any) -> Result:
    """The `paraphrases` in a corpus of one language, or among given `pairs`."""
    return call(Result, "paraphrase", {"corpus": corpus}, options, "paraphrases")


def encode(corpus: Corpus, encoder: PathLike, **options: Any) -> NDArray[np.float32]:
    """A unit vector for each document, as `vectors` takes them, by a sentence-transformers model."""
    result = call(Result, "encode", {"corpus": corpus}, {"encoder": encoder, **options})
    return np.asarray(np.load(io.BytesIO(result.files["vectors.npy"])))


def evaluate(kind: str, *files: PathLike, **options: Any) -> Result:
    """Scores a result against gold, as in `evaluate("pairs", "documents.tsv", "gold.tsv")`."""
    return call(Result, f"evaluate {kind}", {"files": files}, options, writes=False)


def experiment(name: str, *files: PathLike, **options: Any) -> Result:
    """Repeats an experiment, as in `experiment("sweep", "en.jsonl", "fr.jsonl")`."""
    return call(Result, f"experiment {name}", {"files": files}, options)


def dict_learn(pairs: Pairs, **options: Any) -> Result:
    """A weighted `dictionary` from parallel text. The result can be given as another call's dictionary."""
    return call(Result, "dict learn", {"pairs": pairs}, options, "dictionary")


def dict_info(dictionary: Pairs, **options: Any) -> Result:
    """The size and make-up of dictionaries."""
    return call(Result, "dict info", {"dictionary": dictionary}, options, writes=False)


def dict_lookup(dictionary: Pairs, text: str, **options: Any) -> Result:
    """The entries that have a word or phrase in either language."""
    return call(Result, "dict lookup", {"dictionary": dictionary, "text": text}, options, writes=False)


def dict_convert(dictionary: Pairs, file: PathLike, **options: Any) -> Result:
    """Writes a dictionary in the format of the file's extension."""
    return call(Result, "dict convert", {"dictionary": dictionary, "file": file}, options, writes=False)


def dict_merge(dictionaries: Pairs, file: PathLike, **options: Any) -> Result:
    """Joins dictionaries into one file, turned the same way round and without repeats."""
    return call(Result, "dict merge", {"dictionary": dictionaries}, {"output": file, **options}, writes=False)
