"""A keyword of a function that is built on the objects does what its flag does on the command line."""

import json
import shutil

import numpy as np
import pytest
from conftest import EXAMPLES
from test_promises import FLAGS, RELEASED

import bicorp
from bicorp._arguments import flag

pytestmark = pytest.mark.filterwarnings("ignore::bicorp.BicorpWarning")

PAIR = ["en.jsonl", "fr.jsonl"]
DICT = {"dictionary": "en-fr.tsv"}
VECTORS = {"vectors": ["en.npy", "fr.npy"]}
SIMILARITY = {"measure": "VA1", "alpha": "0.25", "seed": "3", "exact_limit": 20}
READING = {
    "dictionary": "wide.csv",
    "dict_columns": "3,2",
    "languages": "en,fr",
    "analyzer": "verbatim",
    "encoding": "latin.txt=latin1",
    "strict": True,
    "text_column": "body",
    "id_column": "key",
    "title_column": "head",
    "label_column": "class",
    "source_lemmas": "lemmas.tsv",
    "target_lemmas": "lemmas.tsv",
    "source_stop_words": "words.txt",
    "target_stop_words": "latin.txt",
    "threads": 2,
    "memory": "4GB",
    "fresh": True,
}
CASES = [
    ("compare", ["en-renamed.jsonl", "fr-renamed.jsonl"], {**READING, "by": "label"}),
    ("compare", PAIR, {**DICT, **SIMILARITY, **VECTORS, "matrices": True}),
    ("compare", PAIR, {"dictionary": "words.xlsx", "sheet": "Sheet1"}),
    ("cluster", PAIR, {**DICT, **SIMILARITY, **VECTORS, "k": "3", "method": "kmedoids"}),
    ("cluster", PAIR, {}),
    (
        "classify",
        ["en.jsonl", "unlabelled.jsonl"],
        {**DICT, **SIMILARITY, **VECTORS, "method": "knn", "neighbours": 3, "save_model": True},
    ),
    ("classify", PAIR, {"model": "label-model.json"}),
    ("select", PAIR, {**DICT, **SIMILARITY, "keywords": "star,wind", "example": "words.txt", "size": 10}),
    ("select", PAIR, {**DICT, "method": "refine", "threshold": 0.1, "per_class": 3, "noise": 0.5}),
    (
        "select",
        PAIR,
        {**DICT, "source_pool": "words.txt", "target_pool": "unlabelled.jsonl", "comparability": 0.5},
    ),
    (
        "align",
        ["en-dated.jsonl", "fr-dated.jsonl"],
        {**DICT, **VECTORS, "precision": 0.5, "window": 1, "segmented": True},
    ),
    ("mine", PAIR, {**DICT, **VECTORS, "precision": "0.9", "exclude": "parallel.txt", "segmented": True}),
    ("mine", PAIR, {**DICT, "train": "parallel.txt", "save_model": True}),
    ("mine", PAIR, {**DICT, "method": "fung-cheung"}),
    ("bitext", PAIR, {**DICT, "segmented": True}),
    ("fragments", PAIR, {**DICT, "method": "munteanu", "shortest": 2, "anchors": 1, "segmented": True}),
    ("terms", PAIR, {**DICT, "words": "words.txt", "candidates": 2, "decisions": "decisions.tsv"}),
    ("terms", PAIR, {**DICT, "terms": 5, "only_new": True, "no_mining": True, "method": "cosine"}),
    (
        "terms",
        PAIR,
        {
            **DICT,
            "terms": 5,
            "include_known": True,
            "no_mining": True,
            "method": "thesaurus",
            "thesaurus": "concepts.ttl",
        },
    ),
    (
        "terms",
        PAIR[:1],
        {"languages": "en", "terms": 5, "source_stop_words": "words.txt", "reference": "en-dated.jsonl"},
    ),
    ("terms", [], {"pairs": "parallel.txt", "languages": "en,fr", "terms": 5}),
    ("concordance", [*PAIR, "wind"], {**DICT, "lines": 2, "candidates": 1, "decisions": "decisions.tsv"}),
    ("concordance", [*PAIR, "wind"], {**DICT, "translation": "vent", "width": 12}),
    (
        "paraphrase",
        [],
        {
            "pairs": "labelled.tsv",
            "train": "labelled.tsv",
            "save_model": True,
            "seed": 1,
            "threshold": 0.3,
            "languages": "en",
            "analyzer": "verbatim",
        },
    ),
    ("paraphrase", PAIR[:1], {"model": "paraphrase-model.json", "encoding": "utf-8", "strict": True}),
    (
        "run",
        PAIR,
        {**DICT, **SIMILARITY, **VECTORS, "topics_only": True, "k": 4, "method": "kmedoids", "by": "label"},
    ),
    (
        "run",
        PAIR,
        {
            **DICT,
            "precision": 0.95,
            "terms": 10,
            "include_known": True,
            "candidates": 2,
            "decisions": "decisions.tsv",
        },
    ),
    ("run", PAIR, {**DICT, "words": "words.txt", "exclude": "parallel.txt", "segmented": True}),
]
# `test_vectors.py` has the encoder. `json` has no effect, and `quiet` hides only a terminal's progress bar.
ELSEWHERE = {"--encoder", "--json", "--quiet", "--help", "--output", "--pairs", "--wordnet"}


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = shutil.copytree(EXAMPLES, tmp_path_factory.mktemp("inputs"), dirs_exist_ok=True)
    shutil.copytree(RELEASED, folder, dirs_exist_ok=True)

    def write(name, lines, encoding="utf-8"):
        (folder / name).write_text("".join(f"{line}\n" for line in lines), encoding=encoding)

    for tag in ("en", "fr"):
        documents = list(
            map(json.loads, (EXAMPLES / f"{tag}.jsonl").read_text(encoding="utf-8").splitlines())
        )
        renamed = (
            {"body": one["text"], "key": one["id"], "class": one["label"], "head": "wind"}
            for one in documents
        )
        write(f"{tag}-renamed.jsonl", map(json.dumps, renamed))
        write(
            f"{tag}-dated.jsonl",
            (json.dumps(one | {"date": f"2020-01-0{1 + at % 9}"}) for at, one in enumerate(documents)),
        )
        np.save(folder / f"{tag}.npy", np.random.default_rng(0).normal(size=(len(documents), 5)).astype("f4"))
    write("unlabelled.jsonl", (json.dumps({"text": one["text"]}) for one in documents))
    dictionary = bicorp.Dictionary(EXAMPLES / "en-fr.tsv", languages="en,fr")
    dictionary.save(folder / "words.xlsx")
    write("wide.csv", (f'note,"{entry["target"]}","{entry["source"]}"' for entry in dictionary))
    write("words.txt", ["wind", "star"])
    write("latin.txt", ["étoile"], "latin-1")
    write("lemmas.tsv", ["word\tlemma", "stars\tstar", "vents\tvent"])
    skos = "http://www.w3.org/2004/02/skos/core#"
    write("concepts.ttl", [f'<urn:a> <{skos}prefLabel> "wind"@en, "vent"@fr .'])
    firsts = [one["text"].split(".")[0].replace("\n", " ") for one in documents]
    unlike = (f"{one}\t{other}\t0" for one, other in zip(firsts, firsts[7:], strict=False))
    write("labelled.tsv", ["first\tsecond\tlabel", *(f"{one}\t{one} ici\t1" for one in firsts), *unlike])
    return folder


