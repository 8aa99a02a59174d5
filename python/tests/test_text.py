"""Users' text stays as it is, on its way in and on its way out."""

import datetime
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pandas
import pytest

import bicorp

ENGLISH, FRENCH = ["The wind and the café", "A cat"], ["Le vent du café", "Des chats"]
PAIRS = [("wind", "vent"), ("cat", "chat"), ("café", "café")]
GIVEN = {"dictionary": PAIRS, "languages": ("en", "fr")}


@pytest.mark.parametrize(
    "words", ["git push --force", "git log --dict --lang en", "cp /tmp/bicorp-a/results/a.tsv"]
)
def test_a_summary_quotes_the_text_as_it_is(words):
    found = bicorp.concordance([f"A cat: {words}"], FRENCH, "cat", translation="chats", **GIVEN)
    assert words in repr(found)


def test_a_held_table_keeps_the_text_whole(documents, given):
    english = [one["text"].replace(" the ", " the\t") for one in documents[0]]
    mined = bicorp.CorpusPair(english, documents[1], **given).mine()
    assert any("\t" in row["source_text"] for row in mined)
    for row in mined:
        assert english[row["source_id"]][row["source_start"] : row["source_end"]] == row["source_text"]


def test_errors_and_warnings_quote_it_as_it_is(tmp_path):
    with pytest.raises(bicorp.InputError, match="`sort --output --force` does not occur"):
        bicorp.concordance(ENGLISH, FRENCH, "sort --output --force", **GIVEN)
    with pytest.raises(bicorp.MissingFileError, match="ls --size here"):
        bicorp.compare(tmp_path / "ls --size here", FRENCH, **GIVEN)
    with pytest.raises(bicorp.OptionError, match="method is `--seed`"):
        bicorp.cluster(ENGLISH, FRENCH, method="--seed", **GIVEN)
    with pytest.warns(bicorp.BicorpWarning, match="ls --size") as warned:
        bicorp.CorpusPair([{"id": "ls --size", "text": text} for text in ENGLISH], FRENCH, **GIVEN)
    assert warned[0].filename == __file__


def test_text_that_looks_like_a_number_stays_text():
    content = b"names\tgroup\tother\tscore\tcount\n2020\t007\tInfinity\t0.5000\t3\n1\t1_0\t1\t\t-4\n"
    rows = bicorp.Result({}, {"a.tsv": content}).a.rows
    assert [list(row.values()) for row in rows] == [
        ["2020", "007", "Infinity", 0.5, 3],
        ["1", "1_0", "1", None, -4],
    ]


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def test_a_notebook_shows_markup_as_text():
    markup = '<img src=x onerror="a()">&amp;</pre>'
    dictionary = bicorp.Dictionary([*PAIRS, (markup, "balise")])
    pair = bicorp.CorpusPair({markup: f"A cat {markup}"}, FRENCH, dictionary=dictionary, languages="en,fr")
    topics = pair.cluster(k=1)
    shown = [dictionary, topics, topics.clusters, pair.concordance("cat", translation="chats")]
    for value in [*shown, bicorp.Table([markup], [])]:
        page = Page(value._repr_html_())
        assert markup in page.text and "img" not in page.tags


def test_a_table_shows_its_first_rows_without_control_characters():
    shown = repr(bicorp.Table(["n", "text"], [{"n": n, "text": "a\x1b[2J\nb"} for n in range(50)]))
    assert shown.splitlines()[:2] == ["<Table of 50 rows: n, text>", "0  a [2J b"] and shown.endswith("…")


@pytest.mark.parametrize("kind", [bytes, bytearray, memoryview, np.bytes_])
def test_bytes_are_text_wherever_text_is_taken(kind):
    def same(call):
        assert call(lambda text: kind(text.encode())).files == call(str).files

    def pairs(of, rows=PAIRS):
        return [tuple(map(of, row)) for row in rows]

    def select(english, dictionary=PAIRS, **options):
        return bicorp.select(english, FRENCH, dictionary=dictionary, languages="en,fr", size=1, **options)

    same(lambda of: select(list(map(of, ENGLISH))))
    same(
        lambda of: select(
            [{"id": of(text), "title": of("é"), "text": of(text), "tags": [of("é")]} for text in ENGLISH]
        )
    )
    same(lambda of: select([{"body": of(text)} for text in ENGLISH], text_column="body"))
    same(lambda of: select(ENGLISH, pairs(of), keywords=[of("café")], source_stop_words=[of("wind")]))
    same(lambda of: select(ENGLISH, {word: of(translation) for word, translation in PAIRS}))
    same(lambda of: bicorp.links(pairs(of, zip(ENGLISH, FRENCH, strict=True)), **GIVEN))
    same(lambda of: bicorp.terms(ENGLISH, FRENCH, words=[of("café")], no_mining=True, **GIVEN))
    assert "[café]" in repr(bicorp.concordance(ENGLISH, FRENCH, kind("café".encode()), **GIVEN))


@pytest.mark.parametrize(
    ("changed", "message"),
    [
        ({"source": ["café".encode("latin-1")]}, "source has bytes that are not UTF-8"),
        ({"source": b"The wind"}, "source is of type bytes"),
        ({"source": [object()]}, "type object"),
        ({"source": [{"wind", "cat"}]}, "type set"),
        ({"source": [{"words": ["wind"]}], "text_column": "words"}, "type list"),
        ({"source": [Path("absent.txt"), "A cat"]}, "a list of files"),
        ({"dictionary": [("wind", ["vent"])]}, "dictionary has a value of type list"),
        ({"source_stop_words": [("the", "a")]}, "type list"),
    ],
)
def test_nothing_is_read_as_its_repr(changed, message):
    with pytest.raises(bicorp.InputError, match=message):
        bicorp.CorpusPair(**{"source": ENGLISH, "target": FRENCH, **GIVEN, **changed})


def test_other_columns_may_hold_anything():
    frame = pandas.DataFrame(
        {"text": ENGLISH, "image": [b"\xff\xd8", object()], "date": datetime.date(2020, 1, 2)}
    )
    kept = bicorp.select(frame, FRENCH, size=2, **GIVEN).source
    assert set(kept["date"]) == {"2020-01-02"} and "image" not in kept.columns


def test_an_encoding_is_for_files_only():
    assert "café" in repr(bicorp.dict_lookup(PAIRS, "café", encoding="latin1"))
