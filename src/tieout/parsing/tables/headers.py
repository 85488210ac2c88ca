"""Column headers: which rows are headers, and which of them stand over each value."""

import re
from dataclasses import dataclass, replace
from itertools import groupby
from operator import attrgetter

from tieout.parsing.layout.lines import Line
from tieout.parsing.models import BlockKind, Cell

FIGURE = re.compile(
    r"[$€£¥(+\-–—− ]*(?:\d[\d,]*\.?\d*|\.\d+|[-–—−])[ %)x*]*"
    r"(?:(?:p?pts?|bps?|pp|points?)\.?\)?)?(?: ?\(\w\))*"
)
_YEAR = re.compile(r"(?:19|20)\d\d(?: ?\(\w\)| ?\*+)*")
_PERIOD = re.compile(r"\b(?:(?:19|20)\d\d\b|[Ee]nded\b|ENDED\b|[Aa]s of\b|AS OF\b)")
_SPAN_OF_MONTHS = re.compile(r"\w+ (?:months|weeks) ended\b", re.I)
# As in a table of guidance: "$4.75 billion to $4.78 billion", "~21.5%".
_WORDED_AMOUNT = re.compile(
    r"\$ ?\(?\d[\d.,]*\)?(?: ?[bm]illion|[BM]\b| ?(?:to|-|–|—|±|\+/-) ?\(?\$?\(?\d)|~ ?\$?\d"
    r"|\d\)?%\)? ?(?:to|-|–|—|±|\+/-) ?[(+-]?\d|(?:[Aa]t least|[Aa]pproximately|[Aa]bout) \$?\d"
)
_LONGEST_HEADER, _LONGEST_RANGE = 150, 45
# Every value is looked up among the header cells, and may keep a copy of those above it.
_MOST_HEADER_CELLS, _LONGEST_STACK = 200, 500


@dataclass(slots=True, eq=False)
class JoinedCell:
    """A cell with its signs joined on."""

    left: int
    """The first column of its currency sign, if it has one."""
    start: int
    end: int
    line: Line


def is_figure(text: str) -> bool:
    return FIGURE.fullmatch(text) is not None and not _YEAR.fullmatch(text)


def names_period(text: str) -> bool:
    return _PERIOD.search(text) is not None


def has_figure(values: list[JoinedCell]) -> bool:
    for value in values:  # noqa: SIM110 - every row comes here, and a generator is slower
        if value.line.numbers or is_figure(value.line.text):
            return True
    return False


def _is_in_words(rows: list[list[JoinedCell]]) -> bool:
    """Whether it is a table of ranges under a row of short headers, as guidance often is."""
    texts = [[value.line.text for value in row] for row in rows[:4]]
    return any(
        len(row) > 1
        and all(len(text) < _LONGEST_RANGE and _WORDED_AMOUNT.search(text) for text in row[1:])
        for row in texts[1:]
    )


class Headers:
    """The header rows in force. Those that come after data replace the earlier ones."""

    def __init__(self, rows: list[list[JoinedCell]]) -> None:
        self._has_figures = any(has_figure(row[1:]) for row in rows) or _is_in_words(rows)
        self._is_after_data = False
        self._cells: list[JoinedCell] = []
        self._known: dict[tuple[int, int], str] = {}

    def read(self, values: list[JoinedCell], is_labelled: bool) -> tuple[Cell, ...]:
        """The cells of the table's next row."""
        if not has_figure(values) and self._is_header(values, is_labelled):
            if self._is_after_data:
                self._is_after_data, self._cells, self._known = False, [], {}
            self._cells = (self._cells + values)[-_MOST_HEADER_CELLS:]
            return tuple([Cell(value.line.text, "", value.left, value.end) for value in values])
        self._is_after_data = True
        cells = []
        for value in values:
            header = self._known.get((value.start, value.end))
            if header is None:
                header = self._over(value)
            cells.append(Cell(value.line.text, header, value.start, value.end))
        return tuple(cells)

    def _is_header(self, values: list[JoinedCell], is_labelled: bool) -> bool:
        look, texts = values[0].line.look, [value.line.text for value in values]
        if self._is_after_data:
            heads_columns = all(map(_SPAN_OF_MONTHS.match, texts))
            is_set_apart = self._has_figures and (look.bold or not is_labelled or heads_columns)
            return is_set_apart and any(map(_PERIOD.search, texts))
        if is_labelled and all(map(_WORDED_AMOUNT.search, texts)):
            return False
        if self._has_figures:
            return max(map(len, texts)) < _LONGEST_HEADER
        return look.emphasised or (look.centred and not self._cells)

    def _over(self, value: JoinedCell) -> str:
        start, end = value.start, value.end
        above = [cell.line.text for cell in self._cells if cell.start < end and start < cell.end]
        header = self._known[start, end] = " ".join(above)[:_LONGEST_STACK]
        return header


def carry_over(lines: list[Line]) -> None:
    """Gives a table with no headers those of the one that it continues."""
    known: list[str] = []
    between: list[Line] = []
    for table, group in groupby(lines, attrgetter("table")):
        if table is None:
            between = list(group)
            continue
        rows = list(group)
        widest = max(reversed(rows), key=lambda row: len(row.cells))
        headers = [cell.header for cell in widest.cells]
        if any(headers) or len(headers) != len(known) or not _continues(known, between, rows):
            known = headers if all(headers) else []
        else:
            for row in (row for row in rows if len(row.cells) == len(known)):
                under = zip(row.cells, known, strict=True)
                row.cells = tuple([replace(cell, header=header) for cell, header in under])
        between = []


def _continues(headers: list[str], between: list[Line], rows: list[Line]) -> bool:
    """Under a period of its own, a table can share only headers that name none."""
    if not all(FIGURE.fullmatch(cell.text) for row in rows for cell in row.cells):
        return False
    if len(between) > 1 or (between and between[0].kind is not BlockKind.HEADING):
        return False
    has_own_period = any(_PERIOD.search(line.text) for line in (*between, rows[0]))
    if any(map(_PERIOD.search, headers)):
        return not (between or has_own_period)
    return has_own_period or not between
