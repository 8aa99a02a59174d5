"""The wall time, processor time and peak memory of one command.

A process starts with the peak memory of the one that spawned it. So the benchmark, which holds whole
corpora, runs this file in a fresh interpreter, and that spawns the command. What is left is a floor of
about 10 MB.
"""

import os
import sys
import time


def main(report: str, *command: str) -> int:
    """Runs a command, writes its three costs to the file `report`, and passes its exit status on."""
    start = time.perf_counter()
    try:
        child = os.posix_spawnp(command[0], command, os.environ)
    except OSError as error:
        print(f"cannot start {command[0]}: {error.strerror}", file=sys.stderr)
        return 127
    _, status, usage = os.wait4(child, 0)
    wall = time.perf_counter() - start
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    with open(report, "w", encoding="utf-8") as file:
        print(wall, usage.ru_utime + usage.ru_stime, peak_bytes, file=file)
    if os.WIFSIGNALED(status):
        print(f"killed by signal {os.WTERMSIG(status)}", file=sys.stderr)
        return 128 + os.WTERMSIG(status)
    return os.WEXITSTATUS(status)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
