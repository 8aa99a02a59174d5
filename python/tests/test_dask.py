import csv
import json
import os
import random
import signal
import sys
from pathlib import Path

import cloudpickle
import pytest
from distributed import Client, LocalCluster, WorkerPlugin
from sklearn.metrics import normalized_mutual_info_score

import bicorp
import bicorp.dask


@pytest.fixture(scope="module")
def client():
    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(processes=True, **settings) as cluster, Client(cluster) as client:
        yield client


def sharded(folder, corpora, count):
    for side, documents in zip("ab", corpora, strict=True):
        for number in range(count):
            lines = (json.dumps(document) + "\n" for document in documents[number::count])
            (folder / f"{side}{number}.jsonl").write_text("".join(lines))
    return str(folder / "a*.jsonl"), sorted(folder.glob("b*.jsonl"))


@pytest.fixture(scope="module")
def invented():
    """Two made-up languages with 600 sentences each, of which the first 200 are translations."""
    chance = random.Random(0)
    words = [
        ["".join(chance.choices(letters, k=7)) for _ in range(1500)] for letters in ("abdegiko", "lmnprsuy")
    ]
    meanings = [chance.choices(range(1500), [1 / (20 + at) for at in range(1500)], k=12) for _ in range(1000)]
    corpora = [
        [{"id": f"s{at}", "text": " ".join(words[side][word] for word in meanings[at])} for at in numbers]
        for side, numbers in enumerate([range(600), [*range(200), *range(600, 1000)]])
    ]
    for corpus in corpora:
        chance.shuffle(corpus)
    return corpora, {"dictionary": list(zip(*words, strict=True))[::2], "languages": ("oc", "br")}


def f1(pairs):
    return 2 * sum(pair["source_id"] == pair["target_id"] for pair in pairs) / (len(pairs) + 200)


@pytest.mark.parametrize(("command", "sample_shards"), [("mine", 3), ("mine", 1), ("align", 3), ("align", 1)])
def test_shards_give_what_one_machine_gives(command, sample_shards, client, invented, tmp_path):
    corpora, given = invented
    shards = sharded(tmp_path, corpora, 3)
    found = getattr(bicorp.dask, command)(
        client, *shards, output=tmp_path / "out", sample_shards=sample_shards, **given
    )
    assert f1(found) > max(0.9, f1(getattr(bicorp, command)(*corpora, **given)) - 0.02)
    assert not list((tmp_path / "out").glob(".bicorp-shards-*"))


class Killer(WorkerPlugin):
    """Kills the first worker that starts a task once the search has begun."""

    def __init__(self, folder):
        self.folder = folder

    def transition(self, key, start, finish, **_):
        if finish == "executing" and any(self.folder.glob("*/.bicorp-shards-*/routed-0-*")):
            try:
                Path(self.folder, "killed").touch(exist_ok=False)
            except FileExistsError:
                return
            os.kill(os.getpid(), signal.SIGKILL)


def test_a_worker_killed_as_it_starts_a_task_changes_nothing(client, invented, tmp_path):
    corpora, given = invented
    shards, given = sharded(tmp_path, corpora, 2), {**given, "sample_shards": 1}
    whole = bicorp.dask.mine(client, *shards, output=tmp_path / "whole", **given)
    cloudpickle.register_pickle_by_value(sys.modules[__name__])
    client.register_plugin(Killer(tmp_path), name="killer")
    try:
        broken = bicorp.dask.mine(client, *shards, output=tmp_path / "broken", **given)
    finally:
        # A worker that is still starting has no plugin to remove, and would raise.
        client.wait_for_workers(2, timeout=300)
        client.unregister_worker_plugin("killer")
    assert (tmp_path / "killed").exists() and broken.files == whole.files


def test_a_saved_model_needs_no_dictionary(client, invented, tmp_path):
    corpora, given = invented
    shards, options = sharded(tmp_path, corpora, 3), {"languages": given["languages"], "sample_shards": 1}
    bicorp.dask.mine(client, *shards, output=tmp_path / "first", save_model=True, **given)
    model = bicorp.MiningModel.load(tmp_path / "first/mining.model")
    assert f1(bicorp.dask.mine(client, *shards, output=tmp_path / "second", model=model, **options)) > 0.9


