"""The inputs of each task: found in the data folder, or made from it with a fixed seed."""

import json
import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

# The English and French documents of the large corpus at its full size.
LARGE = {"en": 87_793, "fr": 67_035}
PASSAGES, PASSAGE_WORDS = 5, 50

Document = dict[str, str]


class Missing(Exception):
    """A row's data or peer was not given."""


@dataclass(frozen=True)
class Task:
    """What a measured command reads."""

    source: Path
    target: Path
    languages: str
    dictionary: Path | None


@dataclass(frozen=True)
class Topics:
    """Corpora without their labels, and the labels apart."""

    task: Task
    classes: int
    truth: tuple[Path, Path]


def read_lines(path: Path) -> list[str]:
    # Not `splitlines`, which also breaks at characters that occur inside records.
    return path.read_text(encoding="utf-8-sig").removesuffix("\n").split("\n")


def read_rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in read_lines(path) if line]


def write_lines(path: Path, lines: Iterable[str]) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)
    return path


def read_documents(path: Path) -> list[Document]:
    return [json.loads(line) for line in read_lines(path) if line]


def write_documents(path: Path, documents: Iterable[Document]) -> Path:
    return write_lines(path, (json.dumps(document, ensure_ascii=False) for document in documents))


def splice(documents: list[Document], count: int) -> Iterator[Document]:
    """New documents, each of passages from random documents that share a label."""
    generator, texts = random.Random(0), defaultdict(list)
    for document in documents:
        texts[document["label"]].append(document["text"].split())
    for number in range(count):
        label, words = generator.choice(documents)["label"], []
        for text in generator.choices(texts[label], k=PASSAGES):
            start = generator.randint(0, max(0, len(text) - PASSAGE_WORDS))
            words += text[start : start + PASSAGE_WORDS]
        yield {"id": str(number), "label": label, "text": " ".join(words)}


def plain_words(text: str) -> str:
    """Lower-case words with a space before each, so that `in` finds a term, and its plural too."""
    return " " + " ".join(re.findall(r"\w+", text.lower()))


@dataclass
class Data:
    root: Path
    scratch: Path
    large_documents: int
    _topics: dict[str, Topics] = field(default_factory=dict, init=False)

    def path(self, name: str) -> Path:
        if not (self.root / name).exists():
            raise Missing(f"no `{name}` in the data folder")
        return self.root / name

    def task(self, folder: str, suffix: str, languages: str = "en,fr", dictionary: bool = True) -> Task:
        source, target = (self.path(f"{folder}/{language}{suffix}") for language in languages.split(","))
        return Task(source, target, languages, self._dictionary(languages) if dictionary else None)

    def topics(self, name: str, dictionary: bool = True) -> Topics:
        given = self.task(f"topics/{name}", ".jsonl", dictionary=dictionary)
        if name not in self._topics:
            sides = read_documents(given.source), read_documents(given.target)
            self._topics[name] = self._hide_labels(name, given, sides)
        topics = self._topics[name]
        return replace(topics, task=replace(topics.task, dictionary=given.dictionary))

    def large(self) -> Topics:
        news = self.task("topics/news", ".jsonl")
        if "large" not in self._topics:
            english = round(self.large_documents * LARGE["en"] / sum(LARGE.values()))
            sides = (
                splice(read_documents(news.source), english),
                splice(read_documents(news.target), self.large_documents - english),
            )
            self._topics["large"] = self._hide_labels("large", news, sides)
        return self._topics["large"]

    def thirds(self, language: str) -> tuple[Task, Path]:
        """Parallel news made comparable, and its gold: a third of the lines on both sides, a third on each.

        The sides are shuffled and numbered apart, so neither order nor ids give a pair away.
        """
        given = self.task("parallel/news", ".txt", f"en,{language}")
        texts = [read_lines(given.source), read_lines(given.target)]
        if len(texts[0]) != len(texts[1]):
            raise ValueError(f"{given.source} and {given.target} differ in their number of lines")
        generator, third = random.Random(0), len(texts[0]) // 3
        order = generator.sample(range(len(texts[0])), 3 * third)
        shared, folder = order[:third], self.scratch / f"thirds-{language}"
        paths, ids = [], []
        for side, name in enumerate(("en", language)):
            lines = generator.sample(shared + order[third + side :: 2], 2 * third)
            ids.append({line: f"{name}-{place}" for place, line in enumerate(lines)})
            documents = ({"id": ids[side][line], "text": texts[side][line]} for line in lines)
            paths.append(write_documents(folder / f"{name}.jsonl", documents))
        gold = write_lines(folder / "gold.tsv", (f"{ids[0][line]}\t{ids[1][line]}" for line in shared))
        return replace(given, source=paths[0], target=paths[1]), gold

    def terms(self, kind: str) -> tuple[Task, Path]:
        """The wind energy corpora, and the gold pairs whose two terms occur in them: some are misprinted."""
        task = self.task("terms/wind", "")
        rows = read_rows(self.path(f"terms/wind/gold-{kind}.tsv"))
        source, target = (
            plain_words(" ".join(file.read_text(encoding="utf-8") for file in sorted(folder.rglob("*.txt"))))
            for folder in (task.source, task.target)
        )
        pairs = (f"{a}\t{b}" for a, b in rows if plain_words(a) in source and plain_words(b) in target)
        return task, write_lines(self.scratch / f"gold-{kind}.tsv", pairs)

    def _dictionary(self, languages: str) -> Path:
        return self.path(f"dictionaries/{languages.replace(',', '-')}.tsv")

    def _hide_labels(self, name: str, given: Task, sides: Iterable[Iterable[Document]]) -> Topics:
        def without_labels(documents: Iterable[Document], truth: list[Document]) -> Iterator[Document]:
            for document in documents:
                label = document.pop("label")
                # Scoring needs no text, and is quick without it.
                truth.append({"id": document["id"], "label": label, "text": label})
                yield document

        corpora, truths, classes = [], [], set[str]()
        for path, documents in zip((given.source, given.target), sides, strict=True):
            truth: list[Document] = []
            corpora.append(write_documents(self.scratch / name / path.name, without_labels(documents, truth)))
            truths.append(write_documents(self.scratch / name / "truth" / path.name, truth))
            classes.update(document["label"] for document in truth)
        task = replace(given, source=corpora[0], target=corpora[1])
        return Topics(task, len(classes), (truths[0], truths[1]))
