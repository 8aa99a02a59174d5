import functools
import http.server
import json
import shutil
import threading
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


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A server on this machine with the model `some/model`; gives that model's folder."""
    folder = shutil.copytree(ENCODERS / "bert", tmp_path / "hub/some/model/resolve/main")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "hub")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("BICORP_CACHE", str(tmp_path / "cache"))
        yield folder
        server.shutdown()


def test_a_model_is_downloaded_until_it_is_whole(hub):
    (hub / "model.safetensors").rename(hub / "hidden")
    with pytest.raises(bicorp.InputError, match="lacks model.safetensors"):
        bicorp.encode(TEXTS, "some/model")
    (hub / "hidden").rename(hub / "model.safetensors")
    first = bicorp.encode(TEXTS, "some/model")
    shutil.rmtree(hub)
    assert (bicorp.encode(TEXTS, "some/model") == first).all()
    with pytest.raises(bicorp.DownloadError, match="404.*check the model's name"):
        bicorp.encode(TEXTS, "some/other")
    with pytest.raises(bicorp.OptionError, match="a folder, or a name"):
        bicorp.encode(TEXTS, "../missing")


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