def in_single_precision(summary):
    return json.loads(summary, parse_float=np.float32)


@pytest.mark.parametrize(("command", "positional", "options"), CASES)
def test_a_function_gives_what_its_command_gives(command, positional, options, inputs, tmp_path, monkeypatch):
    monkeypatch.chdir(inputs)
    line = ["bicorp", command, *positional]
    for name, value in options.items():
        line += [flag(name), *([] if value is True else value if isinstance(value, list) else [str(value)])]
    summary, text, warnings, files = bicorp._native.call(line)
    result = getattr(bicorp, command)(*positional, **options)
    assert in_single_precision(json.dumps(result.summary)) == in_single_precision(summary)
    assert result.files == files and len(result.warnings) == len(warnings)
    if command == "concordance":
        assert repr(result) == text
    else:
        assert getattr(bicorp, command)(*positional, **options, output=tmp_path).files == files


def test_the_cases_have_every_released_flag_of_those_commands():
    tried = {(command, flag(name)) for command, _, options in CASES for name in options}
    # Every task on a pair reads its corpora by the same code.
    anywhere = {*map(flag, READING), "--sheet", *ELSEWHERE}
    released = {(command.removeprefix("bicorp "), name) for command, name in FLAGS if name[0] == "-"}
    commands = {command for command, _, _ in CASES}
    assert {
        (command, name) for command, name in released - tried if command in commands and name not in anywhere
    } == set()
