"""The package's promises, as of the first release (commit 4c04742).

This file may only grow: add what a later release promises, and never change or remove a line to make a change
pass. The keywords, columns and summary keys come from the tables recorded for the command.
"""

import inspect
import pickle
from pathlib import Path

import numpy as np
import pytest

import bicorp
import bicorp.dask
import bicorp.errors

ROOT = Path(__file__).parents[2]
RELEASED = ROOT / "crates/bicorp/tests/fixtures/released"

PAIR = "source, target"
ON_SHARDS = "client, source, target, *, languages, output"
FUNCTIONS = {
    bicorp.align: PAIR,
    bicorp.bitext: PAIR,
    bicorp.classify: PAIR,
    bicorp.cluster: PAIR,
    bicorp.compare: PAIR,
    bicorp.concordance: f"{PAIR}, term",
    bicorp.dict_convert: "dictionary, file",
    bicorp.dict_info: "dictionary",
    bicorp.dict_learn: "pairs",
    bicorp.dict_lookup: "dictionary, text",
    bicorp.dict_merge: "dictionaries, file",
    bicorp.encode: "corpus, encoder",
    bicorp.evaluate: "kind, *files",
    bicorp.experiment: "name, *files",
    bicorp.fragments: PAIR,
    bicorp.links: "pairs",
    bicorp.mine: PAIR,
    bicorp.paraphrase: "corpus",
    bicorp.recut: "results",
    bicorp.run: PAIR,
    bicorp.score: "pairs",
    bicorp.select: PAIR,
    bicorp.terms: PAIR,
    bicorp.dask.align: f"{ON_SHARDS}, sample_shards",
    bicorp.dask.cluster: f"{ON_SHARDS}, sample",
    bicorp.dask.mine: f"{ON_SHARDS}, sample_shards",
}
CLASSES = {
    bicorp.Comparison: {"comparability", "distances", "lg", "similarity", "va1", "va2"},
    bicorp.Result: {"files", "save", "summary", "tables", "to_pandas", "warnings"},
    bicorp.Table: {"columns", "rows", "to_pandas"},
}
ERRORS = {
    bicorp.BicorpError: [Exception],
    bicorp.BicorpWarning: [UserWarning],
    bicorp.DownloadError: [bicorp.BicorpError, OSError],
    bicorp.FileError: [bicorp.BicorpError, OSError],
    bicorp.InputError: [bicorp.BicorpError, ValueError],
    bicorp.MissingFileError: [bicorp.FileError, FileNotFoundError],
    bicorp.OptionError: [bicorp.BicorpError, ValueError],
    bicorp.TooLargeError: [bicorp.BicorpError, MemoryError],
}
DEFAULTS = {
    bicorp.classify: {"target": None},
    bicorp.fragments: {"source": None, "target": None},
    bicorp.paraphrase: {"corpus": None},
    bicorp.dask.align: {"sample_shards": 4},
    bicorp.dask.cluster: {"sample": 20_000},
    bicorp.dask.mine: {"sample_shards": 4},
}

# Since the first release.
FUNCTIONS |= {bicorp.add: "results", bicorp.search: "results, query"}
FUNCTIONS |= {bicorp.field_terms: "corpus", bicorp.memory_terms: "pairs"}
ERRORS[bicorp.KeywordError] = [bicorp.OptionError, TypeError]
CLASSES |= {
    bicorp.CorpusPair: {
        *("align", "bitext", "classify", "cluster", "compare", "concordance", "fragments", "mine", "run"),
        *("select", "terms", "fit_label_model", "fit_mining_model", "fit_term_ranker"),
        *("languages", "sizes", "summary", "warnings"),
    },
    bicorp.Dictionary: {"entries", "languages", "lookup", "save", "to_pandas"},
    bicorp.LabelModel: {"classify", "labels"},
    bicorp.MiningModel: {"languages", "training_pairs"},
    bicorp.ParaphraseModel: {"accuracy", "fit", "mine", "score"},
    bicorp.Project: {
        *("open", "folder", "languages", "search", "add", "save", "corpus", "document"),
        *("bitext", "clusters", "documents", "sentences", "terms", "topics"),
        *("accept", "reject", "withdraw", "decide", "undo", "decisions", "history"),
    },
    bicorp.Search: {"pairs", "tables", "translations", "uses"},
    bicorp.TermRanker: {"concordance", "held_out", "translate"},
}


