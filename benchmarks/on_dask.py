"""Mines two files of sentences on a local Dask cluster whose workers have a memory limit, and kills one
of them during the search. Prints what that found and cost.

It needs Linux, and bicorp's package with `[dask]`.
"""

import argparse
import os
import resource
import signal
import tempfile
import threading
import time
from pathlib import Path
from typing import Any

import distributed

import bicorp.dask
from inputs import read_lines, read_rows, write_lines

WATCH_SECONDS = 0.2


def shards(corpus: Path, count: int, folder: Path) -> list[Path]:
    lines = read_lines(corpus)
    return [write_lines(folder / f"{corpus.stem}-{at}.tsv", lines[at::count]) for at in range(count)]


class Watcher(threading.Thread):
    """Notes the most disk that the job takes, and kills a worker once a partition has been searched."""

    def __init__(self, client: Any, output: Path) -> None:
        super().__init__(daemon=True)
        self.client, self.output, self.disk_bytes, self.has_killed = client, output, 0, False

    def run(self) -> None:
        while True:
            time.sleep(WATCH_SECONDS)
            try:
                files = {path.name: path.stat().st_size for path in self.output.rglob("*")}
            except FileNotFoundError:
                continue
            self.disk_bytes = max(self.disk_bytes, sum(files.values()))
            if not self.has_killed and any(name.startswith("searched-") for name in files):
                # Dask hands out the next task at once, so the worker is in the middle of one.
                time.sleep(1)
                os.kill(min(self.client.run(os.getpid).values()), signal.SIGKILL)
                self.has_killed = True


def peak_megabytes() -> float:
    """Of this worker. `ru_maxrss` would count what its parent held."""
    status = dict(line.split(":", 1) for line in read_lines(Path("/proc/self/status")))
    return int(status["VmHWM"].split()[0]) * 1024 / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "source", "target", "dictionary", "gold":
        parser.add_argument(name, type=Path)
    parser.add_argument("--lang", default="en,fr")
    parser.add_argument("--shards", type=int, default=10)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--memory", default="1GB", help="of each worker")
    given = parser.parse_args()
    library: Any = distributed
    with tempfile.TemporaryDirectory() as scratch:
        sides = [shards(corpus, given.shards, Path(scratch)) for corpus in (given.source, given.target)]
        settings = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
        cluster = library.LocalCluster(n_workers=given.workers, memory_limit=given.memory, **settings)
        with cluster, library.Client(cluster) as client:
            watcher, start = Watcher(client, Path(scratch, "results")), time.perf_counter()
            watcher.start()
            options = {"languages": given.lang.split(","), "dictionary": given.dictionary, "segmented": True}
            found = bicorp.dask.mine(client, *sides, output=watcher.output, **options)
            seconds, peak = time.perf_counter() - start, max(client.run(peak_megabytes).values())
    gold = {(row[0], row[1]) for row in read_rows(given.gold)}
    right = sum((row["source_id"], row["target_id"]) in gold for row in found)
    workers = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(
        f"Recall {right / len(gold):.2f} in {len(found):,} pairs; a worker was killed: {watcher.has_killed}"
    )
    print(f"{seconds:.0f} s; workers' processor time {workers.ru_utime + workers.ru_stime:.0f} s")
    print(f"The largest worker took {peak:,.0f} MB, and the disk {watcher.disk_bytes / 1e6:,.0f} MB")


if __name__ == "__main__":
    main()
