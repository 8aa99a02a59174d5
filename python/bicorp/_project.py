"""A folder of results to work in: search it, read it, correct it and add to it."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from . import _display, _native
from . import _options as keywords
from ._arguments import Arguments
from ._call import arguments, perform
from ._cells import text
from ._display import counted
from ._inputs import Pairs, PathLike
from ._results import Result, Search, Side
from ._table import Table, from_records
from ._warning import warn
from .errors import InputError, OptionError

if TYPE_CHECKING:
    from typing_extensions import Unpack

Kind: TypeAlias = Literal["term", "sentence", "document"]

_DECISION = ("kind", "source", "target", "decision", "source_wording", "target_wording")
_ACTION = ("number", "time", "origin", "undoes", "is_undone", "decided", "withdrawn", "rows")


class Project:
    """The folder that `run` or `bitext` wrote, with the decisions made since.

    Its tables are as they stand now, with those decisions applied, whichever program made them. Ids are
    texts. Each change is one *action*, which is on disk when its method returns, and can be undone.
    """

    folder: Path
    languages: tuple[str, str]
    """The source and target tags."""

    def __init__(self, folder: PathLike) -> None:
        """The same as `Project.open`."""
        self.folder = Path(folder).absolute()
        self._store = _native.Project(self.folder)
        self._tables: dict[str, tuple[int, Table]] = {}
        facts = json.loads(self._store.describe())
        self.languages = facts["languages"]["source"], facts["languages"]["target"]
        for message in facts["warnings"]:
            warn(message)

    @classmethod
    def open(cls, folder: PathLike) -> Project:
        """Opens a folder of results, from this release or an earlier one."""
        return cls(folder)

    def search(self, query: str, **options: Unpack[keywords.Search]) -> Search:
        """A word or phrase of either language, in any inflection: its `translations`, `pairs` and `uses`."""
        found, messages = perform(
            self._store.search, arguments(options, keywords.Search), text("query", query)
        )
        summary = json.loads(found)
        translations = ", ".join(one["target"] for one in summary["translations"])
        pairs, uses = summary["total_pairs"], summary["total_uses"]
        counts = f"{counted(pairs, 'aligned pair')}, {counted(uses, 'other use')}"
        lines = (f"{summary['query']}: {translations or 'no translation'} ({counts})", summary.get("reason"))
        return Search(summary, {}, messages, "\n".join(filter(None, lines)), "pairs")

    def add(self, **options: Unpack[keywords.Add]) -> Result:
        """Adds `source` and `target` documents, keeps what was found and decided, and rewrites the files.

        A document replaces any that has its id, so each needs one: a dict's key, an `id` field or an index.
        """
        given = arguments(options, keywords.Add)
        for side, ids in given.ids.items():
            if ids and list(ids.values()) == list(range(len(ids))) and not options.get("replace_numbered"):
                problem = f"{side} has no ids but positions, which would replace documents of an earlier list"
                raise InputError(f"{problem}; give a dict by id or an `id` field, or replace_numbered=True")
        added, messages = perform(self._store.add, given)
        summary = json.loads(added)
        counts = "{added} added, {replaced} replaced, {removed} removed; {total} in all"
        lines = [
            f"{side.title()} documents: {counts.format(**own)}" for side, own in summary["documents"].items()
        ]
        found = {kind: summary[f"{kind}_pairs"] for kind in ("document", "sentence")}
        lines += [
            f"{kind.title()} pairs: {own['found']} new; {own['total']} in all"
            for kind, own in found.items()
            if own
        ]
        return Result(summary, {}, messages, "\n".join(lines))

    @property
    def sentences(self) -> Table:
        """The sentences that translate each other."""
        return self._table("sentences")

    @property
    def documents(self) -> Table:
        """The pairs of documents that tell the same story."""
        return self._table("documents")

    @property
    def terms(self) -> Table:
        """The terms and their translations."""
        return self._table("terms")

    @property
    def topics(self) -> Table:
        """A row for each topic."""
        return self._table("topics")

    @property
    def clusters(self) -> Table:
        """Each document's topic."""
        return self._table("clusters")

    @property
    def bitext(self) -> Table:
        """The rows of a text and its translation, in a project that `bitext` wrote."""
        return self._table("bitext")

    def corpus(self, side: Side) -> Table:
        """One side's documents, as a corpus for any other call."""
        return from_records(json.loads(self._store.corpus(side)), ("id", "text"))

    def document(self, side: Side, id: str | int) -> dict[str, Any]:
        """One document, whole: its `id`, `text`, and any `title`, `label` and other fields."""
        found = json.loads(self._store.document(side, text("id", id)))
        if found is None:
            raise InputError(f"the {side} corpus has no document `{text('id', id)}`")
        return dict(found)

    def accept(
        self,
        source: str | int,
        target: str | int,
        kind: Kind = "term",
        *,
        source_wording: str | None = None,
        target_wording: str | None = None,
    ) -> int:
        """Accepts two terms, two sentences, or two documents by their ids, and gives the action's number.

        A pair that is not listed is added. A wording is your own text in place of that half.
        """
        given = {"source": source_wording, "target": target_wording}
        wording = {side: None if own is None else text("wording", own) for side, own in given.items()}
        return self._store.revise(_decision(kind, source, target, accepted=True, wording=wording), "[]")

    def reject(self, source: str | int, target: str | int = "", kind: Kind = "term") -> int:
        """Rejects a pair, and gives the action's number. A term with no `target` is marked as not a term."""
        return self._store.revise(_decision(kind, source, target, accepted=False), "[]")

    def withdraw(self, source: str | int, target: str | int = "", kind: Kind = "term") -> int:
        """Makes a pair undecided again, and gives the action's number."""
        return self._store.revise("[]", _decision(kind, source, target, accepted=False))

    def decide(self, decisions: Pairs) -> int:
        """Makes many decisions as one action. It takes what the keyword `decisions` takes, files too."""
        return perform(self._store.decide, Arguments({"decisions": decisions}))[0]

    def undo(self, action: int | None = None) -> int | None:
        """Undoes an action, by default the latest that stands.

        Undoing is an action too. It gives that one's number, or None if there is nothing to undo.
        """
        undoing = json.loads(self._store.undo(action))
        return None if undoing is None else int(undoing["number"])

    @property
    def decisions(self) -> Table:
        """Those that stand, as the keyword `decisions` takes them."""
        return from_records(list(map(_decision_row, json.loads(self._store.decisions()))), _DECISION)

    @property
    def history(self) -> Table:
        """Every action, newest first. Its `time` is in milliseconds since 1970."""
        actions = json.loads(self._store.history())
        for action in actions:
            action["decided"] = list(map(_decision_row, action["decided"]))
            action["withdrawn"] = [_decision_row(one) | {"decision": None} for one in action["withdrawn"]]
        return from_records(actions, _ACTION)

    def save(self, folder: PathLike | None = None) -> None:
        """Writes the result files and `report.html` as they stand now, by default into its own folder."""
        self._store.save(folder or self.folder)

    def _table(self, name: str) -> Table:
        revision = self._store.revision()
        if name not in self._tables or self._tables[name][0] != revision:
            found = self._store.found(name)
            if found is None:
                raise OptionError(f"{self.folder} has no {name}, as the command that wrote it finds none")
            self._tables[name] = revision, Result({}, found).tables[name]
        return self._tables[name][1]

    def __repr__(self) -> str:
        decisions = counted(len(self.decisions), "decision")
        return f"<Project in {self.folder}: {' to '.join(self.languages)}, {decisions}>"

    def _repr_html_(self) -> str:
        return _display.html(repr(self))


def search(results: PathLike, query: str, **options: Unpack[keywords.Search]) -> Search:
    """As `Project.search`, in a folder that `run` wrote."""
    return Project(results).search(query, **options)


def add(results: PathLike, **options: Unpack[keywords.Add]) -> Result:
    """As `Project.add`, to a folder that `run` wrote."""
    return Project(results).add(**options)


def _decision(kind: Kind, source: str | int, target: str | int, **rest: Any) -> str:
    return json.dumps(
        [{"kind": kind, "source": text("source", source), "target": text("target", target), **rest}]
    )


def _decision_row(decision: dict[str, Any]) -> dict[str, Any]:
    wording = decision.get("wording", {})
    pair, verdict = (decision["source"], decision["target"]), "accept" if decision["accepted"] else "reject"
    cells = (decision["kind"], *pair, verdict, wording.get("source"), wording.get("target"))
    return dict(zip(_DECISION, cells, strict=True))