def recorded(name):
    """A table of the command's promises: each line's items, by its first two cells."""
    text = (ROOT / "crates/bicorp-cli/tests/binary/promises" / name).read_text(encoding="utf-8")
    rows = (line.split("\t") for line in text.splitlines())
    return {(first, second): items for first, second, *items in rows}


FLAGS, FILES, KEYS = map(recorded, ["flags.tsv", "files.tsv", "keys.tsv"])


def test_only_the_listed_names_are_exported():
    exported = {getattr(module, name) for module in (bicorp, bicorp.dask) for name in module.__all__}
    assert exported == {*FUNCTIONS, *CLASSES, *ERRORS, bicorp.__version__}
    assert {name for name in vars(bicorp) if name[0] != "_"} - {*bicorp.__all__} == {"dask", "errors"}


def test_arguments_keep_their_names_and_options_are_keywords():
    for function, expected in FUNCTIONS.items():
        given = inspect.signature(function).parameters.values()
        bare = inspect.Signature([inspect.Parameter(each.name, each.kind) for each in given])
        assert str(bare) == f"({expected}, **options)"


def test_results_keep_their_attributes():
    for kind, expected in CLASSES.items():
        assert {name for name in [*vars(kind), *kind.__annotations__] if name[0] != "_"} == expected


def test_optional_arguments_keep_their_defaults():
    for function, defaults in DEFAULTS.items():
        parameters = inspect.signature(function).parameters
        assert {name: parameters[name].default for name in defaults} == defaults


def test_errors_keep_their_bases_and_their_module():
    for error, bases in ERRORS.items():
        assert all(issubclass(error, base) for base in bases)
        assert getattr(bicorp.errors, error.__name__) is error


class Intercepted(Exception):
    """Holds the arguments of a call that was not run."""


def test_every_released_flag_is_a_keyword(monkeypatch):
    """`test_flags.py` shows that each has its flag's effect."""

    def intercept(arguments, *_):
        raise Intercepted(arguments)

    monkeypatch.setattr(bicorp._arguments.Arguments, "give_to", intercept)
    renamed = {"--dict": "dictionary", "--lang": "languages"}
    checked = 0
    for (command, flag), items in FLAGS.items():
        words = command.split()[1:]
        has_kinds = words[:1] in (["evaluate"], ["experiment"])
        function = getattr(bicorp, words[0] if has_kinds else "_".join(words), None)
        if function is None or flag == "--help" or flag[0] != "-" or (has_kinds and len(words) == 1):
            continue
        required = [name for name in FUNCTIONS[function].split(", ") if name[0] != "*"]
        arguments = {name: words[1] if has_kinds else "x" for name in required}
        keyword = renamed.get(flag, flag.lstrip("-").replace("-", "_"))
        arguments[keyword] = True if "values=0" in items else ["x", "y"] if "values=2" in items else "x"
        with pytest.raises(Intercepted) as call:
            function(**arguments)
        [given] = call.value.args
        own = "language" if (words, keyword) == (["paraphrase"], "languages") else keyword
        assert given.keywords[own] is True or Path(given.keywords[own][0]).name == "x"
        checked += 1
    assert checked > 550


def assert_as_released(result, run, main=None):
    """Checks a result against the command's run of that name. `main` is its main table."""
    assert isinstance(result, bicorp.Result) and isinstance(result.warnings, list)
    for key in KEYS[run, "--json"]:
        name = key.split(":")[0]
        assert name in result.summary and hasattr(result, name)
    for (its_run, name), columns in FILES.items():
        if its_run == run:
            assert isinstance(result.files[name], bytes)
            if name.endswith(".tsv") and columns:
                stem = name.removesuffix(".tsv").replace("-", "_")
                assert getattr(result, stem) is result.tables[stem]
                assert result.tables[stem].columns[: len(columns)] == columns
    if main:
        table = result.tables[main]
        assert list(result) == list(table) == table.rows and len(result) == len(table) > 0
        assert isinstance(table, bicorp.Table) and list(table[0]) == table.columns
        assert result.to_pandas().equals(table.to_pandas())
        assert result.to_pandas(table=main).equals(table.to_pandas())


def test_the_main_job(paths, given, tmp_path):
    result = bicorp.run(source=paths[0], target=paths[1], k=5, precision=0.95, by=["label"], **given)
    assert_as_released(result, "run", "topics")
    assert len(result.topics) == 5 and result.sentences[0]["score"] > 0.95
    result.save(folder=tmp_path)
    assert (tmp_path / "report.html").read_bytes() == result.files["report.html"]
    assert pickle.loads(pickle.dumps(result)).summary == result.summary


