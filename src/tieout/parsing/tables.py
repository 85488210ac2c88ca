"""Turns a table into lines: rows with labels and column headers, or the prose that it lays out."""

import re
from dataclasses import dataclass
from itertools import groupby, takewhile

from tieout.parsing.grids import Slot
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
_PERIOD = re.compile(r"\b(?:19|20)\d\d\b|\bended\b|\bas of\b", re.I)
_PREFIXES = frozenset(("$", "(", "$(", "($", "$ (", "€", "£", "¥", "US$"))
_SUFFIXES = frozenset((")", "%", ")%", "%)", ") %", "% )", "pts", "bps", "x"))
_LONGEST_CELL = 1200


@dataclass(slots=True, eq=False)
class _Value:
    """A cell with its signs joined on."""

    left: int
    """The first column of its currency sign, if it has one."""
    start: int
    end: int
    line: Line


def lay_out(grid: list[list[Slot]], number: int) -> list[Line]:
    """The lines of a table. Its rows of data are given this number."""
    rows = list(filter(None, grid))
    if all(len(row) == 1 or _is_prose(row) for row in rows):
        return [line for row in rows for line in _prose(row)]
    if len(rows) == 1 and _is_split_heading(rows[0]):
        first, *rest = (line for _, _, cell in rows[0] for line in cell)
        for line in rest:
            first.absorb(line)
        return [first]
    titles = list(takewhile(_is_title, rows))
    lines = [line for row in titles for line in _prose(row)]
    for is_prose, group in groupby(rows[len(titles) :], _is_prose):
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
    """A caption, or a heading that is set within the table, above its columns."""
    start, end, (line, *_) = row[0]
    if len(row) > 1 or start > 0:
        return False
    is_set_apart = (
        line.look.bold or line.look.size > 10 or line.text[:5].lower() in ("item ", "note ")
    )
    return end == 0 or (is_set_apart and line.text[0] != "(" and line.text[-1] != ":")


def _is_prose(row: list[Slot]) -> bool:
    """A bullet or a number beside its text, or a cell that holds whole paragraphs or tables."""
    if len(row) > 3:
        return False
    for _, _, lines in row:
        size = 0
        for line in lines:
            size += len(line.text)
            if size > _LONGEST_CELL or (line.table and len(lines) > 1):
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
        if len(lines) > 1:
            for following in lines[1:]:
                line.absorb(following)
        if last and last.line.text in _PREFIXES:
            last.start, last.end = start, end  # headers are matched to the digits
        elif not (last and line.text in _SUFFIXES and last.line.text[-1] in "0123456789)—–-"):
            values.append(last := _Value(start, start, end, line))
            continue
        last.line.text += line.text
        last.line.numbers += line.numbers
    return values


def _has_figure(values: list[_Value]) -> bool:
    for value in values:
        line = value.line
        if line.numbers or (_FIGURE.fullmatch(line.text) and not _YEAR.fullmatch(line.text)):
            return True
    return False


def _data(rows: list[list[_Value]], number: int) -> list[Line]:
    first_column = min([row[1].left for row in rows if len(row) > 1], default=1)
    has_figures = any(_has_figure(row[1:]) for row in rows)
    headers = _Headers()
    lines = []
    for index, row in enumerate(rows):
        first, line = row[0], row[0].line
        is_labelled = first.left == 0 or first.left + first.end < 2 * first_column
        if line.numbers and _FIGURE.fullmatch(line.text):
            is_labelled = False
        values = row[1:] if is_labelled else row
        is_header = bool(values) and _is_header(
            values, is_labelled, index, has_figures, headers.in_use
        )
        texts, cells = ([line.text], []) if is_labelled else ([], [])
        numbers = line.numbers if is_labelled else ()
        for value in values:
            for tagged in value.line.numbers:
                tagged.cell = len(cells)
            numbers += value.line.numbers
            texts.append(value.line.text)
            cells.append(Cell(value.line.text, "" if is_header else headers.over(value)))
        if is_header:
            headers.add(values)
        made = Line(" | ".join(texts), line.look, line.page, numbers, BlockKind.TABLE_ROW)
        made.table, made.label, made.cells = number, line.text if is_labelled else "", tuple(cells)
        lines.append(made)
    return lines


def _is_header(
    values: list[_Value], is_labelled: bool, index: int, has_figures: bool, after_data: bool
) -> bool:
    if _has_figure(values):
        return False
    look = values[0].line.look
    if not has_figures:
        return not after_data and (look.emphasised or (index == 0 and look.centred))
    if not after_data:
        return all(len(value.line.text) < 150 for value in values)
    return (not is_labelled or look.bold) and any(_PERIOD.search(v.line.text) for v in values)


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
