import doctest

import numpy as np
import pandas
import pytest

import bicorp

ENGLISH, FRENCH = ["The wind and the rain", "A cat"], ["Le vent souffle", "Des chats"]
PAIRS = [("wind", "vent"), ("cat", "chat"), ("rain", "pluie")]


def lg(english=ENGLISH, dictionary=PAIRS):
    return bicorp.compare(english, FRENCH, dictionary=dictionary, languages=("en", "fr")).lg


def test_the_example_in_the_package_holds():
    failed, attempted = doctest.testmod(bicorp)
    assert attempted and not failed


@pytest.mark.parametrize(
    "english",
    [
        tuple(ENGLISH),
        iter(ENGLISH),
        dict(zip("ab", ENGLISH, strict=True)),
        [{"text": text} for text in ENGLISH],
        pandas.Series(ENGLISH),
        pandas.Series(ENGLISH).to_numpy(),
        pandas.DataFrame(
            {"Text": ENGLISH, "year": [2020, None], "day": pandas.to_datetime(["2020-01-01", None])}
        ),
    ],
)
def test_every_form_of_corpus_gives_the_same(english):
    assert lg(english=english) == 0.8


@pytest.mark.parametrize(
    "dictionary",
    [
        dict(PAIRS),
        {word: [translation] for word, translation in PAIRS},
        [(word, translation, 0.5) for word, translation in PAIRS],
        [(translation, word) for word, translation in PAIRS],
        [*PAIRS, ('a "b", c; d', "e\tf\ng")],
        pandas.DataFrame(PAIRS),
        pandas.DataFrame(PAIRS, columns=["English", "French"]),
    ],
)
def test_every_form_of_dictionary_gives_the_same(dictionary):
    assert lg(dictionary=dictionary) == 0.8


def test_frames_give_what_their_files_give(paths, documents, given):
    frames = map(pandas.DataFrame, documents)
    assert bicorp.cluster(*frames, k=5, **given).files == bicorp.cluster(*paths, k=5, **given).files


def test_ids_come_back_as_they_were_given(texts, given):
    english, french = texts[0], {f"{number:03}": text for number, text in enumerate(texts[1])}
    pairs = bicorp.mine(english, french, **given)
    assert len(pairs) > 5
    for pair in pairs:
        assert english[pair["source_id"]][pair["source_start"] : pair["source_end"]] == pair["source_text"]
        assert pair["target_text"] in french[pair["target_id"]]


def test_a_missing_text_keeps_its_row():
    options = {"dictionary": PAIRS, "languages": ("en", "fr"), "matrices": np.True_}
    assert bicorp.compare([None, *ENGLISH], FRENCH, **options).comparability().shape == (3, 2)


def test_an_empty_pair_keeps_its_number():
    pairs = [("a cat sat", "a cat sits"), ("", None), ("The dog runs home.", "The dog runs home!")]
    assert [row["row"] for row in bicorp.paraphrase(pairs=pairs, languages="en")][-1] == 3


def test_whole_numbers_stay_whole_in_a_column_with_gaps(documents, given):
    frames = [pandas.DataFrame(side).assign(key=range(20, 20 + len(side))) for side in documents]
    for frame, gap in zip(frames, (None, 1), strict=True):
        frame["label"] = [gap, *(at // 16 for at in range(1, len(frame)))]
    found = bicorp.classify(*frames, id_column="key", **given)
    assert {row["label"] for row in found} == {"0", "1", "2"}
    assert [row["id"] for row in found if row["side"] == "source"] == list(frames[0]["key"])


@pytest.mark.parametrize(
    ("changed", "error", "message"),
    [
        ({"source": "nowhere.jsonl"}, FileNotFoundError, "nowhere.jsonl"),
        ({"source": []}, bicorp.InputError, "^source holds no words"),
        ({"source": ["wind"], "k": 50}, bicorp.OptionError, "k is 50"),
        ({"alpha": -1}, bicorp.OptionError, "between 0 and 1"),
        ({"alfa": 1}, bicorp.OptionError, "alfa="),
        ({"dictionary": [("xyz", "zyx")]}, bicorp.InputError, "check languages="),
        ({"dictionary": ["wind", ("cat", "chat")]}, bicorp.InputError, "pairs only"),
        ({"source": [__file__]}, bicorp.InputError, "a list of files"),
        ({"vectors": "a.npy"}, bicorp.OptionError, "two arrays or paths"),
        ({"memory": "1MB"}, MemoryError, "memory= allows"),
    ],
)
def test_each_fault_has_its_exception(changed, error, message):
    arguments = {"source": ENGLISH, "target": FRENCH, "dictionary": PAIRS, "languages": ("en", "fr")}
    with pytest.raises(error, match=message) as raised:
        bicorp.cluster(**arguments | changed)
    assert isinstance(raised.value, bicorp.BicorpError)
