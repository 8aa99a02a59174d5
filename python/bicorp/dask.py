"""`mine`, `align` and `cluster` on corpora in shards, run by a Dask client.

Each side is a list of paths, or one pattern such as `"en/*.tsv.gz"`. The workers must see the shards, the
dictionaries and the output folder under the same paths as the caller.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _commands
from ._inputs import PathLike
from ._results import Result
from ._shards import SIDES, Job, Shards
from .errors import InputError, OptionError

if TYPE_CHECKING:
    from distributed import Client

__all__ = ["align", "cluster", "mine"]


def mine(
    client: "Client",
    source: Shards,
    target: Shards,
    *,
    languages: Sequence[str],
    output: PathLike,
    sample_shards: int = 4,
    **options: Any,
) -> Result:
    """As `bicorp.mine`. Unless a `model` is given, one is trained on the likeliest pairs of all shards.

    It is trained on no more text than `sample_shards` shards of a side hold.
    """
    options = {"languages": languages, **options}
    return _pairs(client, source, target, output, sample_shards, options, "sentences")


def align(
    client: "Client",
    source: Shards,
    target: Shards,
    *,
    languages: Sequence[str],
    output: PathLike,
    sample_shards: int = 4,
    **options: Any,
) -> Result:
    """As `bicorp.align`, with a model as in `mine`."""
    options = {"languages": languages, **options}
    return _pairs(client, source, target, output, sample_shards, options, "documents")


def cluster(
    client: "Client",
    source: Shards,
    target: Shards,
    *,
    languages: Sequence[str],
    output: PathLike,
    sample: int = 20_000,
    **options: Any,
) -> Result:
    """Finds the `topics` of about `sample` documents a side, and writes every document's to `clusters.tsv`.

    That file is not read back. The sizes in `topics` are the sample's, and those in the summary are of all.
    """
    if sample < 1:
        raise OptionError(f"sample is {sample}; it must be at least 1")
    fitting = {name: options.pop(name) for name in _FITTING if name in options}
    with Job.open(client, source, target, output, {"languages": languages, **options}) as job:
        samples = {side: job.sample(side, sample) for side in SIDES}
        if not all(samples.values()):
            raise InputError("no shard of one side holds words to work on; check the paths")
        drawn = [list(chain.from_iterable(samples[side].values())) for side in SIDES]
        model = job.folder / "label-model.json"
        [topics] = job.map(_fit_topics, [(drawn, job.options, fitting, job.folder)])
        shards = [(side, path) for side in SIDES for path in samples[side]]
        tables = [job.folder / f"topics-{number}.tsv" for number in range(len(shards))]
        tasks = [(*shard, model, table, job.options) for shard, table in zip(shards, tables, strict=True)]
        sizes = {side: Counter[str]() for side in SIDES}
        for (side, _), counts in zip(shards, job.map(_assign_topics, tasks), strict=True):
            sizes[side].update(counts)
        job.warn(topics.warnings)
        job.write("clusters.tsv", chain([b"side\tid\ttopic\tscore\tshard\n"], map(Path.read_bytes, tables)))
        job.write("topics.tsv", [topics.files["topics.tsv"]])
    summary = {**topics.summary, "sizes": {side: dict(sizes[side]) for side in SIDES}}
    files = {"topics.tsv": topics.files["topics.tsv"]}
    return Result(summary, files, sorted(job.warned), repr(topics), "topics", {}, job.inputs())


# The options of `cluster` that the other steps do not take, and those that the sample has no more use for.
_FITTING = ("k", "method", "measure", "alpha", "seed", "exact_limit")
_COLUMNS = ("text_column", "id_column", "title_column", "label_column")


def _pairs(
    client: "Client",
    source: Shards,
    target: Shards,
    output: PathLike,
    sample_shards: int,
    options: dict[str, Any],
    unit: str,
) -> Result:
    """The pairs of sentences or of documents. The library says which steps can run, until none is left."""
    if sample_shards < 1:
        raise OptionError(f"sample_shards is {sample_shards}; it must be at least 1")
    with Job.open(client, source, target, output, options, unit, sample_shards) as job:
        while steps := job.ask("pending"):
            job.ask_all({"run": step} for step in steps)
        return job.save(unit)


def _fit_topics(
    drawn: list[list[dict[str, Any]]], options: dict[str, Any], fitting: dict[str, Any], folder: Path
) -> Result:
    """Clusters the sample, and saves a classifier that has learnt its topics."""
    options = {name: value for name, value in options.items() if name not in _COLUMNS}
    corpora = [[{**document, "id": at, "label": None} for at, document in enumerate(side)] for side in drawn]
    topics = _commands.cluster(corpora[0], corpora[1], **options, **fitting)
    for row in topics:
        corpora[SIDES.index(row["side"])][row["id"]]["label"] = str(row["topic"])
    _commands.classify(corpora[0], corpora[1], save_model=True, **options).save(folder)
    return topics


def _assign_topics(side: str, shard: str, model: Path, table: Path, options: dict[str, Any]) -> Counter[str]:
    rows = list(_commands.classify(shard, model=model, **options))
    lines = (f"{side}\t{row['id']}\t{row['label']}\t{row['score']}\t{shard}\n" for row in rows)
    table.write_text("".join(lines), encoding="utf-8")
    return Counter(row["label"] for row in rows)