def test_one_machine_can_work_on_disk(paths, given, tmp_path):
    on_disk = bicorp.mine(*paths, on_disk=True, output=tmp_path, **given)
    assert on_disk.files["sentences.tsv"] == bicorp.mine(*paths, **given).files["sentences.tsv"]
    with pytest.raises(bicorp.OptionError, match="output folder"):
        bicorp.mine(*paths, on_disk=True, **given)


def test_repeats_and_ids_are_settled_across_shards(client, texts, given, tmp_path):
    for side, name in zip(texts, "ab", strict=True):
        for copy in range(2):
            (tmp_path / f"{name}{copy}.jsonl").write_text(
                "".join(json.dumps({"id": at, "text": text}) + "\n" for at, text in enumerate(side))
            )
    found = bicorp.dask.mine(client, tmp_path / "a*", tmp_path / "b*", output=tmp_path / "out", **given)
    counts = found.mining["sentences"]["source"]
    assert counts["duplicates"] >= counts["total"] / 2
    assert len({row["source_text"] for row in found}) == len(found) > 5
    assert all(row["source_id"].startswith(f"{tmp_path / 'a0.jsonl'}:") for row in found)


def test_topics_of_a_sample_reach_every_document(client, documents, given, tmp_path):
    shards = sharded(tmp_path, documents, 2)
    found = bicorp.dask.cluster(client, *shards, output=tmp_path / "out", k=5, sample=28, **given)
    with open(tmp_path / "out/clusters.tsv", encoding="utf-8") as file:
        topics = {(row["side"], row["id"]): row["topic"] for row in csv.DictReader(file, delimiter="\t")}
    sides = zip(("source", "target"), documents, strict=True)
    labels = {(side, document["id"]): document["label"] for side, corpus in sides for document in corpus}
    assert topics.keys() == labels.keys() and len(found.topics) == 5
    assert sum(found.sizes["source"].values()) == len(documents[0])
    assert normalized_mutual_info_score(list(labels.values()), [topics[key] for key in labels]) > 0.6


def test_a_workers_error_keeps_its_kind(client, paths, given, tmp_path):
    with pytest.raises(bicorp.MissingFileError, match="no shard"):
        bicorp.dask.mine(client, tmp_path / "*.tsv", paths[1], output=tmp_path, **given)
    with pytest.raises(bicorp.OptionError, match="between 0 and 1"):
        bicorp.dask.mine(client, *paths, output=tmp_path, precision=2, **given)
    with pytest.raises(bicorp.OptionError, match="one machine only"):
        bicorp.dask.mine(client, *paths, output=tmp_path, method="munteanu", **given)


def test_an_empty_shard_is_left_out_and_no_input_is_replaced(client, paths, given, tmp_path):
    (tmp_path / "empty.jsonl").touch()
    (tmp_path / "sentences.en").write_text("A test set.")
    shards, excluded = [tmp_path / "empty.jsonl", paths[0]], tmp_path / "sentences.en"
    with pytest.warns(bicorp.BicorpWarning, match="empty.jsonl holds no words"):
        found = bicorp.dask.mine(client, shards, paths[1], exclude=excluded, output=tmp_path, **given)
    assert len(found) > 5 and excluded.read_text() == "A test set."


def test_the_workers_warnings_reach_the_caller(client, paths, given, tmp_path):
    with pytest.warns(bicorp.BicorpWarning, match="swapped"):
        bicorp.dask.mine(client, paths[1], paths[0], output=tmp_path, **given)


def test_a_dictionary_object_reaches_the_workers(client, invented, tmp_path):
    corpora, given = invented
    options = {**given, "dictionary": bicorp.Dictionary(given["dictionary"])}
    assert (
        f1(bicorp.dask.mine(client, *sharded(tmp_path, corpora, 1), output=tmp_path / "out", **options)) > 0.8
    )
