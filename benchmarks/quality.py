"""The quality of a run, as the text of a table's cell. The scores themselves are bicorp's."""

import json
from pathlib import Path

from inputs import Topics, read_rows, write_lines
from runner import Failed, Run, Runner

# The corpora of true labels hold no real text, so there is no language to detect or to stem.
PLAIN = ("--lang", "en,fr", "--analyzer", "verbatim")


def result(run: Run, name: str) -> Path:
    if not (run.folder / name).is_file():
        raise Failed(f"the command wrote no {name} into its folder for results")
    return run.folder / name


def topics(runner: Runner, run: Run, gold: Topics) -> str:
    # The limit only cuts the work on the Davies-Bouldin index, which is not reported.
    arguments = (result(run, "clusters.tsv"), *gold.truth, *PLAIN, "--exact-limit", "100")
    scores = runner.evaluate("clusters", *arguments)["overall"]
    expected = sum(len(read_rows(path)) for path in gold.truth)
    if scores["documents"] != expected:
        raise Failed(f"clusters.tsv has {scores['documents']} of the {expected} documents")
    return f"NMI {scores['nmi']:.3f}"


def labels(runner: Runner, run: Run, gold: Topics) -> str:
    scores = runner.evaluate("labels", result(run, "labels.tsv"), *gold.truth, *PLAIN)
    return f"Accuracy {scores['target']['accuracy']:.3f}"


def pairs(runner: Runner, found: Path, gold: Path) -> str:
    return f"F1 {runner.evaluate('pairs', found, gold)['f1']:.3f}"


def recall(runner: Runner, found: Path, gold: Path) -> str:
    scores = runner.evaluate("pairs", found, gold)
    return f"Recall {scores['recall']:.2f} in {scores['found']:,} pairs"


def best_cut(ranked: Path, gold: Path) -> Path:
    """Writes the first rows of a table of pairs, as many as give the highest F1."""
    header, *rows = read_rows(ranked) or [[]]
    if header[:2] != ["source_id", "target_id"]:
        raise Failed(f"{ranked.name} must begin with the columns source_id and target_id")
    unfound = {tuple(row) for row in read_rows(gold)}
    total, best, cut = len(unfound), 0.0, len(rows)
    for count, row in enumerate(rows, 1):
        unfound.discard(tuple(row[:2]))
        f1 = 2 * (total - len(unfound)) / (count + total)
        if f1 > best:
            best, cut = f1, count
    return write_lines(ranked.with_name("best-cut.tsv"), map("\t".join, [header, *rows[:cut]]))


def terms(run: Run) -> str:
    """The score in the summary of `experiment lexicon`."""
    lexicon = json.loads(run.stdout)["lexicon"]
    return f"P@1 {lexicon['methods'][0]['precision_at_1']:.2f} on {lexicon['terms']} terms"
