"""Turns a table into lines: rows with labels and column headers, or the prose that it lays out."""

import re
from collections import Counter
from itertools import groupby, takewhile

from tieout.core.amounts.words import CURRENCY_SIGNS
from tieout.parsing.layout.lines import BULLETS, Line
from tieout.parsing.models import BlockKind
from tieout.parsing.tables.grid import Slot
from tieout.parsing.tables.headers import FIGURE, Headers, JoinedCell, has_figure

_MARKER = re.compile(
    rf"[{BULLETS}o*†‡–—−-]{{1,3}}|\(?(?:\d{{1,2}}|[a-zA-Z]|[ivx]{{1,4}})[.)]"
    r"|(?i:(?:part\s+[iv]+\W*)?items?\s*\d[\d.a-d(),&nt ]{0,20}|note\s*\w{1,2}|part\s+[iv]+)\W*"
)
_PREFIXES = frozenset(("$", "(", "$(", "($", "$ (", *CURRENCY_SIGNS))
_SUFFIXES = frozenset(
    f"{opening}{unit}{closing}".strip()
    for unit in ("", "%", "x", "pt", "pts", "pt.", "pts.", "ppt", "ppts", "pp", "bp", "bps")
    for opening, closing in (("", ""), (")", ""), (") ", ""), ("", ")"), ("", " )"))
)
_COLUMN_WIDTH = 6
"""In points: what a label's indent gains for each column of the grid that it leaves empty."""
_LONGEST_CELL = 1200


def lay_out(grid: list[list[Slot]], number: int) -> list[Line]:
    """The lines of a table. Its rows of data are given this number."""
    rows = list(filter(None, grid))
    if all(len(row) == 1 or _is_prose(row) for row in rows):
        return [line for row in rows for line in _prose(row)]
    if len(rows) == 1 and _is_split_heading(rows[0]):
        first, *rest = (line for _, _, cell in rows[0] for line in cell)
        first.absorb(*rest)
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
        cell[0].look.emphasised and not cell[0].numbers and not FIGURE.fullmatch(cell[0].text)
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
        and FIGURE.fullmatch(row[1][2][0].text) is None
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


def _values(row: list[Slot]) -> list[JoinedCell]:
    values: list[JoinedCell] = []
    last = None
    for start, end, lines in row:
        line = lines[0]
        if len(lines) > 1:
            line.absorb(*lines[1:])
        # A foreign filer heads each column with its currency's sign.
        if last and last.line.text in _PREFIXES and line.text not in CURRENCY_SIGNS:
            last.start, last.end = start, end  # headers are matched to the digits
        elif not (last and line.text in _SUFFIXES and _takes_a_suffix(last.line.text)):
            values.append(last := JoinedCell(start, start, end, line))
            continue
        last.line.text += line.text
        last.line.numbers += line.numbers
    return values


def _takes_a_suffix(text: str) -> bool:
    """After a year, "%" heads a column of its own."""
    is_a_year = len(text) == 4 and text[:2] in ("19", "20") and text.isdigit()
    return text[-1] in "0123456789)—–-" and not is_a_year


def _has_labels(rows: list[list[JoinedCell]]) -> bool:
    """Not if every row of figures opens with one."""
    opens_with_one = False
    for row in rows:
        if len(row) > 1 and has_figure(row):
            if row[0].left or not has_figure(row[:1]):
                return True
            opens_with_one = True
    return not opens_with_one


def _labels_in_the_middle(rows: list[list[JoinedCell]]) -> int | None:
    """Their column, where quarters stand to the left of them and years to the right."""
    worded = Counter(
        value.left
        for row in rows
        if has_figure(row[:1]) and has_figure(row[-1:])
        for value in row
        if value.line.text[0].isalpha() and len(value.line.text) > 3
    )
    return next((left for left, count in worded.items() if 2 * count > len(rows)), None)


def _data(rows: list[list[JoinedCell]], number: int) -> list[Line]:
    first_column = min([row[1].left for row in rows if len(row) > 1], default=1)
    headers = Headers(rows)
    has_labels = _has_labels(rows)
    middle = None if has_labels else _labels_in_the_middle(rows)
    lines = []
    for row in rows:
        first = next((value for value in row if value.left == middle), row[0]) if middle else row[0]
        line = first.line
        if len(row) == 1 and first.left < first_column and not has_figure(row):
            is_labelled = True
        elif 4 * first.left > 3 * first_column and line.text.isdigit() and not has_figure(row):
            is_labelled = False  # a year among headers, typed to the left of its column
        elif has_labels:
            is_labelled = first.left == 0 or first.left + first.end < 2 * first_column
        else:
            is_labelled = first.left == middle
        values = row.copy()
        if is_labelled:
            values.remove(first)
        numbers = [*line.numbers] if is_labelled else []
        for position, value in enumerate(values):
            for tagged in value.line.numbers:
                tagged.cell = position
                numbers.append(tagged)
        text = " | ".join([value.line.text for value in row])
        made = Line(text, line.look, line.page, tuple(numbers), BlockKind.TABLE_ROW)
        made.table = number
        if is_labelled:
            made.label, made.raised = line.text, line.raised
            made.indent = max(0, line.indent + _COLUMN_WIDTH * first.left)
        made.cells = headers.read(values, is_labelled) if values else ()
        lines.append(made)
    return lines
