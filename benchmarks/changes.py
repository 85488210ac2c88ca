"""What comparing two 10-Ks costs, as ratios of CPU time within one run.

    python -m benchmarks.changes OLD NEW [OLD NEW ...]

Each file is a filing, plain or gzipped. For each pair this prints the time to compare the two
parsed filings over the time to parse both, and the time to compare them at ten times the size over
the time at their own. The larger filings hold ten copies of every Item and note; in each copy the
longer words are spelt differently, so that no copy is a repeat of another. Parsing and comparing
take turns, and the least time of each counts.
"""

import gc
import gzip
import re
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from tieout.changes import compare
from tieout.parsing import parse
from tieout.parsing.models import Block, ParsedFiling

GROWTH = 10
RUNS = 3
_LONG_WORD = re.compile(r"\b([A-Za-z]{2})(?=[a-z]{4,})")


def cpu_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    gc.collect(0)  # both pause the collector, and what they leave it is part of their cost
    return time.process_time() - started


def enlarged(filing: ParsedFiling) -> ParsedFiling:
    size = len(filing.blocks)

    def copy_of(block: Block, copy: int) -> Block:
        respelt = partial(_LONG_WORD.sub, rf"\1{'bcdfghjklm'[copy]}" if copy else r"\1")
        return replace(
            block,
            id=block.id + copy * size,
            text=respelt(block.text),
            label=respelt(block.label),
            path=tuple(map(respelt, block.path)),
        )

    def ids(block_ids: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(each + copy * size for copy in range(GROWTH) for each in block_ids)

    return replace(
        filing,
        blocks=tuple(copy_of(block, copy) for copy in range(GROWTH) for block in filing.blocks),
        sections=tuple(replace(each, block_ids=ids(each.block_ids)) for each in filing.sections),
        notes=tuple(replace(each, block_ids=ids(each.block_ids)) for each in filing.notes),
    )


def measure(old: Path, new: Path) -> str:
    documents = [
        gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
        for file in (old, new)
    ]
    filings = list(map(parse, documents))
    in_turn = [
        (cpu_seconds(lambda: list(map(parse, documents))), cpu_seconds(partial(compare, *filings)))
        for _ in range(RUNS)
    ]
    parsing, comparing = map(min, zip(*in_turn, strict=True))
    at_scale = cpu_seconds(partial(compare, *map(enlarged, filings)))
    return (
        f"{new.name}: parse {parsing:.2f} s, compare {comparing:.2f} s, "
        f"{comparing / parsing:.1f}x parsing; {at_scale / comparing:.1f}x at {GROWTH}x the size"
    )


if __name__ == "__main__":
    files = [Path(argument) for argument in sys.argv[1:]]
    if not files or len(files) % 2:
        sys.exit(__doc__)
    for earlier, later in zip(files[::2], files[1::2], strict=True):
        print(measure(earlier, later), flush=True)
