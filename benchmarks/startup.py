"""How long `tieout --help` takes, over importing Typer and Rich, as a ratio within one run.

    python -m benchmarks.startup [RUNS]

Each is a fresh process, and they take turns, so that other load falls on all alike. Rich is
imported in two ways: its console alone, and with the parts of it that Typer draws any help with.
"""

import resource
import statistics
import subprocess
import sys
from pathlib import Path

RUNS = 15
HELP = (str(Path(sys.executable).with_name("tieout")), "--help")
IMPORTS = ("import typer, rich.console", "import typer, typer.rich_utils")


def cpu_seconds(command: tuple[str, ...]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(runs: int) -> None:
    commands = [HELP, *((sys.executable, "-c", statement) for statement in IMPORTS)]
    rounds = [[cpu_seconds(command) for command in commands] for _ in range(runs)]
    helping, *importing = map(statistics.median, zip(*rounds, strict=True))
    print(f"tieout --help: {helping * 1000:.0f} ms of CPU")
    for statement, taken in zip(IMPORTS, importing, strict=True):
        print(f"over `{statement}` ({taken * 1000:.0f} ms): {helping / taken:.2f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else RUNS)
