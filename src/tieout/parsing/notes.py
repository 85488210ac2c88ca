"""Finds the notes to the financial statements: by their numbering, or by how titles are set."""

import re
from bisect import bisect_left
from dataclasses import dataclass

from tieout.parsing.layout.headings import prominence
from tieout.parsing.layout.lines import Line
from tieout.parsing.models import BlockKind, Note

_HEADING = re.compile(
    r"(?:(?i:note)\s*(?:No\. )?\(?(?P<named>\d{1,2}|[A-Z])\b\)?[\s.:|–—-]*"
    r"|\(?(?P<bare>\d{1,2}|[A-Z])(?:[.):]+|\s[–—-]|(?<=\d)(?= ))[\s|–—-]*)"
    r"(?P<title>[A-Z“\"].{2,200}|401.{2,60})?"
)
_UNTITLED = re.compile(
    r"(?i:note)\s*\(?(?P<named>\d{1,2}|[A-Z])\b\)?(?:$|\s*[.:|–—-][\s.:|–—-]*[A-Z“\"])"
)
_INTRODUCTION = re.compile(
    r"(?<!see )(?<!accompanying )\bnotes to [\w ()]{0,50}financial statements", re.I
)
_END = re.compile(
    r"reports? of independent|independent auditor|report (?:of|by) management"
    r"|management['’]s (?:annual )?(?:report|assessment|discussion)|schedule [iv]+\b|signatures?$"
    r"|exhibit index|index to exhibits|glossary|selected (?:consolidated )?financial data"
    r"|(?:shareholder|stockholder|shareowner|corporate|investor) information$"
    r"|controls and procedures$|changes in and disagreements|risk factors$"
    r"|(?:selected |supplementary )?quarterly (?:financial )?(?:data|results|information)",
    re.I,
)
_CONTINUED = re.compile(r"\bcontinued\W*$", re.I)
_INTRODUCED_WITHIN = 8
_WIDEST_STEP = 3
_LONGEST_UNTITLED = 60


@dataclass(slots=True)
class _Start:
    index: int
    number: str
    title: str
    """Empty when the note opens with its text."""
    pattern: tuple[object, ...] = ()
    """How it is written. The notes of one filing are alike in it."""
    is_named: bool = False

    @property
    def position(self) -> int:
        return int(self.number) if self.number.isdigit() else ord(self.number) - ord("A") + 1


def find(lines: list[Line]) -> list[Note]:
    introductions = [index for index, line in enumerate(lines) if _introduces(line)]
    numbered = max(_numbered(lines, introductions), key=lambda run: _size(run, lines), default=[])
    starts = numbered or max(
        (_unnumbered(lines, index) for index in introductions[:20]), key=len, default=[]
    )
    if not starts:
        return []
    ends = [*(start.index for start in starts[1:]), _end(lines, starts[-1].index)]
    return [
        Note(start.number, start.title, tuple(range(start.index + bool(start.title), end)))
        for start, end in zip(starts, ends, strict=True)
    ]


def _introduces(line: Line) -> bool:
    text = line.text
    is_title = len(text) < 150 and not text.endswith(".") and not line.cells[1:]
    return is_title and "otes " in text.lower() and _INTRODUCTION.search(text) is not None


def _numbered(lines: list[Line], introductions: list[int]) -> list[list[_Start]]:
    """Runs of like headings that count up from one, and say "Note" or follow the notes' title."""
    introduced = {index + step for index in introductions for step in range(1, _INTRODUCED_WITHIN)}
    runs: list[list[_Start]] = []
    open_runs: dict[tuple[object, ...], list[_Start]] = {}
    for index, line in enumerate(lines):
        if len(line.cells) > 1:
            continue
        if (start := _start(lines, index) or _untitled(lines, index)) is None:
            continue
        key = (line.exhibit, *start.pattern)
        run = open_runs.get(key, [])
        if opening := _opening(start, run, lines, introductions):
            open_runs[key] = opening
            runs.append(opening)
        elif run and start.position == run[-1].position and start.title and not run[-1].title:
            run[-1] = start  # the one before was a table's footnote
        elif run and 0 < start.position - run[-1].position <= (_WIDEST_STEP if start.title else 1):
            run.append(start)
    return [
        run
        for run in runs
        if _size(run, lines) > 0 and (run[0].index in introduced or _is_headed(run, lines))
    ]


