import pickle
import re
import subprocess
import sys

import pytest
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import normalized_mutual_info_score, silhouette_score

import bicorp


def command(*arguments):
    return subprocess.run([sys.executable, "-m", "bicorp", *arguments], capture_output=True, text=True)


def commands(*above):
    listing = command(*above, "--help").stdout.split("Commands:")[1].split("\n\n")[0]
    return set(re.findall(r"^  (\w+)", listing, re.MULTILINE)) - {"help"}


def test_every_command_has_a_function():
    names = commands() - {"dict", "serve", "completions", "man"} | {
        f"dict_{name}" for name in commands("dict")
    }
    assert len(names) > 15 and names <= set(bicorp.__all__)


def test_run_gives_the_commands_files(paths, given, tmp_path):
    assert command("run", *paths, "--dict", given["dictionary"], "-o", tmp_path / "a").returncode == 0
    result = bicorp.run(*paths, **given)
    result.save(tmp_path / "b")
    for name in ("report.html", "sentences.tmx", "terms.tsv", "clusters.tsv"):
        assert (tmp_path / "a" / name).read_bytes() == (tmp_path / "b" / name).read_bytes()
    assert all(len(table.to_pandas()) == len(table) for table in result.tables.values())
    assert result.to_pandas("sentences")["score"].between(0, 1).all()
    assert pickle.loads(pickle.dumps(result)).topics == result.topics
    assert "English" in repr(result) and "bicorp-" not in repr(result)


def test_the_command_keeps_its_exit_status():
    assert (command("compare", "a", "b").returncode, command("compare").returncode) == (1, 2)


def test_a_result_holds_only_its_own_files(paths, given, tmp_path):
    bicorp.cluster(*paths, output=tmp_path, **given)
    assert list(bicorp.compare(*paths, output=tmp_path, **given).files) == ["comparability.json"]
    assert "earlier run" in repr(bicorp.cluster(*paths, output=tmp_path, **given))


def test_scikit_learn_takes_the_matrices(documents, given):
    comparison = bicorp.compare(documents[0], documents[1][:20], matrices=True, alpha=0.25, **given)
    assert comparison.comparability().shape == (len(documents[0]), 20)
    distances, labels = comparison.distances("source"), [document["label"] for document in documents[0]]
    assert silhouette_score(distances, labels, metric="precomputed") > 0
    cut = AgglomerativeClustering(len(set(labels)), metric="precomputed", linkage="average")
    assert normalized_mutual_info_score(labels, cut.fit_predict(distances)) > 0.5
    with pytest.raises(bicorp.OptionError, match="matrices=True"):
        bicorp.compare(*documents, **given).similarity("source")


def test_a_saved_model_labels_new_texts(documents, texts, given, tmp_path):
    bicorp.classify(documents[0], texts[1], save_model=True, output=tmp_path, **given)
    found = bicorp.classify(texts[1], model=tmp_path / "label-model.json")
    assert sum(row["label"] == documents[1][row["id"]]["label"] for row in found) > 0.7 * len(found)


def test_a_text_is_aligned_with_its_translation():
    english, french = "Anna came in 1998. She has 3 cats.", "Anna est venue en 1998. Elle a 3 chats."
    aligned = bicorp.bitext([english], [french], languages=("en", "fr"))
    assert [row["target_text"] for row in aligned] == ["Anna est venue en 1998.", "Elle a 3 chats."]
    corrected = bicorp.bitext(pairs=aligned.to_pandas()[:1], languages=("en", "fr"))
    assert corrected.files["bitext.tmx"].count(b"<tu>") == 1


def test_results_feed_other_calls(paths, documents, given):
    chosen = bicorp.select(*paths, size=10, **given)
    assert len(bicorp.cluster(chosen.source, chosen.target, k=2, **given)) == 20
    mined = bicorp.mine(*paths, **given)
    pairs = [(row["source_text"], row["target_text"]) for row in mined]
    assert len(bicorp.score(mined.to_pandas(), **given)) > len(pairs) / 2
    assert bicorp.links(pairs, **given).files["links.txt"].count(b"\n") == len(pairs)
    assert {row["row"] for row in bicorp.fragments(pairs=pairs, **given)} & {1, 2, 3}
    learnt = bicorp.dict_learn(pairs, min_links=1, languages=("en", "fr"))
    assert bicorp.dict_info(learnt).summary[0]["entries"] == len(learnt) > 10


def test_words_and_pairs_may_be_lists(paths, given):
    found = bicorp.terms(*paths, words=["wind"], **given)
    assert (found.terms[0]["source"], found.terms[0]["target"]) == ("wind", "vent")
    assert "wind" in repr(bicorp.concordance(*paths, "wind", **given))
    pairs = [
        ("The cat sat on the mat.", "The cat sat on a mat."),
        ("The cat sat on the mat.", "Prices fell."),
    ]
    assert [row["paraphrase"] for row in bicorp.paraphrase(pairs=pairs, languages="en")] == [1, 0]


def test_saving_replaces_no_input(paths, given, tmp_path):
    own = tmp_path / "dictionary.tsv"
    own.write_bytes(given["dictionary"].read_bytes())
    with pytest.warns(bicorp.BicorpWarning, match="new-dictionary.tsv"):
        bicorp.mine(*paths, dictionary=str(own)).save(tmp_path)
    assert own.read_bytes() == given["dictionary"].read_bytes() and (tmp_path / "new-dictionary.tsv").exists()


def test_decisions_may_be_tuples(paths, given):
    rejected = [
        ("sentence", row["source_text"], row["target_text"], "reject") for row in bicorp.mine(*paths, **given)
    ]
    kept = {row["source_text"] for row in bicorp.run(*paths, decisions=rejected, **given).sentences}
    assert rejected and not kept & {row[1] for row in rejected}
    found = bicorp.terms(*paths, words=["wind"], decisions=[("wind", "vent", "reject")], **given)
    assert found.terms[0]["target"] != "vent"


def test_segmented_makes_each_line_one_sentence(given):
    english, french = ["The wind blows. The wind farm turns."], ["Le vent souffle. Le parc tourne."]
    for segmented, sentence in ((False, "The wind blows."), (True, english[0])):
        options = {"segmented": segmented, **given}
        found = bicorp.concordance(english, french, "wind", translation=["vent"], **options)
        assert sentence in {line["before"] + line["term"] + line["after"] for line in found.source["lines"]}
        assert "terms" in bicorp.terms(english, french, words=["wind"], **options).tables
        assert "documents" in bicorp.align(english, french, **options).tables
