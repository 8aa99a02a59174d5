import os
import pickle
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from conftest import assert_same

import bicorp

CASES = [
    ("cluster", {"k": 3}),
    ("classify", {}),
    ("select", {"keywords": ["star", "wind"], "size": 10}),
    ("align", {"precision": 0.5}),
    ("mine", {"precision": 0.9}),
    ("bitext", {}),
    ("fragments", {"shortest": 2, "anchors": 1}),
    ("terms", {"terms": 5}),
    ("run", {"terms": 10, "decisions": [("wind farm", "ferme à vent", "accept")]}),
]


@pytest.fixture
def pair(paths, given):
    return bicorp.CorpusPair(*paths, **given)


@pytest.mark.filterwarnings("ignore::bicorp.BicorpWarning")
@pytest.mark.parametrize(("task", "options"), CASES)
def test_a_methods_tables_are_those_of_its_files(task, options, pair, paths, given, tmp_path):
    held, written = (
        getattr(pair, task)(**options),
        getattr(bicorp, task)(*paths, output=tmp_path, **options, **given),
    )
    assert held.files and held.files == written.files and held.warnings == written.warnings
    assert held.tables.keys() == written.tables.keys() and repr(held)
    for name in held.tables.keys() - {"dictionary"}:
        assert_same(held.tables[name], written.tables[name])


def test_matrices_are_arrays(pair, paths, given):
    held, written = pair.compare(matrices=True), bicorp.compare(*paths, matrices=True, **given)
    np.testing.assert_allclose(held.comparability(), written.comparability(), atol=1e-6)
    np.testing.assert_allclose(held.distances("target"), written.distances("target"), atol=1e-6)
    assert held.va2 == written.va2
    with pytest.raises(bicorp.OptionError, match="matrices=True"):
        pair.compare().similarity("source")


def test_a_result_can_be_pickled(pair):
    mined = pair.mine()
    copy = pickle.loads(pickle.dumps(mined))
    assert copy.sentences == mined.sentences and copy.files == mined.files and copy.mining == mined.mining


def test_a_call_leaves_no_trace_on_the_pair(paths):
    pair = bicorp.CorpusPair(*paths, languages="en,fr")
    # These give their own copy of the pair a learnt dictionary, and vectors.
    pair.compare(matrices=True, vectors=[np.ones((size, 2)) for size in pair.sizes])
    assert pair.mine(segmented=True).files == bicorp.mine(*paths, languages="en,fr", segmented=True).files


def test_the_corpora_are_read_once(paths, given, tmp_path):
    copies = [shutil.copy(path, tmp_path) for path in (*paths, given["dictionary"])]
    pair = bicorp.CorpusPair(*copies[:2], dictionary=copies[2])
    for copy in copies:
        os.remove(copy)
    assert (pair.languages, pair.sizes) == (("en", "fr"), (37, 32))
    assert len(pair.mine()) > 5 and "wind" in pair.concordance("wind").lines["term"]


def test_a_later_task_takes_the_earlier_stages(pair, paths, given):
    assert "earlier run" not in repr(pair.mine())
    assert "the same inputs: mine" in repr(pair.align())
    assert pair.mine(precision=0.99).files == bicorp.mine(*paths, precision=0.99, **given).files
    assert pair.run().files == bicorp.run(*paths, **given).files