def _is_headed(run: list[_Start], lines: list[Line]) -> bool:
    """Footnotes to a table may also say "Note", but have no titles."""
    if len(run) == 1:
        return lines[run[0].index].kind is BlockKind.HEADING
    return any(start.title for start in run)


def _opening(
    start: _Start, run: list[_Start], lines: list[Line], introductions: list[int]
) -> list[_Start]:
    """The start of a new run, if this is a first note, or the second after one with no heading."""
    if start.position == 1:
        is_introduced = bool(_just_before(introductions, start.index, _INTRODUCED_WITHIN - 1))
        may_be_footnote = not start.title and (len(run) > 1 or any(each.title for each in run))
        return [start] if is_introduced or (start.is_named and not may_be_footnote) else []
    near = _just_before(introductions, start.index, _LONGEST_UNTITLED)
    if start.position != 2 or not (near and start.title):
        return []
    if run and (run[-1].title or run[-1].index > near[0]):
        return []
    prose = (i for i in range(near[0] + 1, start.index) if lines[i].text.endswith("."))
    if (index := next(prose, None)) is None:
        return []
    return [_Start(index, "1" if start.number.isdigit() else "A", ""), start]


def _just_before(indexes: list[int], index: int, reach: int) -> list[int]:
    return indexes[bisect_left(indexes, index - reach) : bisect_left(indexes, index)]


def _untitled(lines: list[Line], index: int) -> _Start | None:
    line = lines[index]
    match = _UNTITLED.match(line.text) if line.text[0] in "Nn" else None
    if not match or (line.table is not None and line.text[-1].isdigit()):
        return None
    if _CONTINUED.search(line.text[-20:]):
        return None
    return _Start(index, match["named"], "", (match["named"].isdigit(),), is_named=True)


def _start(lines: list[Line], index: int) -> _Start | None:
    line = lines[index]
    match = _HEADING.fullmatch(line.text) if line.level != 1 else None
    if not match or index + 1 == len(lines):
        return None
    title = (match["title"] or lines[index + 1].text).replace(" | ", " ")
    is_set_apart = line.look.emphasised or line.lead > 0 or title.isupper()
    is_prose = len(title) > 120 or title.endswith((".", ";", ","))
    is_listed = line.table is not None and title[-1].isdigit()
    if is_listed or _CONTINUED.search(title) or (is_prose and not is_set_apart):
        return None
    number = match["named"] or match["bare"]
    look = () if match["named"] else (line.text[0] == "(", is_set_apart, line.look.italic)
    return _Start(
        index, number, title.rstrip(".: ")[:200], (number.isdigit(), *look), bool(match["named"])
    )


def _size(run: list[_Start], lines: list[Line]) -> int:
    """The prose under the headings, which a list of the notes has none of."""
    starts = {start.index for start in run if start.title}
    span = range(run[0].index, min(run[-1].index + 3, len(lines)))
    return len(run) * sum(lines[i].text.endswith(".") for i in span if i not in starts)


def _unnumbered(lines: list[Line], introduction: int) -> list[_Start]:
    """The headings that are set like the first after the notes' title."""
    span = range(introduction + 1, _end(lines, introduction))
    headings = [index for index in span if lines[index].kind is BlockKind.HEADING]
    if not headings or headings[0] - introduction > 3 or lines[introduction].cells:
        return []
    rank = prominence(lines[headings[0]])
    return [_Start(i, "", lines[i].text) for i in headings if prominence(lines[i]) >= rank]


def _end(lines: list[Line], last: int) -> int:
    for index in range(last + 2, len(lines)):
        line = lines[index]
        if line.level == 1 or line.exhibit != lines[last].exhibit:
            return index
        if len(line.text) < 120 and not line.cells and _END.match(line.text):
            return index
    return len(lines)
