"""Memory and time on files made to be costly, each just within the limits or far beyond them.

    python -m benchmarks.limits [SHAPE...]

Each runs in a process of its own with 700 MB of address space, and must end in a result or a
refusal. Read the times against those of the first shape, which is the size of a usual 10-K.
"""

import gzip
import random
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import tieout
from tieout.errors import TieoutError

CAP = 700 * 2**20
OPENING = "<html><body><p>FORM 10-K</p><p><b>Item 1A. Risk Factors</b></p>"
TYPED = "FORM 10-K\n\nItem 1A. Risk Factors\n\n"
WORDS = [f"{a}{b}{c}" for a in "bcdfgmnprst" for b in ("al", "en", "or") for c in "aeiouy"]

Shape = Callable[[random.Random], str]


def _sentence(chance: random.Random, words: int) -> str:
    return " ".join(chance.choices(WORDS, k=words)).capitalize() + f" ${chance.randrange(999)}. "


def _prose(paragraphs: int, sentences: int, words: int) -> Shape:
    return lambda chance: (
        OPENING
        + "".join(
            f"<p>{''.join(_sentence(chance, words) for _ in range(sentences))}</p>"
            for _ in range(paragraphs)
        )
    )


def _table(rows: int, columns: int, cell: str) -> Shape:
    def row(chance: random.Random) -> str:
        cells = (cell.format(chance.randrange(1, 999)) for _ in range(columns))
        return f"<tr><td>{chance.choice(WORDS)}</td>{''.join(cells)}</tr>"

    return lambda chance: f"{OPENING}<table>{''.join(row(chance) for _ in range(rows))}</table>"


def _repeated(text: str, times: int, opening: str = OPENING) -> Shape:
    return lambda _: opening + text * times


SHAPES: dict[str, Shape] = {
    "ordinary": _prose(700, 4, 22),
    "tiny paragraphs, beyond": _repeated("<p>a</p>", 1_900_000),
    "tiny paragraphs, within": _prose(59_000, 1, 2),
    "most prose": _prose(9_900, 4, 27),
    "long sentences": _prose(24, 1, 48_000),
    "one paragraph, beyond": _repeated("ab ", 25_000_000, OPENING + "😀"),
    "entities": _repeated("&#128512;", 8_000_000),
    "empty elements": _repeated("<i></i>", 1_990_000),
    "changes of look": _repeated("<b>ab</b>cd ", 490_000),
    "most cells": _table(7_000, 50, "<td>{}</td>"),
    "header cells": _table(790, 490, "<td colspan={}><b>a</b></td>"),
    "tall cells": _table(9_000, 1, "<td rowspan=9999>{}</td>"),
    "nested tables": _repeated("<p>A b.</p>", 50_000, OPENING + "<table><tr><td>" * 1_600),
    "nested tags": _repeated("ab ", 1_000_000, OPENING + "<ix:nonFraction>" * 4_000),
    "facts": _repeated("<ix:nonFraction name=a></ix:nonFraction>", 1_500_000),
    "item headings": _repeated("<p>Item 2. Properties</p>", 50_000),
    "notes": _repeated("<p>Notes to Financial Statements</p><p>Note 2. Debt</p>", 29_000),
    "typed rows": _repeated("a\n\n", 1_900_000, TYPED),
    "typed columns": _repeated("1    ", 1_100_000, TYPED),
    "documents": _repeated("<DOCUMENT><TYPE>10-K<TEXT></TEXT>", 2_000_000, ""),
}


def _try(old: bytes, new: bytes) -> str:
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    report = []
    steps: dict[str, Callable[[], object]] = {
        "parse": lambda: tieout.parse(new),
        "check": lambda: tieout.check("Sales were $12 million, up 5%.", new),
        "diff": lambda: tieout.diff(old, new),
    }
    for name, step in steps.items():
        started, outcome = time.process_time(), ""
        try:
            step()
        except TieoutError as error:
            outcome = f" refused ({str(error)[:60]})"
        except MemoryError:
            outcome = " OUT OF MEMORY"
        status = Path("/proc/self/status").read_text()
        peak = int(status.partition("VmHWM:")[2].split()[0]) // 1024
        report.append(f"{name} {time.process_time() - started:.1f} s {peak} MB{outcome}")
        if outcome and name == "parse":
            break
    return "; ".join(report)


def main(names: list[str]) -> None:
    for name in names or SHAPES:
        old, new = (gzip.compress(SHAPES[name](random.Random(n)).encode(), 1) for n in (1, 2))
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            print(f"{name}: {process.submit(_try, old, new).result()}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
