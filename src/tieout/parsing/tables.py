"""Turns a table into lines: rows with labels and column headers, or the prose that it lays out."""

import re
from collections.abc import Mapping
from itertools import groupby

from tieout.parsing.lines import BULLETS, Line
from tieout.parsing.models import BlockKind, Cell

_MARKER = re.compile(
    rf"[{BULLETS}o*†‡–—−-]{{1,3}}|\(?(?:\d{{1,2}}|[a-zA-Z]|[ivx]{{1,4}})[.)]"
    r"|(?i:(?:part\s+[iv]+\W*)?items?\s*\d[\d.a-d(),&nt ]{0,20}|note\s*\w{1,2}|part\s+[iv]+)\W*"
)
_FIGURE = re.compile(
    r"[$€£¥(+\-–—− ]*(?:\d[\d,]*\.?\d*|\.\d+|[-–—−])[ %)x*]*(?:pts?\.?|bps)?(?: ?\(\w\))*"
)
_YEAR = re.compile(r"(?:19|20)\d\d(?: ?\(\w\)| ?\*+)*")
_PREFIXES = frozenset(("$", "(", "$(", "($", "$ (", "€", "£", "¥", "US$"))
_SUFFIXES = frozenset((")", "%", ")%", "%)", ") %", "% )", "pts", "bps", "x"))
_LONGEST_CELL = 1200


Slot = tuple[int, int, list[Line]]
"""A cell: its first column, the column after its last, and its lines."""


class Grid:
    """Places cells in columns, allowing for those that span columns or rows."""

    def __init__(self) -> None:
        self.rows: list[list[Slot]] = [[]]
        self._column = 0
        self._spans: dict[int, tuple[int, int]] = {}
        """From a column to the end column and last row of the tall cell that starts in it."""

    def add_row(self) -> None:
        self.rows.append([])
        self._column = 0

    def add_cell(self, attributes: Mapping[str, str]) -> list[Line]:
        start, spans = self._column, self._spans
        while start in spans and spans[start][1] >= len(self.rows):
            start = spans[start][0]
        self._column = end = start + (
            _span(attributes["colspan"]) if "colspan" in attributes else 1
        )
        if "rowspan" in attributes:
            spans[start] = (end, len(self.rows) + _span(attributes["rowspan"]) - 1)
        lines: list[Line] = []
        self.rows[-1].append((start, end, lines))
        return lines


def _span(text: str) -> int:
    return int(text[:4]) or 1 if text.isdecimal() else 1


class _Value:
    """A cell with its signs joined on."""

    __slots__ = ("end", "is_figure", "left", "line", "start")

    def __init__(self, start: int, end: int, line: Line) -> None:
        self.left, self.start, self.end, self.line = start, start, end, line
        self.is_figure = False


def lay_out(grid: list[list[Slot]], number: int) -> list[Line]:
    rows = [row for cells in grid if (row := [cell for cell in cells if cell[2]])]
    if all(len(row) == 1 or _is_prose(row) for row in rows):
        return [line for row in rows for line in _prose(row)]
    if len(rows) == 1 and _is_split_heading(rows[0]):
        first, *rest = (line for _, _, cell in rows[0] for line in cell)
        for line in rest:
            first.absorb(line)
        return [first]
    lines: list[Line] = []
    while _is_title(rows[0]):
        lines += _prose(rows.pop(0))
    for is_prose, group in groupby(rows, _is_prose):
        if is_prose:
            lines += [line for row in group for line in _prose(row)]
        else:
            lines += _data([_values(row) for row in group], number)
    return lines


def _is_split_heading(row: list[Slot]) -> bool:
    return len(row) <= 3 and all(
        cell[0].look.emphasised and not cell[0].numbers and not _FIGURE.fullmatch(cell[0].text)
        for _, _, cell in row
    )


def _is_title(row: list[Slot]) -> bool:
    """A heading that is set within the table, above its columns."""
    start, _, (line, *_) = row[0]
    is_set_apart = (
        line.look.bold or line.look.size > 10 or line.text[:5].lower() in ("item ", "note ")
    )
    return (
        len(row) == 1
        and start == 0
        and is_set_apart
        and line.text[0] != "("
        and line.text[-1] != ":"
    )


