import json
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


def records(name):
    return [json.loads(line) for line in (EXAMPLES / name).read_text(encoding="utf-8").splitlines()]


@pytest.fixture
def paths():
    return EXAMPLES / "en.jsonl", EXAMPLES / "fr.jsonl"


@pytest.fixture
def documents():
    return records("en.jsonl"), records("fr.jsonl")


@pytest.fixture
def texts(documents):
    return [[document["text"] for document in side] for side in documents]


@pytest.fixture
def given():
    return {"dictionary": EXAMPLES / "en-fr.tsv", "languages": ("en", "fr")}


def assert_same(held, written):
    """A written table has four decimals, no line breaks, and nothing to tell an empty text from a gap."""

    def as_written(cell):
        return (
            f"{cell:.4f}" if isinstance(cell, float) else "" if cell is None else " ".join(str(cell).split())
        )

    assert held.columns == written.columns
    assert [list(map(as_written, row.values())) for row in held] == [
        list(map(as_written, row.values())) for row in written
    ]