def test_comparability_and_topics(paths, documents, texts, given, tmp_path):
    comparison = bicorp.compare(*paths, matrices=True, alpha=0.5, measure="va2", **given)
    assert_as_released(comparison, "compare")
    assert isinstance(comparison, bicorp.Comparison)
    assert min(comparison.lg, comparison.va1, comparison.va2) > 0.9
    assert comparison.comparability().shape == (37, 32)
    assert comparison.similarity(side="source").shape == (37, 37)
    assert comparison.distances(side="target").shape == (32, 32)

    topics = bicorp.cluster(*paths, k=5, seed=1, exact_limit=1000, output=tmp_path, **given)
    assert_as_released(topics, "cluster", "clusters")
    assert_as_released(bicorp.evaluate("clusters", tmp_path / "clusters.tsv", *paths), "evaluate-clusters")
    labels = bicorp.classify(documents[0], texts[1], save_model=True, **given)
    assert_as_released(labels, "classify", "labels")
    labels = bicorp.classify(texts[1], model=RELEASED / "label-model.json")
    assert_as_released(labels, "classify-model", "labels")
    assert_as_released(bicorp.select(*paths, keywords=["star"], **given), "select-demand", "selection")
    assert_as_released(bicorp.experiment("synthetic", tests=1, steps=1), "synthetic")


def test_translations(paths, given, tmp_path):
    parallel = RELEASED / "parallel.txt"
    assert_as_released(bicorp.align(*paths, precision=0.5, **given), "align", "documents")
    assert_as_released(bicorp.mine(*paths, exclude=["A cat"], output=tmp_path, **given), "mine", "sentences")
    assert_as_released(bicorp.recut(results=tmp_path, precision=0.95), "recut", "sentences")
    assert_as_released(bicorp.score(pairs=parallel, **given), "score", "sentences")
    assert_as_released(bicorp.fragments(pairs=parallel, **given), "fragments-pairs", "fragments")
    assert_as_released(bicorp.links(pairs=parallel, tokenized=True), "links")
    terms = bicorp.terms(*paths, candidates=2, decisions=RELEASED / "decisions.tsv", **given)
    assert_as_released(terms, "terms", "terms")
    assert_as_released(bicorp.concordance(*paths, term="panels", lines=2, **given), "concordance")
    found = bicorp.paraphrase(pairs=[("A big cat", "A large cat")], model=RELEASED / "paraphrase-model.json")
    assert_as_released(found, "paraphrase-pairs", "paraphrases")


def test_dictionaries(given, tmp_path):
    learnt = bicorp.dict_learn(pairs=RELEASED / "parallel.txt", min_links=2, languages=("en", "fr"))
    assert_as_released(learnt, "dict-learn", "dictionary")
    assert bicorp.dict_info(dictionary=learnt).summary[0]["entries"] == len(learnt)
    assert [row["target"] for row in bicorp.dict_lookup(dictionary={"cat": "chat"}, text="cat")] == ["chat"]
    bicorp.dict_convert(dictionary=given["dictionary"], file=tmp_path / "a.csv")
    merged = bicorp.dict_merge(dictionaries=[tmp_path / "a.csv"] * 2, file=tmp_path / "b.tsv")
    assert merged.entries == bicorp.dict_info(given["dictionary"]).summary[0]["entries"]


def test_encode():
    vectors = bicorp.encode(corpus=["wind", "rain"], encoder=Path(__file__).parent / "encoders/bert")
    assert vectors.dtype == np.float32 and len(vectors) == 2


def test_faults_keep_their_kinds(paths, given, tmp_path):
    with pytest.raises(bicorp.OptionError):
        bicorp.compare(*paths, no_such_option=1)
    with pytest.raises(bicorp.InputError):
        bicorp.compare([""], [""], **given)
    with pytest.raises(bicorp.MissingFileError):
        bicorp.compare(tmp_path / "absent.jsonl", paths[1], **given)
    with pytest.raises(bicorp.FileError):
        bicorp.compare(*paths, output=paths[0] / "results", **given)
    with pytest.raises(bicorp.TooLargeError):
        bicorp.compare(*paths, memory="1MB", **given)
    damaged = tmp_path / "damaged.jsonl"
    damaged.write_bytes(paths[0].read_bytes() + b"{\n")
    with pytest.warns(bicorp.BicorpWarning):
        assert bicorp.compare(damaged, paths[1], **given).warnings
