"""The tables, and what each of their rows runs."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import haystacks
import quality
from inputs import LARGE, Data, Task
from printing import Line, measured, ratio
from runner import Cost, Run, Runner, execute

Lines = Iterator[Line]
Row = Callable[[Runner, Data], Lines]

PAPER = "--method kmedoids --measure va2 --alpha 0.5"
STEPS = ("compare", "cluster", "align", "mine", "terms")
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
    note: str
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


def help_pages(data: Data) -> Task:
    return data.task("documents/help", ".jsonl")


def document_pairs(runner: Runner, data: Data, run: Run) -> str:
    return quality.pairs(runner, run.folder / "documents.tsv", data.path("documents/help/gold.tsv"))


def sentence_pairs(runner: Runner, gold: Path, run: Run) -> str:
    return quality.pairs(runner, run.folder / "sentences.tsv", gold)


def documents(runner: Runner, data: Data) -> Lines:
    run = runner.once(runner.job("align", help_pages(data)))
    yield measured("`align`, help", document_pairs(runner, data, run), run.cost)


def sentences(
    name: str, runner: Runner, data: Data, languages: str = "en,fr", dictionary: bool = True
) -> Lines:
    task = data.task(f"sentences/{name}", ".tsv", languages, dictionary)
    gold = data.path(f"sentences/{name}/gold.tsv")
    run = runner.once(runner.job("mine --segmented", task))
    title = f"`mine`, {name}{'' if dictionary else NO_DICTIONARY}"
    yield measured(title, sentence_pairs(runner, gold, run), run.cost)


def other_script(language: str, runner: Runner, data: Data) -> Lines:
    task, gold = data.thirds(language)
    run = runner.once(runner.job("mine --segmented", task))
    score = sentence_pairs(runner, gold, run)
    yield measured(f"`mine`, en-{language}", score, run.cost)


def terms(kind: str, runner: Runner, data: Data) -> Lines:
    task, gold = data.terms(kind)
    run = runner.once(runner.job("experiment lexicon --methods combined --gold", task, gold))
    yield measured(f"Terms, wind, {kind}-word", quality.terms(run), run.cost)


def paper_peer(runner: Runner, data: Data) -> Lines:
    gold = data.topics("news")
    words = f"cluster -k {gold.classes} {PAPER}"
    command = runner.job(words, gold.task)
    peer = [runner.peer("paper", gold.task, k=gold.classes)] if "paper" in runner.peers else []
    ours, *theirs = runner.in_turns(command, *peer)
    yield measured(f"`{words}`", quality.topics(runner, ours, gold), ours.cost)
    runner.require_peer("paper")
    yield measured("The peer", quality.topics(runner, theirs[0], gold), theirs[0].cost)
    yield ratio("The peer ÷ bicorp", theirs[0].cost, ours.cost)


def cluster_encoder(runner: Runner, data: Data) -> Lines:
    gold = data.topics("news")
    ours = {
        words: runner.once(runner.job(words, gold.task))
        for words in (f"cluster -k {gold.classes}", "cluster")
    }
    for words, run in ours.items():
        yield measured(f"`{words}`", quality.topics(runner, run, gold), run.cost)
    labelled = data.path("topics/news/en.jsonl")
    theirs = runner.once(runner.peer("cluster-encoder", gold.task, k=gold.classes, labelled_source=labelled))
    yield measured("The encoder", quality.topics(runner, theirs, gold), theirs.cost)
    for words, run in ours.items():
        yield ratio(f"The encoder ÷ `{words}`", theirs.cost, run.cost)


def mine_encoder(runner: Runner, data: Data) -> Lines:
    task, gold = data.task("sentences/news", ".tsv"), data.path("sentences/news/gold.tsv")
    ours = runner.once(runner.job("mine --segmented", task))
    score = sentence_pairs(runner, gold, ours)
    yield measured("`mine --segmented`", f"{score} at its own cut", ours.cost)
    theirs = runner.once(runner.peer("mine-encoder", task))
    score = quality.pairs(runner, quality.best_cut(quality.result(theirs, "sentences.tsv"), gold), gold)
    yield measured("The encoder", f"{score} at the best cut", theirs.cost)
    yield ratio("The encoder ÷ bicorp", theirs.cost, ours.cost)


def large(options: str, runner: Runner, data: Data) -> Lines:
    gold = data.large()
    words = f"cluster -k {gold.classes} {options}".strip()
    reading = runner.once(runner.bicorp("evaluate labels", gold.task, data.dummy_prediction()))
    yield measured(f"Reading and analysing {data.large_documents:,} documents", "", reading.cost)
    run = runner.once(runner.job(words, gold.task))
    yield measured(f"`{words}`", quality.topics(runner, run, gold), run.cost)
    yield ratio(f"`{words}` ÷ reading", run.cost, reading.cost)


def sentences_at_size(size: int, runner: Runner, data: Data) -> Lines:
    task, gold = haystacks.sentences(data, size), data.path("sentences/news/gold.tsv")
    run = runner.once(runner.job("mine --segmented", task))
    search = json.loads(execute(runner.bicorp("evaluate retrieval --segmented", task, gold)))
    retrieved = search["found"] / search["pairs"]
    found = quality.recall(runner, run.folder / "sentences.tsv", gold)
    yield measured(f"`mine`, {size:,} sentences a side", f"{found}; {retrieved:.2f} retrieved", run.cost)


def documents_at_size(runner: Runner, data: Data) -> Lines:
    size = round(data.large_documents * 100_000 / sum(LARGE.values()))
    run = runner.once(runner.job("align", haystacks.documents(data, size)))
    found = quality.recall(runner, run.folder / "documents.tsv", data.path("documents/help/gold.tsv"))
    yield measured(f"`align`, {size:,} documents a side", found, run.cost)


def threads(runner: Runner, words: str, name: str, task: Task, score: Callable[[Run], str]) -> Lines:
    one, many = runner.in_turns(*(runner.job(words, task, threads=count) for count in (1, runner.threads)))
    yield measured(f"`{words}`, {name}, 1 thread", score(one), one.cost)
    yield measured(f"`{words}`, {name}, {runner.threads} threads", score(many), many.cost)
    yield ratio(f"`{words}`, 1 thread ÷ {runner.threads}", one.cost, many.cost, quality.sameness(one, many))


def threads_cluster(runner: Runner, data: Data) -> Lines:
    gold = data.topics("news")
    words = f"cluster -k {gold.classes}"
    return threads(runner, words, "news", gold.task, lambda run: quality.topics(runner, run, gold))


def threads_mine(runner: Runner, data: Data) -> Lines:
    task, gold = data.task("sentences/news", ".tsv"), data.path("sentences/news/gold.tsv")
    return threads(runner, "mine --segmented", "news", task, partial(sentence_pairs, runner, gold))


def threads_terms(runner: Runner, data: Data) -> Lines:
    return threads(runner, "terms", "help", help_pages(data), lambda _: "")


def threads_run(runner: Runner, data: Data) -> Lines:
    return threads(runner, "run", "help", help_pages(data), partial(document_pairs, runner, data))


def whole_run(runner: Runner, data: Data) -> Lines:
    task, steps = help_pages(data), []
    for step in STEPS:
        steps.append(run := runner.once(runner.job(step, task)))
        yield measured(f"`{step}`", document_pairs(runner, data, run) if step == "align" else "", run.cost)
    walls, processors, peaks = zip(*(step.cost for step in steps), strict=True)
    total = Cost(sum(walls), sum(processors), max(peaks))
    yield measured("The five together", "", total)
    run = runner.once(runner.job("run", task))
    yield measured("`run`", document_pairs(runner, data, run), run.cost)
    yield ratio("`run` ÷ the five", run.cost, total, quality.sameness(run, *steps))


TOPIC_SETS = ("news", "packages")

# The encoders come last, since they take longer than all the rest.
TABLES = {
    "tasks": Table(
        "Quality and cost",
        "NMI is over both languages. `classify` labels the French from the English labels. `mine` runs with "
        "`--segmented`, and F1 is at bicorp's own cut. Terms are the default method in `experiment lexicon`, "
        "which hides the asked terms from the dictionary; a term is asked if it and its translation occur.",
        {
            **{f"topics-{name}": partial(topics, name) for name in TOPIC_SETS},
            **{f"topics-{name}-no-k": partial(topics, name, k=False) for name in TOPIC_SETS},
            **{f"topics-{name}-no-dict": partial(topics, name, dictionary=False) for name in TOPIC_SETS},
            **{f"labels-{name}": partial(labels, name) for name in TOPIC_SETS},
            "documents-help": documents,
            **{f"sentences-{name}": partial(sentences, name) for name in ("news", "bucc", "help")},
            **{f"sentences-{tag}": partial(other_script, tag) for tag in ("zh", "ja", "ru", "ar")},
            "sentences-news-no-dict": partial(sentences, "news", dictionary=False),
            "sentences-occitan": partial(sentences, "occitan", languages="oc,es", dictionary=False),
            "sentences-chuvash": partial(sentences, "chuvash", languages="cv,ru", dictionary=False),
            **{f"terms-{kind}": partial(terms, kind) for kind in ("single", "multi")},
        },
    ),
    "paper": Table(
        "The paper's pipeline beside a peer",
        "From the raw news to aligned clusters. The sides take turns; each cost is a median of {repeats}.",
        {"paper": paper_peer},
    ),
    "large": Table(
        "Topics of a large corpus",
        "Each document is five passages of 50 words from news articles of one class, so NMI here does not "
        "stand for real text. Reading and analysing is `evaluate labels` on one label, with the dictionary.",
        {"large-default": partial(large, ""), "large-kmedoids": partial(large, "--method kmedoids")},
    ),
    "size": Table(
        "Mining at size",
        "The pairs of `sentences/news` are hidden among the sentences of `haystack`, and then among halves "
        "of two of those. Hundreds of them are translations that the gold lacks, so precision is unknown. "
        "*Retrieved* is the share of the gold that the search finds before any training. The help pages are "
        "hidden among documents that are spliced from the news.",
        {
            **{f"size-{size}": partial(sentences_at_size, size) for size in (10_000, 100_000, 1_000_000)},
            "size-documents": documents_at_size,
        },
    ),
    "run": Table(
        "`run` beside its steps",
        "On the help pages, each command into a fresh folder. F1 is of the document pairs. The five together "
        "have the sum of their times and the highest of their peaks.",
        {"run": whole_run},
    ),
    "threads": Table(
        "Threads",
        "Each cost is a median of {repeats}. F1 of `run` is of the document pairs. The help pages have no "
        "gold for `terms`.",
        {
            "threads-cluster": threads_cluster,
            "threads-mine": threads_mine,
            "threads-terms": threads_terms,
            "threads-run": threads_run,
        },
    ),
    "cluster-encoder": Table(
        "Topics beside a sentence encoder",
        "On the news. The encoder is told the number of classes. Costs that Threads has too are its medians.",
        {"cluster-encoder": cluster_encoder},
    ),
    "mine-encoder": Table(
        "Sentence mining beside a sentence encoder",
        "On the news. The encoder only ranks pairs, so it is scored at the cut that the gold shows to be "
        "best, which favours it. Costs that Threads has too are its medians.",
        {"mine-encoder": mine_encoder},
    ),
}
