"""The benchmark as a command, on data made from the example and with a mock peer."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

BENCHMARKS = Path(__file__).parents[1]
EXAMPLES = BENCHMARKS.parent / "examples"

# It knows the answers: the example's labels, and that sentence i translates sentence i.
MOCK = """
import json, sys
from pathlib import Path

task, source, target, out, examples = sys.argv[1:]
if task == "cluster":
    rows = ["side\\tid\\ttopic"]
    for side, path in (("source", Path(source)), ("target", Path(target))):
        assert not any("label" in json.loads(line) for line in path.read_bytes().splitlines())
        labelled = map(json.loads, Path(examples, path.name).read_bytes().splitlines())
        rows += [f"{side}\\t{document['id']}\\t{document['label']}" for document in labelled]
    Path(out, "clusters.tsv").write_text("\\n".join(rows))
elif task == "mine":
    pairs = [(0, 0), (1, 1), (8, 9), (2, 2), (4, 5), (5, 6), (6, 7), (7, 8), (3, 3)]
    rows = ["source_id\\ttarget_id", *(f"en{a}\\tfr{b}" for a, b in pairs)]
    Path(out, "sentences.tsv").write_text("\\n".join(rows))
elif task == "crash":
    sys.exit("the mock gave up")
"""


def write(path: Path, lines: list[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


@pytest.fixture(scope="module")
def data(tmp_path_factory: pytest.TempPathFactory) -> Path:
    root = tmp_path_factory.mktemp("benchmark") / "data with spaces"
    for language, other in (("en", "en"), ("fr", "ru")):
        lines = (EXAMPLES / f"{language}.jsonl").read_text(encoding="utf-8").splitlines()
        texts = [json.loads(line)["text"].replace("\n", " ") for line in lines]
        write(root / f"topics/news/{language}.jsonl", lines)
        write(root / f"documents/help/{language}.jsonl", lines)
        write(root / f"sentences/news/{language}.tsv", [f"{language}{i}\t{t}" for i, t in enumerate(texts)])
        write(root / f"terms/wind/{language}/all.txt", texts)
        write(root / f"parallel/news/{other}.txt", texts[:30])
    write(root / "documents/help/gold.tsv", ["en-01\tfr-01"])
    write(root / "sentences/news/gold.tsv", [f"en{i}\tfr{i}" for i in range(4)])
    write(root / "terms/wind/gold-single.tsv", ["wind\tvent", "sea\tmer", "wind\tmisprint", "absent\tmer"])
    (root / "dictionaries").mkdir()
    for language in ("fr", "ru"):
        shutil.copy(EXAMPLES / "en-fr.tsv", root / f"dictionaries/en-{language}.tsv")
    write(root / "mock.py", [MOCK])
    write(root / "bicorp", ["#!/bin/sh", f'exec {shlex.quote(sys.executable)} -m bicorp "$@"'])
    (root / "bicorp").chmod(0o755)
    return root


def mock(data: Path, name: str, task: str) -> str:
    words = [sys.executable, str(data / "mock.py"), task, "{source}", "{target}", "{out}", str(EXAMPLES)]
    return f"--peer={name}={shlex.join(words)}"


def benchmark(data: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, str(BENCHMARKS / "benchmark.py"), str(data), "--bin", str(data / "bicorp")]
    return subprocess.run([*command, *arguments], capture_output=True, encoding="utf-8")


def test_all_tables_run(data: Path) -> None:
    peers = mock(data, "paper", "cluster"), mock(data, "mine-encoder", "mine")
    done = benchmark(data, *peers, "--repeats", "1", "--large-documents", "100")
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith("bicorp ")
    assert done.stdout.count("\n## ") == 7
    for expected in (
        "| Peer: the same in scientific Python | NMI 1.000 |",
        "| Peer: an encoder, news | F1 0.750 at its best threshold |",
        " on 2 terms |",
        "| `mine`, en-ru | F1 ",
        "| `align`, 65 documents a side | Recall ",
        "| `run`, news | NMI ",
        ", 100 documents | NMI ",
        "| cluster-encoder | Not run: no `--peer cluster-encoder=COMMAND` |",
        "| sentences-bucc | Not run: no `sentences/bucc/en.tsv` in the data folder |",
    ):
        assert expected in done.stdout


@pytest.mark.parametrize(("task", "cause"), [("crash", "the mock gave up"), ("idle", "no clusters.tsv")])
def test_a_failed_peer_is_named_and_later_rows_still_run(data: Path, task: str, cause: str) -> None:
    done = benchmark(data, "cluster-encoder", mock(data, "cluster-encoder", task), "labels-news", "paper")
    assert done.returncode == 1
    assert "error: cluster-encoder: " in done.stderr and cause in done.stderr
    assert "| cluster-encoder | Failed" in done.stdout and "`classify`, news | Accuracy" in done.stdout
    assert done.stdout.count("\n## ") == 2


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ("topic", "no table or row"),
        ("--peer=labse=true {out}", "a name among"),
        ("--peer=mine-encoder=true {k} {out}", "no placeholder {k}"),
        ("--peer=paper=", "needs {out}"),
        ("--peer=paper=./absent {out}", "cannot find"),
        ("--repeats=0", "1 or more"),
    ],
)
def test_wrong_usage_is_refused_before_any_work(data: Path, argument: str, cause: str) -> None:
    done = benchmark(data, argument)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_peak_memory_is_the_commands_own(tmp_path: Path) -> None:
    def peak(megabytes: int) -> float:
        launcher = [sys.executable, str(BENCHMARKS / "measure.py"), str(tmp_path / "cost")]
        subprocess.run([*launcher, sys.executable, "-c", f"b'x' * {megabytes} * 10**6"], check=True)
        return float((tmp_path / "cost").read_text().split()[2]) / 1e6

    ballast = b"x" * 200 * 10**6
    assert peak(0) < 100 < peak(100) < len(ballast) / 1e6
