import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import normalized_mutual_info_score

import bicorp

ENCODERS = Path(__file__).parent / "encoders"
TEXTS = json.loads((ENCODERS / "texts.json").read_text(encoding="utf-8"))
MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


@pytest.mark.parametrize("model", [ENCODERS / "bert", ENCODERS / "xlm-roberta", MINILM])
def test_vectors_match_the_python_librarys(model):
    expected = np.load(ENCODERS / f"{Path(model).name}.npy")
    np.testing.assert_allclose(bicorp.encode(TEXTS, model), expected, atol=1e-4)


def test_vectors_do_not_depend_on_threads():
    one, three = (bicorp.encode(TEXTS * 40, ENCODERS / "bert", threads=threads) for threads in (1, 3))
    assert (one == three).all()


def test_an_encoder_weighs_mined_pairs(paths, given):
    plain, weighed = bicorp.mine(*paths, **given), bicorp.mine(*paths, encoder=MINILM, **given)
    assert plain.mining["weighed_by_vectors"] == 0 < weighed.mining["weighed_by_vectors"]
    sure = {row["source_text"] for row in plain if row["score"] > 0.9}
    assert len(sure & {row["source_text"] for row in weighed}) > 0.9 * len(sure)


def test_an_encoder_teaches_words_that_are_saved(paths, tmp_path):
    taught = bicorp.mine(*paths, encoder=MINILM, languages="en,fr")
    words = tmp_path / "words.tsv"
    words.write_bytes(taught.files["encoder-dictionary.tsv"])
    later, unaided = (
        bicorp.mine(*paths, languages="en,fr", **options) for options in ({"dictionary": words}, {})
    )
    assert len(later) > len(unaided)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("config.json", '{"model_type": "t5"}', "unknown variant `t5`"),
        ("1_Pooling/config.json", '{"pooling_mode": "max"}', "pools by neither"),
        ("model.safetensors", "cut short", "sentence-transformers model"),
        ("modules.json", "[]", "its modules are"),
    ],
)
def test_other_models_are_refused(name, content, message, tmp_path):
    folder = shutil.copytree(ENCODERS / "bert", tmp_path / "model")
    (folder / name).write_text(content)
    with pytest.raises(bicorp.InputError, match=message):
        bicorp.encode(TEXTS, folder)


def random_vectors(documents):
    random = np.random.default_rng(0)
    return [random.normal(size=(len(side), 5)) for side in documents]


@pytest.mark.parametrize(
    "form", [np.float16, np.float32, np.asfortranarray, lambda array: array.astype(">f8")]
)
def test_vectors_become_the_native_similarity(form, documents, given, tmp_path):
    vectors = random_vectors(documents)
    np.save(tmp_path / "a.npy", form(vectors[0]))
    found = bicorp.compare(
        *documents, matrices=True, alpha=0, vectors=(tmp_path / "a.npy", vectors[1]), **given
    )
    unit = vectors[0] / np.linalg.norm(vectors[0], axis=1, keepdims=True)
    np.testing.assert_allclose(found.similarity("source"), unit @ unit.T, atol=2e-3)


def test_vectors_part_what_words_cannot(documents, given):
    # One topic's texts, each of them twice.
    twins = [[one["text"] for one in side if one["label"] == side[0]["label"]] * 2 for side in documents]
    halves = [np.arange(len(side)) * 2 // len(side) for side in twins]
    vectors = [np.eye(2)[side] for side in halves]
    found = bicorp.cluster(*twins, k=2, vectors=vectors, method="kmedoids", alpha=0, **given)
    topics = [row["topic"] for row in found if row["side"] == "source"]
    assert normalized_mutual_info_score(halves[0], topics) == pytest.approx(1)


def test_vectors_help_the_default_where_words_say_little():
    random, groups = np.random.default_rng(0), np.arange(150) % 3
    # Each text has 20 words of any group, and two of its own.
    texts = [
        [
            " ".join(
                f"{tag}{word}"
                for word in [*random.integers(300, size=20), *(3 * random.integers(100, size=2) + group)]
            )
            for group in groups
        ]
        for tag in "st"
    ]
    options = {
        "k": 3,
        "dictionary": [(f"s{word}", f"t{word}") for word in range(300)],
        "analyzer": "verbatim",
    }

    def agreement(vectors):
        topics = [
            row["topic"] for row in bicorp.cluster(*texts, vectors=vectors, languages="en,fr", **options)
        ]
        return normalized_mutual_info_score([*groups, *groups], topics)

    assert agreement([np.eye(3)[groups]] * 2) > agreement(None) + 0.3


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda array: array[1:], "37 documents and 36 vectors"),
        (lambda array: array[:, :3], "3 dimensions on one side and 5"),
        (lambda array: array[0], r"its shape is \[5\]"),
        (lambda array: array * np.nan, "not a finite number"),
    ],
)
def test_unfit_vectors_are_refused(change, message, documents, given):
    source, target = random_vectors(documents)
    with pytest.raises(bicorp.InputError, match=message):
        bicorp.align(*documents, vectors=(change(source), target), **given)