def test_nothing_is_written(documents, given, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path / "absent"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    words = [line.split("\t")[:2] for line in given["dictionary"].read_text(encoding="utf-8").splitlines()]
    decisions = [("wind", "vent", "accept")]
    held = bicorp.CorpusPair(*documents, dictionary=words).run(decisions=decisions)
    for result in (held, bicorp.run(*documents, dictionary=words, decisions=decisions)):
        assert "report.html" in result.files and len(result.sentences) > 5
        assert "report.html" not in repr(result) and not list(tmp_path.iterdir())


def test_a_value_hides_no_file_of_its_name(paths, texts, given, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(paths[1], "source")
    assert bicorp.CorpusPair(texts[0], "source", **given).sizes == (37, 32)


def test_the_corpora_stay_protected(paths, given, tmp_path):
    own = shutil.copy(paths[0], tmp_path / "source.jsonl")
    with pytest.warns(bicorp.BicorpWarning, match="new-source.jsonl"):
        bicorp.CorpusPair(own, paths[1], **given).select(size=5).save(tmp_path)
    assert own.read_bytes() == paths[0].read_bytes()


def test_threads_share_a_pair(pair):
    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(lambda k: pair.cluster(k=k), [2, 3, 4]))
    assert [result.files for result in found] == [pair.cluster(k=k).files for k in (2, 3, 4)]


def test_ids_and_columns_come_back_as_values(texts, given):
    mined = bicorp.CorpusPair(iter(texts[0]), texts[1], **given).mine().sentences
    assert mined["score"].dtype == np.float64 and mined["source_id"].dtype == np.int64
    assert all(
        text in texts[0][at] for at, text in zip(mined["source_id"], mined["source_text"], strict=True)
    )
    with pytest.raises(KeyError, match="source_text"):
        mined["text"]


def test_a_dictionary_is_read_once(paths, given, tmp_path):
    dictionary = bicorp.Dictionary(given["dictionary"], languages=("en", "fr"))
    assert dictionary.languages == ("en", "fr") and len(dictionary) == len(dictionary.to_pandas()) > 100
    assert "vent" in dictionary.lookup("winds")["target"]
    assert bicorp.compare(*paths, dictionary=dictionary).va2 == bicorp.compare(*paths, **given).va2
    both = bicorp.Dictionary([dictionary, bicorp.Dictionary({"gnu": "gnou"})])
    both.save(tmp_path / "both.csv")
    assert len(bicorp.Dictionary(tmp_path / "both.csv")) == len(dictionary) + 1


@pytest.mark.filterwarnings("ignore::bicorp.BicorpWarning")
def test_a_mining_model_is_the_commands(pair, paths, given, tmp_path):
    model = pair.fit_mining_model()
    file = model.save(tmp_path)
    assert file.read_bytes() == bicorp.mine(*paths, save_model=True, **given).files["mining.model"]
    assert bicorp.MiningModel.load(tmp_path).training_pairs == model.training_pairs > 0
    assert model.languages == ("en", "fr") and "training_pairs" in repr(model)
    mined = bicorp.CorpusPair(*paths, model=model).mine()
    assert len(mined) > 5 and mined.files == bicorp.mine(*paths, model=file).files
    assert bicorp.score(mined, model=model).files == bicorp.score(mined, model=file).files


def test_a_label_model_labels_new_texts(pair, documents, texts, tmp_path):
    model = pair.fit_label_model()
    assert model.labels == sorted({document["label"] for document in documents[0]})
    labels = model.classify(texts[1]).labels["label"]
    assert np.mean(labels == [document["label"] for document in documents[1]]) > 0.9
    assert list(bicorp.LabelModel.load(model.save(tmp_path)).classify(texts[1]).labels["label"]) == list(
        labels
    )


def test_a_paraphrase_model_scores_new_pairs(texts, tmp_path):
    firsts = [text.split(".")[0] for text in texts[0]]
    alike = [(text, f"{text} today", 1) for text in firsts]
    model = bicorp.ParaphraseModel.fit(
        [*alike, *zip(firsts, firsts[7:], [0] * 30, strict=False)], language="en"
    )
    pairs = [("The red cat sat on the mat", "The red cat sat on the mat today"), ("A cat sat", "Prices fell")]
    assert model.accuracy > 0.8 and list(model.score(pairs).paraphrases["paraphrase"]) == [1, 0]
    assert bicorp.ParaphraseModel.load(model.save(tmp_path)).score(pairs).files == model.score(pairs).files
    corpus = [*texts[0], texts[0][0].replace(".", " today.")]
    assert model.mine(corpus).files == bicorp.paraphrase(corpus, model=model.save(tmp_path)).files
    with pytest.raises(bicorp.InputError, match="not a whole label model"):
        bicorp.LabelModel.load(tmp_path / "paraphrase-model.json")


def test_a_ranker_translates_any_term(pair):
    ranker = pair.fit_term_ranker(candidates=2, decisions=[("star", "étoile", "reject")])
    found = ranker.translate(["wind", "star", "zyzzyva"])
    assert (found[0]["source"], found[0]["target"], found[0]["rank"]) == ("wind", "vent", 1)
    assert max(found["rank"]) <= 2 and "étoile" not in found["target"]
    assert ranker.translate("wind").rows == [row for row in found if row["source"] == "wind"]
    assert ranker.concordance("wind", lines=2).translations[0]["text"] == "vent"


def test_the_terms_of_one_corpus_and_of_a_memory(pair, texts):
    alone = bicorp.field_terms(texts[0], language="en", terms=5)
    assert len(alone) == 5 and alone.files == bicorp.terms(texts[0], languages="en", terms=5).files
    glossary = bicorp.memory_terms(pair.mine(), languages=("en", "fr"), words=["wind"])
    assert set(glossary.terms["source"]) == {"wind"}
    assert glossary.files == bicorp.terms(pairs=pair.mine(), languages="en,fr", words=["wind"]).files
