"""The tables, and what each of their rows runs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import haystacks
import quality
from inputs import LARGE, Data
from printing import Line, measured, ratio
from runner import Runner

Lines = Iterator[Line]
Row = Callable[[Runner, Data], Lines]

PAPER = "--method kmedoids --measure va2 --alpha 0.5"
NO_DICTIONARY = ", no dictionary"

# The peers, and the placeholders that each may use.
COMMON = ("source", "target", "dictionary", "out", "threads")
PEERS = {
    "paper": (*COMMON, "k"),
    "cluster-encoder": (*COMMON, "k", "labelled_source"),
    "mine-encoder": COMMON,
}


@dataclass(frozen=True)
class Table:
    title: str
    rows: dict[str, Row]


def topics(name: str, runner: Runner, data: Data, k: bool = True, dictionary: bool = True) -> Lines:
    gold = data.topics(name, dictionary)
    words = f"cluster -k {gold.classes}" if k else "cluster"
    run = runner.once(runner.job(words, gold.task))
    title = f"`{words}`, {name}{'' if dictionary else NO_DICTIONARY}"
    yield measured(title, quality.topics(runner, run, gold), run.cost)


def labels(name: str, runner: Runner, data: Data) -> Lines:
    gold = data.topics(name)
    task = replace(gold.task, source=data.path(f"topics/{name}/en.jsonl"))
    run = runner.once(runner.job("classify", task))
    yield measured(f"`classify`, {name}", quality.labels(runner, run, gold), run.cost)


def documents(words: str, runner: Runner, data: Data) -> Lines:
    task, gold = data.task("documents/help", ".jsonl"), data.path("documents/help/gold.tsv")
    run = runner.once(runner.job(words, task))
    yield measured(f"`{words}`, help", quality.pairs(runner, run.folder / "documents.tsv", gold), run.cost)


def sentences(
    name: str, runner: Runner, data: Data, languages: str = "en,fr", dictionary: bool = True
) -> Lines:
    task = data.task(f"sentences/{name}", ".tsv", languages, dictionary)
    gold = data.path(f"sentences/{name}/gold.tsv")
    run = runner.once(runner.job("mine --segmented", task))
    title = f"`mine`, {name}{'' if dictionary else NO_DICTIONARY}"
    yield measured(title, quality.pairs(runner, run.folder / "sentences.tsv", gold), run.cost)


def other_script(language: str, runner: Runner, data: Data) -> Lines:
    task, gold = data.thirds(language)
    run = runner.once(runner.job("mine --segmented", task))
    score = quality.pairs(runner, run.folder / "sentences.tsv", gold)
    yield measured(f"`mine`, en-{language}", score, run.cost)


def terms(kind: str, runner: Runner, data: Data) -> Lines:
    task, gold = data.terms(kind)
    run = runner.once(runner.job("experiment lexicon --methods combined --gold", task, gold))
    yield measured(f"Wind energy, {kind}-word terms", quality.terms(run), run.cost)


def paper_peer(runner: Runner, data: Data) -> Lines:
    gold = data.topics("news")
    words = f"cluster -k {gold.classes} {PAPER}"
    command = runner.job(words, gold.task)
    peer = [runner.peer("paper", gold.task, k=gold.classes)] if "paper" in runner.peers else []
    ours, *theirs = runner.in_turns(command, *peer)
    yield measured(f"`{words}`", quality.topics(runner, ours, gold), ours.cost)
    runner.require_peer("paper")
    yield measured(
        "Peer: the same in scientific Python", quality.topics(runner, theirs[0], gold), theirs[0].cost
    )
    yield ratio("The peer ÷ bicorp", theirs[0].cost, ours.cost)


def cluster_encoder(runner: Runner, data: Data) -> Lines:
    gold, labelled = data.topics("news"), data.path("topics/news/en.jsonl")
    run = runner.once(runner.peer("cluster-encoder", gold.task, k=gold.classes, labelled_source=labelled))
    yield measured("Peer: an encoder and k-means, news", quality.topics(runner, run, gold), run.cost)


def mine_encoder(runner: Runner, data: Data) -> Lines:
    task, gold = data.task("sentences/news", ".tsv"), data.path("sentences/news/gold.tsv")
    run = runner.once(runner.peer("mine-encoder", task))
    score = quality.pairs(runner, quality.best_cut(quality.result(run, "sentences.tsv"), gold), gold)
    yield measured("Peer: an encoder, news", f"{score} at its best threshold", run.cost)


def run_on_news(runner: Runner, data: Data) -> Lines:
    gold = data.topics("news")
    run = runner.once(runner.job("run", gold.task))
    yield measured("`run`, news", quality.topics(runner, run, gold), run.cost)


def topics_at_size(options: str, runner: Runner, data: Data) -> Lines:
    gold = data.large()
    words = f"cluster -k {gold.classes} {options}".strip()
    run = runner.once(runner.job(words, gold.task))
    title = f"`{words}`, {data.large_documents:,} documents"
    yield measured(title, quality.topics(runner, run, gold), run.cost)


def sentences_at_size(size: int, runner: Runner, data: Data) -> Lines:
    run = runner.once(runner.job("mine --segmented", haystacks.sentences(data, size)))
    found = quality.recall(runner, run.folder / "sentences.tsv", data.path("sentences/news/gold.tsv"))
    yield measured(f"`mine`, {size:,} sentences a side", found, run.cost)


def documents_at_size(runner: Runner, data: Data) -> Lines:
    size = round(data.large_documents * 100_000 / sum(LARGE.values()))
    run = runner.once(runner.job("align", haystacks.documents(data, size)))
    found = quality.recall(runner, run.folder / "documents.tsv", data.path("documents/help/gold.tsv"))
    yield measured(f"`align`, {size:,} documents a side", found, run.cost)


TOPIC_SETS = ("news", "packages")

# The titles and their order are those of docs/benchmarks.md, which says what each table measures.
TABLES = {
    "run": Table("A whole run", {"run-news": run_on_news, "run-help": partial(documents, "run")}),
    "sentences": Table(
        "Sentence pairs",
        {
            "sentences-news": partial(sentences, "news"),
            "mine-encoder": mine_encoder,
            **{f"sentences-{name}": partial(sentences, name) for name in ("bucc", "help")},
            **{f"sentences-{tag}": partial(other_script, tag) for tag in ("zh", "ja", "ru", "ar")},
            "sentences-news-no-dict": partial(sentences, "news", dictionary=False),
            "sentences-occitan": partial(sentences, "occitan", languages="oc,es", dictionary=False),
            "sentences-chuvash": partial(sentences, "chuvash", languages="cv,ru", dictionary=False),
        },
    ),
    "documents": Table("Document pairs", {"documents-help": partial(documents, "align")}),
    "terms": Table("Terms", {f"terms-{kind}": partial(terms, kind) for kind in ("single", "multi")}),
    "topics": Table(
        "Topics and labels",
        {
            "topics-news": partial(topics, "news"),
            "cluster-encoder": cluster_encoder,
            "topics-packages": partial(topics, "packages"),
            **{f"topics-{name}-no-k": partial(topics, name, k=False) for name in TOPIC_SETS},
            **{f"topics-{name}-no-dict": partial(topics, name, dictionary=False) for name in TOPIC_SETS},
            **{f"labels-{name}": partial(labels, name) for name in TOPIC_SETS},
        },
    ),
    "paper": Table("Marteau and Ke's method", {"paper": paper_peer}),
    "large": Table(
        "Large corpora",
        {
            **{f"size-{size}": partial(sentences_at_size, size) for size in (10_000, 100_000, 1_000_000)},
            "size-documents": documents_at_size,
            "large-default": partial(topics_at_size, ""),
            "large-kmedoids": partial(topics_at_size, "--method kmedoids"),
        },
    ),
}
