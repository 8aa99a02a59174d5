"""The typed keywords are the commands' flags, and a wrong one is refused."""

import inspect
import re
import subprocess
import sys

import pytest

import bicorp
from bicorp import _commands, _options

RENAMED = {"dict": "dictionary", "lang": "languages"}
KINDS = {
    "evaluate": ["clusters", "labels", "knn", "retrieval", "pairs", "links", "fragments", "ladder"],
    "experiment": ["dilution", "lexicon", "sweep", "synthetic"],
}
FUNCTIONS = [
    name for name, value in vars(_commands).items() if name in bicorp.__all__ and inspect.isfunction(value)
]


def flags(*command):
    shown = subprocess.run(
        [sys.executable, "-m", "bicorp", *command, "-h"], capture_output=True, text=True, check=True
    )
    found = re.findall(r"^ {2,6}(?:-\w, )?--?([a-z-]+)", shown.stdout, re.MULTILINE)
    return {RENAMED.get(flag, flag.replace("-", "_")) for flag in found} - {"help"}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_has_a_keyword_for_each_flag(name):
    parameters = inspect.signature(getattr(bicorp, name)).parameters
    typed = getattr(_options, parameters["options"].annotation.removesuffix("]").split(".")[1])
    commands = [[name, kind] for kind in KINDS[name]] if name in KINDS else [name.split("_")]
    named = {*parameters, *(["output"] if "file" in parameters else [])}
    named |= {"include_known"} if name in ("run", "terms") else set()
    assert (
        set().union(*(flags(*command) for command in commands)) - named
        == typed.__annotations__.keys() - named
    )


def test_a_wrong_keyword_is_a_type_error(paths, given):
    pair = bicorp.CorpusPair(*paths, **given)
    for call in (
        lambda: bicorp.mine(*paths, precison=0.9),
        lambda: bicorp.CorpusPair(*paths, precison=0.9),
        lambda: bicorp.Dictionary(given["dictionary"], precison=None),
        lambda: pair.mine(precison=0.9),
    ):
        with pytest.raises(TypeError, match="precison="):
            call()
    # The pair has been analysed already.
    with pytest.raises(TypeError, match="analyzer="):
        pair.mine(analyzer="verbatim")


def test_a_type_checker_knows_them(tmp_path):
    program = [
        "import bicorp",
        'pair = bicorp.CorpusPair(["a"], "b.jsonl", dictionary=bicorp.Dictionary({"a": "b"}))',
        'mean: float = pair.mine(precision=0.9).tables["sentences"]["score"].mean()',
        "pair.mine(precison=0.9)",
        'bicorp.cluster("a", "b", k="five")',
    ]
    command = [sys.executable, "-m", "mypy", "--strict", "--cache-dir", tmp_path, "-c", "\n".join(program)]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert re.findall(r"^<string>:(\d+): error", report, re.MULTILINE) == ["4", "5"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": "five"}, "k is `five`; it must be a whole number"),
        ({"k": -1}, "k is -1"),
        ({"alpha": 2}, "between 0 and 1"),
        ({"method": "kmeans"}, "one of joint, kmedoids"),
        ({"threads": 0}, "from 1 to"),
        ({"memory": "lots"}, "a number and a unit"),
    ],
)
def test_a_wrong_value_is_named(options, message, paths, given):
    with pytest.raises(bicorp.OptionError, match=message):
        bicorp.CorpusPair(*paths, **given).cluster(**options)