def _is_prose(row: list[Slot]) -> bool:
    """A bullet or a number beside its text, or a cell that holds whole paragraphs or tables."""
    if len(row) <= 3:
        for _, _, lines in row:
            if len(lines) > 1 and any(line.table for line in lines):
                return True
            if sum(len(line.text) for line in lines) > _LONGEST_CELL:
                return True
    return _is_marked(row)


def _is_marked(row: list[Slot]) -> bool:
    return (
        len(row) == 2
        and len(row[0][2]) == 1
        and _MARKER.fullmatch(row[0][2][0].text) is not None
        and _FIGURE.fullmatch(row[1][2][0].text) is None
    )


def _prose(row: list[Slot]) -> list[Line]:
    lines = [line for _, _, cell in row for line in cell]
    if _is_marked(row):
        marker, text = lines.pop(0), lines[0]
        if len(marker.text) <= 5 and not text.look.emphasised and marker.text[:4].lower() != "item":
            text.kind = BlockKind.LIST_ITEM
        text.text = f"{marker.text} {text.text}"
        text.lead = text.lead and text.lead + len(marker.text) + 1
        text.numbers = marker.numbers + text.numbers
    return lines


def _values(row: list[Slot]) -> list[_Value]:
    values: list[_Value] = []
    last = None
    for start, end, lines in row:
        line = lines[0]
        for following in lines[1:]:
            line.absorb(following)
        if last and last.line.text in _PREFIXES:
            last.start, last.end = start, end  # headers are matched to the digits
        elif not (last and line.text in _SUFFIXES and last.line.text[-1] in "0123456789)—–-"):
            values.append(last := _Value(start, end, line))
            continue
        last.line.text += line.text
        last.line.numbers += line.numbers
    for value in values:
        text = value.line.text
        value.is_figure = bool(
            value.line.numbers or (_FIGURE.fullmatch(text) and not _YEAR.fullmatch(text))
        )
    return values


def _data(rows: list[list[_Value]], number: int) -> list[Line]:
    first_column = min((row[1].left for row in rows if len(row) > 1), default=1)
    has_figures = any(value.is_figure for row in rows for value in row[1:])
    headers = _Headers()
    lines = []
    for index, row in enumerate(rows):
        first = row[0]
        is_labelled = first.left == 0 or first.left + first.end < 2 * first_column
        if first.line.numbers and _FIGURE.fullmatch(first.line.text):
            is_labelled = False
        values = row[1:] if is_labelled else row
        line = Line(
            " | ".join([value.line.text for value in row]), first.line.look, first.line.page
        )
        line.kind, line.table = BlockKind.TABLE_ROW, number
        if is_labelled:
            line.label, line.numbers = first.line.text, first.line.numbers
        if values and _is_header(values, is_labelled, index, has_figures, headers.in_use):
            headers.add(values)
            line.cells = tuple([Cell(value.line.text, "") for value in values])
        elif values:
            line.cells = tuple([Cell(value.line.text, headers.over(value)) for value in values])
        for position, value in enumerate(values):
            for tagged in value.line.numbers:
                tagged.cell = position
            line.numbers += value.line.numbers
        lines.append(line)
    return lines


def _is_header(
    values: list[_Value], is_labelled: bool, index: int, has_figures: bool, after_data: bool
) -> bool:
    if any(value.is_figure for value in values):
        return False
    look = values[0].line.look
    if not has_figures:
        return not after_data and (look.emphasised or (index == 0 and look.centred))
    if not after_data:
        return all(len(value.line.text) < 150 for value in values)
    return (not is_labelled or look.bold) and any(_PERIOD.search(v.line.text) for v in values)


_PERIOD = re.compile(r"\b(?:19|20)\d\d\b|\bended\b|\bas of\b", re.I)


class _Headers:
    """The header rows in force. Those that come after data replace the earlier ones."""

    def __init__(self) -> None:
        self.in_use = False
        self._cells: list[_Value] = []
        self._known: dict[tuple[int, int], str] = {}

    def add(self, row: list[_Value]) -> None:
        if self.in_use:
            self.in_use, self._cells, self._known = False, [], {}
        self._cells += row

    def over(self, value: _Value) -> str:
        self.in_use = True
        span = start, end = value.start, value.end
        if span not in self._known:
            above = [
                cell.line.text for cell in self._cells if cell.start < end and start < cell.end
            ]
            self._known[span] = " ".join(above)
        return self._known[span]
