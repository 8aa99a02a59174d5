import shutil

import pytest
from conftest import EXAMPLES, assert_same

import bicorp


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")
    run = bicorp.run(
        EXAMPLES / "en.jsonl", EXAMPLES / "fr.jsonl", dictionary=EXAMPLES / "en-fr.tsv", output=folder
    )
    return folder, run


@pytest.fixture
def project(results, tmp_path):
    return bicorp.Project.open(shutil.copytree(results[0], tmp_path / "project"))


def pairs(table):
    return [(row["source_text"], row["target_text"]) for row in table]


def test_its_tables_are_the_runs(project, results, documents):
    for name in ("sentences", "documents", "terms", "topics", "clusters"):
        assert_same(getattr(project, name), results[1].tables[name])
    assert project.languages == ("en", "fr") and list(project.corpus("source")["text"]) == [
        one["text"] for one in documents[0]
    ]
    assert project.document("target", documents[1][3]["id"])["text"] == documents[1][3]["text"]
    with pytest.raises(bicorp.InputError, match="no document `absent`"):
        project.document("source", "absent")
    with pytest.raises(bicorp.OptionError, match="no bitext"):
        _ = project.bitext


def test_search(project):
    found = project.search("winds")
    assert found.translations[0]["target"] == "vent" and len(found) > 0
    assert all("wind" in text.lower() for text in found.to_pandas()["source_text"])
    assert list(project.search("zyzzyva").to_pandas()["source_text"]) == []


def test_decisions_last_and_can_be_undone(project):
    first = pairs(project.sentences)[0]
    rejection = project.reject(*first, "sentence")
    project.accept("wind farm", "ferme à vent")
    assert first not in pairs(project.sentences) and "ferme à vent" in project.terms["target"]
    reopened = bicorp.Project.open(project.folder)
    assert sorted(reopened.decisions["decision"]) == ["accept", "reject"]
    reopened.undo(rejection)
    assert first in pairs(project.sentences)
    assert [action["is_undone"] for action in project.history] == [False, False, True]
    assert project.history[0]["undoes"] == rejection and set(project.history["origin"]) == {"python"}
    project.withdraw("wind farm", "ferme à vent")
    assert len(project.decisions) == 0


def test_many_decisions_are_one_action(project):
    assert project.undo() is None
    project.decide([("sentence", *pair, "reject") for pair in pairs(project.sentences)[:3]])
    project.accept("wind", "vent", target_wording="le vent")
    decisions = project.decisions
    project.undo(), project.undo()
    assert len(decisions) == 4 and len(project.decisions) == 0
    project.decide(decisions.to_pandas())
    assert sorted(map(str, project.decisions)) == sorted(map(str, decisions))
    with pytest.raises(bicorp.OptionError):
        project.accept("a", "b", "word")


def test_saving_writes_what_was_decided_and_replaces_no_store(project, results):
    first = pairs(project.sentences)[0]
    project.reject(*first, "sentence")
    results[1].save(project.folder)
    assert len(bicorp.Project.open(project.folder).decisions) == 1
    project.save()
    assert first[0] not in (project.folder / "sentences.tsv").read_text(encoding="utf-8")


def test_added_documents_are_found_and_decisions_kept(project):
    project.accept("wind", "vent")
    project.add(source={"new": "The wind turns the zyzzyva turbines."})
    assert len(project.corpus("source")) == 38 and len(project.decisions) == 1
    assert list(project.search("zyzzyva").uses["id"]) == ["new"]


def test_a_folder_without_results_is_refused(tmp_path):
    with pytest.raises(bicorp.BicorpError):
        bicorp.Project.open(tmp_path)


def test_added_texts_need_ids(project):
    with pytest.raises(bicorp.InputError, match="no ids but positions"):
        project.add(source=["The wind blows."])


def test_a_run_is_saved_as_a_project_and_keeps_what_it_holds(project, paths, given):
    run = bicorp.CorpusPair(*paths, **given).run()
    project.accept("wind", "vent")
    run.save(project.folder)
    assert len(project.decisions) == 1 and project.search("wind").translations[0]["standing"] == "accepted"
    project.add(source={"new": "The wind turns the turbines."})
    with pytest.raises(bicorp.BicorpError, match="add"):
        run.save(project.folder)
    assert len(project.corpus("source")) == 38
