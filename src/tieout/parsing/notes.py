"""Finds the notes to the financial statements, by their unbroken numbering."""

import re
from dataclasses import dataclass

from tieout.parsing.lines import Line
from tieout.parsing.models import BlockKind, Note

_HEADING = re.compile(
    r"(?:(?i:note)\s*\(?(?P<named>\d{1,2}|[A-Z])\b\)?[\s.:|–—-]*|\(?(?P<bare>\d{1,2}|[A-Z])(?:[.):]+|\s[–—-]|(?<=\d)(?= ))[\s|–—-]*)"
    r"(?P<title>[A-Z“\"][^|]{2,200})?"
)
_START = re.compile(r"notes to (?:the )?[\w ()]{0,50}financial statements", re.I)
_END = re.compile(
    r"reports? of independent|independent auditor|report of management|management['’]s (?:annual )?report"
    r"|schedule [iv]+\b|signatures?$|exhibit index|index to exhibits"
    r"|(?:selected |supplementary )?quarterly (?:financial )?(?:data|results|information)",
    re.I,
)


@dataclass(slots=True)
class _Start:
    index: int
    number: str
    title: str
    is_named: bool

    @property
    def position(self) -> int:
        return int(self.number) if self.number.isdigit() else ord(self.number) - ord("A") + 1


def find(lines: list[Line]) -> list[Note]:
    starts = max(_runs(lines), key=lambda run: _weight(run, lines), default=[])
    if len(starts) < 2 or not _weight(starts, lines):
        return []
    ends = [*(start.index for start in starts[1:]), _end(lines, starts[-1].index)]
    return [
        Note(start.number, start.title, tuple(range(start.index + 1, end)))
        for start, end in zip(starts, ends, strict=True)
    ]


def _runs(lines: list[Line]) -> list[list[_Start]]:
    """Headings of one pattern whose numbers count up from the first."""
    runs: list[list[_Start]] = []
    open_runs: dict[tuple[bool, bool, bool, bool], list[_Start]] = {}
    for index, line in enumerate(lines):
        if len(line.cells) > 1 or line.level == 1 or not (start := _start(lines, index)):
            continue
        key = (
            start.is_named,
            start.number.isdigit(),
            line.text[0] == "(",
            line.kind is BlockKind.HEADING,
        )
        if start.is_named:
            key = (True, key[1], False, True)
        run = open_runs.get(key)
        if run and 0 < start.position - run[-1].position <= 2:
            run.append(start)
        elif start.position == 1 and not (
            run
            and len(run) > 2
            and not start.is_named
            and not _is_introduced(lines, index)
            and _is_introduced(lines, run[0].index)
        ):
            open_runs[key] = [start]
            runs.append(open_runs[key])
    return runs


def _start(lines: list[Line], index: int) -> _Start | None:
    line = lines[index]
    match = _HEADING.fullmatch(line.text)
    if not match:
        return None
    title = match["title"] or (lines[index + 1].text if index + 1 < len(lines) else "")
    is_set_apart = line.kind is BlockKind.HEADING or line.look.emphasised or title.isupper()
    if not is_set_apart and (not match["named"] or len(title) > 100 or title.endswith(".")):
        return None
    if title[-1:].isdigit() and lines[index].table is not None:
        return None
    return _Start(
        index, match["named"] or match["bare"], title.rstrip(".: ")[:200], bool(match["named"])
    )


def _is_introduced(lines: list[Line], index: int) -> bool:
    return any(_START.search(line.text[:120]) for line in lines[max(0, index - 8) : index])


def _weight(run: list[_Start], lines: list[Line]) -> int:
    if not (run[0].is_named or _is_introduced(lines, run[0].index)):
        return 0
    return sum(len(line.text) for line in lines[run[0].index : run[-1].index])


def _end(lines: list[Line], last: int) -> int:
    for index in range(last + 2, len(lines)):
        line = lines[index]
        if line.level == 1 or line.exhibit != lines[last].exhibit:
            return index
        if len(line.text) < 120 and line.table is None and _END.match(line.text):
            return index
    return len(lines)
