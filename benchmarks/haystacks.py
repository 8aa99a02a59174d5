"""Known pairs hidden in corpora of any size, made with a fixed seed.

As a program, it writes SIZE sentences a side to FOLDER/sentences-SIZE/.
"""

import argparse
import gzip
import random
from dataclasses import replace
from pathlib import Path

from inputs import Data, Task, read_documents, read_rows, splice, write_documents, write_lines


def halve(sentence: str) -> tuple[str, str]:
    words = sentence.split()
    return " ".join(words[: len(words) // 2]), " ".join(words[len(words) // 2 :])


def sentences(data: Data, size: int) -> Task:
    """`sentences/news` among real sentences and, when those run out, halves of two of them."""
    news, generator = data.task("sentences/news", ".tsv"), random.Random(0)

    def hide(path: Path) -> Path:
        rows = ["\t".join(row) for row in read_rows(path)]
        packed = data.path(f"haystack/{path.stem}.txt.gz").read_bytes()
        real = gzip.decompress(packed).decode().removesuffix("\n").split("\n")
        others = generator.sample(real, max(0, min(len(real), size - len(rows))))
        halves = [halve(sentence) for sentence in real]
        for _ in range(size - len(rows) - len(others)):
            start, end = generator.choices(halves, k=2)
            others.append(f"{start[0]} {end[1]}".lstrip())
        rows += (f"other-{number}\t{text}" for number, text in enumerate(others))
        generator.shuffle(rows)
        return write_lines(data.scratch / f"sentences-{size}" / path.name, rows)

    return replace(news, source=hide(news.source), target=hide(news.target))


def documents(data: Data, size: int) -> Task:
    """`documents/help` among documents that are spliced from the news."""
    pages = data.task("documents/help", ".jsonl")

    def hide(path: Path) -> Path:
        own, news = read_documents(path), read_documents(data.path(f"topics/news/{path.name}"))
        others = ({"id": f"other-{one['id']}", "text": one["text"]} for one in splice(news, size - len(own)))
        return write_documents(data.scratch / f"documents-{size}" / path.name, [*own, *others])

    return replace(pages, source=hide(pages.source), target=hide(pages.target))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name, kind in ("data", Path), ("size", int), ("folder", Path):
        parser.add_argument(name, type=kind, metavar=name.upper())
    given = parser.parse_args()
    sentences(Data(given.data, given.folder, 0), given.size)
