"""What reading a filing costs beside edgartools and a bare lxml parse, as ratios within one run.

    uv run --isolated --group benchmark-edgartools python -m benchmarks.parsing FILE...

Each file is a 10-K or 10-Q in inline XBRL, plain or gzipped. Only these files are read: edgartools
is never asked to fetch anything. Speed is CPU time to go from bytes to the text of every Item and
the facts; `with_tables` also reads every cell of every table, and `with_figures` every figure
and the statements, both from empty caches.
The contenders take turns on each file, and each one's least time counts. Memory and
start-up are measured in fresh processes, and growth on the largest file with its body repeated.
"""

import argparse
import gc
import gzip
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

GROWTH = 10
SHORT_TURNS = 9  # for measures so brief that three turns may all be disturbed

Reader = Callable[[bytes], object]


def tieout(content: bytes) -> object:
    from tieout.parsing import parse

    filing = parse(content)
    return [filing.text_of(section) for section in filing.sections], filing.facts


def with_tables(content: bytes) -> object:
    from tieout.parsing import parse

    filing = parse(content)
    return [filing.text_of(section) for section in filing.sections], filing.facts, filing.tables


def with_figures(content: bytes) -> object:
    from tieout.financials.figures.reading import figures_of
    from tieout.financials.reported.reading import statements_of
    from tieout.parsing import parse

    filing = parse(content)
    texts = [filing.text_of(section) for section in filing.sections]
    return texts, figures_of(filing), statements_of(filing)


def edgartools(content: bytes) -> object:
    from edgar.documents import HTMLParser, ParserConfig

    form = re.search(rb'name="dei:DocumentType".*?(10-[KQ])', content, re.S)
    config = ParserConfig(form=form[1].decode() if form else "10-K")
    document = HTMLParser(config).parse(content.decode())
    return [section.text() for section in document.sections.values()], document.xbrl_facts


def bare_lxml(content: bytes) -> object:
    import lxml.html

    return lxml.html.fromstring(content)


def forget_cells() -> None:
    """A second turn on a file would find its labels and numbers already read."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("tieout.parsing.tables.", "tieout.core.", "tieout.financials.")):
            for function in vars(module).values():
                if hasattr(function, "cache_clear"):
                    function.cache_clear()


def cpu_seconds(read: Reader, content: bytes) -> float:
    """Tieout pauses the collector, so each contender is charged for collecting its new objects."""
    if read in (with_tables, with_figures):
        forget_cells()
    gc.collect()
    started = time.process_time()
    result = read(content)
    gc.collect(0)
    del result
    bytearray(2**16)  # malloc puts off tidying a freed tree until its next large request
    return time.process_time() - started


def speed(documents: list[bytes], contenders: list[Reader], runs: int) -> None:
    for read in contenders:
        read(min(documents, key=len))  # imports are counted under start-up
    gc.freeze()
    totals = dict.fromkeys(contenders, 0.0)
    for content in documents:
        turns = [[cpu_seconds(read, content) for read in contenders] for _ in range(runs)]
        for read, times in zip(contenders, zip(*turns, strict=True), strict=True):
            totals[read] += min(times)
    megabytes = sum(map(len, documents)) / 1e6
    print(f"Speed, over {len(documents)} filings of {megabytes:.0f} MB in all")
    for read, seconds in totals.items():
        print(
            f"  {read.__name__:<13}{megabytes / seconds:6.1f} MB/s"
            f"{seconds / totals[bare_lxml]:7.2f}× a bare parse"
            f"{seconds / totals[tieout]:7.2f}× Tieout"
        )


def fresh_process(*arguments: str | Path) -> tuple[float, float]:
    """The CPU seconds and peak megabytes of a Python process."""
    # Linux counts the parent's peak as the child's, which is why these are measured first.
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments} failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e3
    )


def reading(name: str, file: Path) -> tuple[float, float]:
    code = f"from benchmarks.parsing import {name}; {name}(open({str(file)!r}, 'rb').read())"
    return fresh_process("-c", code)


def memory_and_growth(content: bytes, scratch: Path, names: list[str]) -> None:
    start, end = content.index(b"</ix:header></div>") + 18, content.rindex(b"</body>")
    usual, large = scratch / "usual.htm", scratch / "large.htm"
    usual.write_bytes(content)
    with large.open("wb") as file:
        file.writelines(
            [content[:start], *[memoryview(content)[start:end]] * GROWTH, content[end:]]
        )
    print(f"Peak memory on a filing of {len(content) / 1e6:.1f} MB")
    for name in names:
        print(f"  {name:<13}{reading(name, usual)[1]:6.0f} MB")
    idle = fresh_process("-c", "import benchmarks.parsing, tieout.parsing")[1]
    memory = (reading("tieout", large)[1] - idle) / (reading("tieout", usual)[1] - idle)
    turns = [
        [cpu_seconds(tieout, file.read_bytes()) for file in (usual, large)]
        for _ in range(SHORT_TURNS)
    ]
    seconds = list(map(min, zip(*turns, strict=True)))
    size = large.stat().st_size / len(content)
    growth = seconds[1] / seconds[0]
    print(f"At {size:.1f}× the size: {growth:.1f}× the time, {memory:.1f}× the memory")


def start_up(scratch: Path, has_rival: bool) -> None:
    tiny = scratch / "tiny.htm"
    tiny.write_text("<p>FORM 8-K</p><p>Item 8.01 Other Events</p><p>Nothing happened.</p>")
    commands = [("-c", "from tieout.cli import main; main()", "parse", tiny)]
    commands += [("-c", "import edgar")] * has_rival
    turns = [[fresh_process(*command)[0] for command in commands] for _ in range(SHORT_TURNS)]
    ours, *theirs = map(min, zip(*turns, strict=True))
    print(f"Start-up: a whole `tieout parse` of a tiny file takes {ours:.2f} s")
    for seconds in theirs:
        print(f"  {ours / seconds:.2f} of edgartools' import, which takes {seconds:.2f} s")


def unpacked(file: Path) -> bytes:
    return gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--alone", action="store_true", help="leave edgartools out")
    parser.add_argument("--runs", type=int, default=3, help="turns on each file")
    options = parser.parse_args()
    readers = [tieout, with_tables, with_figures, *([] if options.alone else [edgartools])]
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["EDGAR_LOCAL_DATA_DIR"] = scratch  # edgartools writes there as it is imported
        start_up(Path(scratch), not options.alone)
        largest = max(map(unpacked, options.files), key=len)
        memory_and_growth(largest, Path(scratch), [read.__name__ for read in readers])
        speed([unpacked(file) for file in options.files], [bare_lxml, *readers], options.runs)


if __name__ == "__main__":
    main()
