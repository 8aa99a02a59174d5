"""Prints the manual's tables in Markdown: bicorp's quality, wall time, processor time and peak
memory, beside peers that are measured in the same run. It needs Linux or macOS.
"""

import argparse
import shlex
import shutil
import sys
import tempfile
import textwrap
from fnmatch import fnmatchcase
from pathlib import Path

import printing
from cases import PEERS, TABLES, Row
from inputs import LARGE, Data, Missing
from printing import Line
from runner import PLACEHOLDER, Command, Failed, Runner, execute

REFERENCE = """\
the data folder, all in UTF-8; a row whose files are absent says so:
  dictionaries/en-{fr,zh,ja,ru,ar}.tsv     word TAB translation
  topics/{news,packages}/{en,fr}.jsonl     id, label, text and optionally title
  documents/help/{en,fr}.jsonl             id and text
  sentences/{news,bucc,help}/{en,fr}.tsv   id TAB sentence
  sentences/occitan/{oc,es}.tsv            the same
  sentences/chuvash/{cv,ru}.tsv            the same
  documents/*/gold.tsv                     source id TAB target id
  sentences/*/gold.tsv                     the same
  haystack/{en,fr}.txt.gz                  a sentence on each line
  parallel/news/{en,zh,ja,ru,ar}.txt       aligned lines; a third go to both sides, a third to each
  terms/wind/{en,fr}/*.txt                 a document in each file
  terms/wind/gold-{single,multi}.tsv       term TAB translation
  No TSV file has a header. The large corpus is spliced from topics/news. It takes about 300 MB
  of the temporary folder ($TMPDIR), which is removed at the end.

peers:
  A peer's COMMAND is split as a shell would split it, but no shell runs it: set variables with
  `env`. It must exit with 0, and wait for its own processes so that their time counts. Its peak
  memory is that of its largest process. Its result is a TSV file with a header.

  paper, cluster-encoder  write {out}/clusters.tsv, with a row for every document and the columns
                          side (source or target), id and topic (shared by the two languages)
  mine-encoder            writes {out}/sentences.tsv, whose first columns are source_id and
                          target_id, best pair first; it is scored at its best threshold

  {source} {target}   en.jsonl and fr.jsonl without labels; for mine-encoder, en.tsv and fr.tsv
  {dictionary}        dictionaries/en-fr.tsv
  {out}               an empty folder
  {threads}           the value of --threads
  {k}                 the number of classes; not for mine-encoder
  {labelled_source}   for a cluster-encoder that cannot run without labels; it must not use them
                      to cluster

example:
  python3 benchmarks/benchmark.py DATA paper 'sentences-*' --bin target/release/bicorp \\
      --peer 'paper=python3 peer.py {source} {target} {dictionary} {k} {out}'

The exit status is 1 if a row failed, though the other rows still run, and 2 for wrong usage.

tables, and their rows:
"""


def peer(argument: str) -> tuple[str, Command]:
    name, _, template = argument.partition("=")
    if name not in PEERS:
        raise argparse.ArgumentTypeError(f"give NAME=COMMAND, with a name among {', '.join(PEERS)}")
    try:
        command = tuple(shlex.split(template))
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{name}: {error}") from error
    used = set(PLACEHOLDER.findall(template))
    if unknown := used - set(PEERS[name]):
        raise argparse.ArgumentTypeError(f"{name} has no placeholder {{{min(unknown)}}}")
    if "out" not in used:
        raise argparse.ArgumentTypeError(f"the command of {name} needs {{out}}, the folder for its result")
    if not shutil.which(command[0]):
        raise argparse.ArgumentTypeError(f"{name}: cannot find the program {command[0]}")
    return name, command


def positive(argument: str) -> int:
    if int(argument) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(argument)


def matches(pattern: str, table: str, row: str) -> bool:
    return pattern == table or fnmatchcase(row, pattern)


def parse() -> argparse.Namespace:
    names = (
        textwrap.fill(
            " ".join(row for row in table.rows if row != name) or "(one row)",
            width=99,
            initial_indent=f"  {name:<17}",
            subsequent_indent=" " * 19,
            break_on_hyphens=False,
        )
        for name, table in TABLES.items()
    )
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog=REFERENCE + "\n".join(names),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("data", type=Path, metavar="DATA", help="the data folder")
    add(
        "names", nargs="*", default=[], metavar="NAME", help="tables or rows to run, * allowed (default: all)"
    )
    add("--bin", default="bicorp", metavar="PATH", help="the command to measure (default: %(default)s)")
    add("--peer", type=peer, action="append", default=[], metavar="NAME=COMMAND", help="may be repeated")
    for option, default, meaning in (
        ("--threads", 2, "bicorp's threads"),
        ("--repeats", 3, "runs of each side in the table `paper`"),
        ("--large-documents", sum(LARGE.values()), "the size of the large corpus, over both languages"),
    ):
        add(option, type=positive, default=default, metavar="N", help=f"{meaning} (default: %(default)s)")
    arguments = parser.parse_intermixed_args()
    if not arguments.data.is_dir():
        parser.error(f"{arguments.data} is not a folder")
    if not shutil.which(arguments.bin):
        parser.error(f"cannot find the program {arguments.bin}; name bicorp with --bin")
    for pattern in arguments.names:
        if not any(matches(pattern, name, row) for name, table in TABLES.items() for row in table.rows):
            parser.error(f"no table or row is named {pattern}; --help lists them")
    return arguments


def attempt(name: str, row: Row, runner: Runner, data: Data, lines: list[Line]) -> bool:
    """Adds a row's lines, as far as it gets, and tells whether nothing failed."""
    print(name, file=sys.stderr)
    try:
        for line in row(runner, data):
            lines.append(line)
    except Missing as absent:
        lines.append(Line(name, f"Not run: {absent}"))
    except (Failed, OSError, ValueError, KeyError) as error:
        # Malformed data must not cost the rest of a long run either.
        problem = f"a record lacks the field {error}" if isinstance(error, KeyError) else error
        print(f"error: {name}: {problem}", file=sys.stderr)
        lines.append(Line(name, "Failed: see standard error"))
        return False
    return True


def main() -> int:
    arguments, sound = parse(), True
    patterns = arguments.names or ["*"]
    version = execute([arguments.bin, "--version"]).strip()
    print(printing.heading(version, arguments.threads, arguments.repeats), flush=True)
    with tempfile.TemporaryDirectory(prefix="bicorp-benchmark-") as folder:
        scratch = Path(folder)
        data = Data(arguments.data.resolve(), scratch, arguments.large_documents)
        runner = Runner(arguments.bin, dict(arguments.peer), arguments.threads, arguments.repeats, scratch)
        for name, table in TABLES.items():
            lines: list[Line] = []
            for row_name, row in table.rows.items():
                if any(matches(pattern, name, row_name) for pattern in patterns):
                    sound &= attempt(row_name, row, runner, data, lines)
            if lines:
                print(printing.table(table.title, lines), flush=True)
    return 0 if sound else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failed as failure:
        sys.exit(f"error: {failure}")
    except KeyboardInterrupt:
        sys.exit(130)
