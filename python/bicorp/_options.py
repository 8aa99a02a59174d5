"""The keywords of each task, for type checkers and editors. `bicorp COMMAND --help` explains them.

`Mine` has those of the method `CorpusPair.mine`. `MineCall` adds those that say how to read the corpora, and
is for the function `mine`. A test holds each against its command's flags.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Literal, TypeAlias, TypedDict

from ._inputs import Corpus, Lines, Pairs, PathLike

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from ._dictionary import Dictionary
    from ._models import LabelModel, MiningModel, ParaphraseModel

Names: TypeAlias = str | Sequence[str]
"""One name or several. Languages, columns and keywords may also be one text with commas between them."""
Ids: TypeAlias = str | int | Iterable[str | int]
Analyzer: TypeAlias = Literal["standard", "verbatim"]
TermMethod: TypeAlias = Literal[
    "combined",
    "heterogeneity",
    "convec",
    "relation-matrix",
    "rapp",
    "jaccard",
    "cosine",
    "thesaurus",
    "standard",
    "extended",
    "cca",
    "plsa",
    "language-model",
    "two-stage",
    "templates",
    "dependency-heterogeneity",
]


# What many tasks share.


class Threads(TypedDict, total=False):
    threads: int | None
    quiet: bool


class Memory(Threads, total=False):
    memory: str | None


class Folder(Threads, total=False):
    output: PathLike | None


class Task(Memory, Folder, total=False):
    fresh: bool


class Decoding(TypedDict, total=False):
    encoding: Names | Mapping[str, str] | None
    strict: bool


class Files(Decoding, total=False):
    sheet: str | None
    dict_columns: str | Sequence[str | int] | None


class Fields(Files, total=False):
    text_column: Names | None
    id_column: Names | None
    title_column: Names | None
    label_column: Names | None


class Languages(TypedDict, total=False):
    languages: Names | None


class Reading(Fields, Languages, total=False):
    dictionary: Dictionary | Pairs | None
    analyzer: Analyzer | None
    source_lemmas: Pairs | None
    target_lemmas: Pairs | None
    source_hunspell: PathLike | None
    target_hunspell: PathLike | None
    source_stop_words: Lines | None
    target_stop_words: Lines | None


class Sentences(TypedDict, total=False):
    segmented: bool


class Encoder(TypedDict, total=False):
    encoder: PathLike | None


class Vectors(Encoder, total=False):
    vectors: Iterable[PathLike | ArrayLike] | None


class Similarity(TypedDict, total=False):
    measure: Literal["lg", "va1", "va2", "mef", "mfe"] | None
    alpha: float | None
    seed: int | None
    exact_limit: int | None


class Precision(TypedDict, total=False):
    precision: float | None


class Keep(Precision, total=False):
    exclude: Lines | None


class Model(TypedDict, total=False):
    model: MiningModel | PathLike | None


class Decisions(TypedDict, total=False):
    decisions: Pairs | None


class Candidates(Decisions, total=False):
    candidates: int | None


class Extraction(Decisions, total=False):
    terms: int | None
    reference: Corpus | None


class WhichTerms(Candidates, Extraction, total=False):
    words: Lines | None
    only_new: bool


# The objects and their methods.


class Pair(Memory, Reading, Model): ...


class Compare(Task, Similarity, Vectors, total=False):
    matrices: bool
    by: Names | None


class Cluster(Task, Similarity, Vectors, total=False):
    k: int | None
    method: Literal["joint", "kmedoids"] | None


class LabelFit(Memory, Similarity, Vectors, total=False):
    method: Literal["joint", "knn"] | None
    neighbours: int | None


class Classify(LabelFit, Task, total=False):
    save_model: bool


class Select(Task, Similarity, Encoder, total=False):
    method: Literal["enhance", "refine", "demand"] | None
    size: int | None
    comparability: float | None
    keywords: Names | None
    example: Corpus | None
    threshold: float | None
    per_class: int | None
    noise: float | None


class Align(Task, Sentences, Precision, Vectors, total=False):
    window: int | None


class MiningFit(Memory, Sentences, Keep, Vectors, total=False):
    train: Pairs | None
    method: Literal["bootstrap", "munteanu", "fung-cheung"] | None


class Mine(MiningFit, Task, total=False):
    save_model: bool


class Bitext(Task, Sentences, Encoder): ...


class Fragments(Task, Sentences, total=False):
    method: Literal["chain", "munteanu"] | None
    shortest: int | None
    anchors: int | None


class RankerFit(Memory, Sentences, Candidates, Encoder, total=False):
    no_mining: bool


class Terms(RankerFit, Task, WhichTerms, total=False):
    method: TermMethod | None
    thesaurus: PathLike | None


class Citations(Threads, Candidates, total=False):
    lines: int | None
    translation: Names | None
    width: int | None


class Concordance(Citations, Sentences): ...


class Run(Cluster, Sentences, Keep, WhichTerms, total=False):
    topics_only: bool
    by: Names | None


class FieldTerms(Memory, Folder, Fields, Sentences, Extraction, total=False):
    language: str | None
    analyzer: Analyzer | None
    lemmas: Pairs | None
    hunspell: PathLike | None
    stop_words: Lines | None


class MemoryTerms(Memory, Folder, Reading, WhichTerms): ...


class DictionaryFiles(Threads, Files, Languages): ...


class Labelling(Folder, Fields): ...


class Paraphrase(Memory, Folder, Decoding, total=False):
    wordnet: PathLike | None
    threshold: float | None
    seed: int | None


class ParaphraseFit(Threads, Decoding, total=False):
    wordnet: PathLike | None
    seed: int | None
    language: str | None
    analyzer: Analyzer | None


class Search(TypedDict, total=False):
    side: Literal["source", "target"] | None
    limit: int | None
    translations: int | None
    translation: str | None
    pair_offset: int | None
    use_offset: int | None


class Add(Threads, Fields, total=False):
    source: Corpus | None
    target: Corpus | None
    remove_source: Ids | None
    remove_target: Ids | None
    replace_numbered: bool
    refit: bool


# The commands' functions.


class Command(Threads, total=False):
    json: bool


class Output(Command, Folder): ...


class PairCommand(Command, Reading): ...


class GivenPairs(TypedDict, total=False):
    pairs: Pairs | None


class IncludeKnown(TypedDict, total=False):
    include_known: bool


class CompareCall(Compare, PairCommand): ...


class ClusterCall(Cluster, PairCommand): ...


class ClassifyCall(Classify, PairCommand, total=False):
    model: LabelModel | PathLike | None


class SelectCall(Select, PairCommand, total=False):
    source_pool: Corpus | None
    target_pool: Corpus | None


class AlignCall(Align, PairCommand, Model): ...


class MineCall(Mine, PairCommand, Model, total=False):
    on_disk: bool


class BitextCall(Bitext, PairCommand, Model, GivenPairs): ...


class FragmentsCall(Fragments, PairCommand, GivenPairs): ...


class TermsCall(Terms, PairCommand, GivenPairs, IncludeKnown): ...


class MemoryTermsCall(MemoryTerms, Task, Command, GivenPairs, IncludeKnown): ...


class FieldTermsCall(FieldTerms, Task, Command, IncludeKnown): ...


class ConcordanceCall(Concordance, PairCommand): ...


class RunCall(Run, PairCommand, Model, IncludeKnown): ...


class RecutCall(Output, Precision): ...


class ScoreCall(Output, Memory, Reading, Keep, Model): ...


class LinksCall(Output, Memory, Reading, total=False):
    tokenized: bool


class DictLearnCall(LinksCall, total=False):
    min_links: int | None
    min_weight: float | None


class DictCall(DictionaryFiles, Command): ...


class EncodeCall(Output, Fields): ...


class ParaphraseCall(Paraphrase, Command, GivenPairs, total=False):
    save_model: bool
    languages: str | None
    analyzer: Analyzer | None
    train: Pairs | None
    model: ParaphraseModel | PathLike | None


class EvaluateCall(Command, Reading, Similarity, Sentences, total=False):
    neighbours: int | None
    gold_from: Literal[0, 1] | None


class ExperimentCall(Output, Reading, total=False):
    seed: int | None
    unrelated: PathLike | None
    trials: int | None
    gold: PathLike | None
    methods: TermMethod | Sequence[TermMethod] | None
    thesaurus: PathLike | None
    steps: int | None
    sample: int | None
    tests: int | None


KEYWORDS = {name for title, kind in vars().items() if title.endswith("Call") for name in kind.__annotations__}
