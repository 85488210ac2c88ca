"""Reads typewritten text into lines: paragraphs by their spacing, and tables by their columns."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice

from tieout.parsing import limits
from tieout.parsing.layout.lines import Line, Look, clean, ends_sentence
from tieout.parsing.limits import Budget
from tieout.parsing.tables import rows as tables
from tieout.parsing.tables.grid import Slot

_PAGE_BREAK = re.compile(r"<PAGE>[ \t]*\d*|\f", re.I)
_TAG = re.compile(r"</?(?:TABLE|CAPTION|S|C|FN|R)>", re.I)
_RULE = re.compile(r"(?=.*?(?:--|==|__))[-=_* ]++")
_LEADER = re.compile(r"(?: ?\.){3,}")
# A single space parts two cells only before a sum of money that no words follow.
_CELL = re.compile(r"\S+(?: (?!\$(?![\d,.]{1,20} [a-z]))\S+)*")
_TOUCHING = re.compile(r"(?<=\d\))(?=\(\d{1,4}%|\(\d[\d,.]{2})")
_COLUMN_GAP = re.compile(r"\S {4,}\S|\.{4}|(?: \.){4}|[\d)] {2,}[$(]* ?\d")
_OPENING_MARK = re.compile(r"\s*(?:[-*o•]|\(?\w{1,3}[.)]|(?i:items?|note) *[\w.()]+)\s+")
# Justified type spreads a heading's words like columns. An entry of the contents ends in its page.
_ITEM_HEADING = re.compile(r"\s*(?:PART\s+[IV]+\W+)?ITEMS?\s*\d.*[^\d]", re.I)
_BULLET = re.compile(r"\s*(?:[*o•]\s|-\s\s|\(\w{1,3}\)\s\s|(?i:item)\s+\d\w?\.\s+[A-Z])")
_RUN_IN = re.compile(r"(?:\d\d?\. )?[A-Z][A-Z ,&'/-]{5,80}(?:[.:]| ?--)(?= ?[A-Z][a-z ])")
_WIDEST_PAGE = 140
_PLAIN, _CENTRED, _UNDERLINED = Look(), Look(centred=True), Look(underlined=True)


def read(text: str, budget: Budget, page: int = 0, table: int = 0) -> list[Line]:
    """Pages are counted on from `page`, and tables from `table`."""
    budget.spend(limits.RUNS, sum(map(text.count, "\n\r\f")))
    lengths = sorted(filter(None, (len(row.rstrip()) for row in text.splitlines())))
    width = lengths[len(lengths) * 3 // 4] if lengths else 0
    lines: list[Line] = []
    for number, sheet in enumerate(_PAGE_BREAK.split(text), start=page):
        for is_table, group in groupby(_chunks(sheet, width), lambda chunk: chunk[0]):
            chunks = [rows for _, rows in group]
            if is_table:
                table += 1
                lines += tables.lay_out(_grid(chain(*chunks), number, budget), table)
            else:
                budget.spend(limits.CELLS, len(chunks))
                lines += [line for rows in chunks for line in _paragraphs(rows, width, number)]
    return lines


def _chunks(sheet: str, width: int) -> Iterator[tuple[bool, list[str]]]:
    """Runs of rows between blank ones, each with whether it belongs to a table."""
    is_tagged = False
    rows: list[str] = []
    for row in [*sheet.splitlines(), ""]:
        tags = "".join(_TAG.findall(row)).upper()
        bare = _TAG.sub(lambda tag: " " * len(tag[0]), row) if tags else row
        # The signed messages of early EDGAR escape a leading dash.
        bare = bare.replace("- -", "-", bare.startswith("- -")).expandtabs().rstrip()
        if bare:
            rows.append(bare)
        if rows and (not (bare or tags) or "TABLE>" in tags or width > _WIDEST_PAGE):
            yield _is_tabular(rows, is_tagged), rows
            rows = []
        if "TABLE>" in tags or "<FN>" in tags:
            is_tagged = "<TABLE>" in tags


def _is_tabular(rows: list[str], is_tagged: bool) -> bool:
    worded = [row for row in rows if not _RULE.fullmatch(row)]
    gapped = sum(
        _COLUMN_GAP.search(row, mark.end() if (mark := _OPENING_MARK.match(row)) else 0) is not None
        for row in worded
        if not _ITEM_HEADING.fullmatch(row)
    )
    if is_tagged:
        is_prose = (worded and ends_sentence(worded[-1])) or "item" in rows[0].lower()
        return gapped > 0 or not is_prose
    return gapped * 3 > len(worded)


def _grid(rows: Iterable[str], page: int, budget: Budget) -> list[list[Slot]]:
    """A column is a character's position."""
    grid: list[list[Slot]] = []
    for row in rows:
        if _RULE.fullmatch(row) and not re.fullmatch(r"(?: +--)+", row):
            if grid:
                grid[-1] = _widened(grid[-1], row)
            continue
        spaced = _TOUCHING.sub("  ", _LEADER.sub(lambda dots: " " * len(dots[0]), row))
        cells = list(islice(_CELL.finditer(spaced), limits.ROW_CELLS.most + 1))
        limits.ROW_CELLS.check(len(cells))
        budget.spend(limits.CELLS, len(cells))
        slots = [(*c.span(), [Line(text, _PLAIN, page)]) for c in cells if (text := clean(c[0]))]
        if (
            slots
            and grid
            and len(grid[-1]) == 1
            and slots[0][2][0].text[0].islower()
            and grid[-1][0][0] <= slots[0][0] < 20
        ):
            start, _, label = grid.pop()[0]
            label[0].absorb(slots[0][2][0])
            slots[0] = (start, slots[0][1], label)
        if slots:
            grid.append(slots)
    return grid


def _widened(slots: list[Slot], rule: str) -> list[Slot]:
    """A header covers the columns of the rule that is drawn under it alone."""
    slots = slots.copy()
    for stroke in re.finditer(r"\S+", rule):
        above = [
            i for i, slot in enumerate(slots) if slot[0] < stroke.end() and stroke.start() < slot[1]
        ]
        if len(above) == 1 and stroke.start() > 2:
            start, end, lines = slots[above[0]]
            slots[above[0]] = (min(start, stroke.start()), max(end, stroke.end()), lines)
    return slots


def _paragraphs(rows: list[str], width: int, page: int) -> Iterator[Line]:
    paragraph: list[str] = []
    for row in rows:
        is_rule = _RULE.fullmatch(row) is not None
        if paragraph and (is_rule or _starts_paragraph(paragraph, row, width)):
            is_underlined = is_rule and len(row.strip()) <= len(paragraph[-1].strip()) + 10
            yield from _line(paragraph, page, is_underlined and len(paragraph) < 3)
            paragraph = []
        if not is_rule:
            paragraph.append(row)
    yield from _line(paragraph, page, is_underlined=False)


def _starts_paragraph(paragraph: list[str], row: str, width: int) -> bool:
    before, words = paragraph[-1], row.split()
    if _BULLET.match(row) and (
        before[-1] in ".:;" or before.isupper() or _BULLET.match(paragraph[0])
    ):
        return True
    if not words or words[0][0].islower():
        return False
    if all(map(str.isupper, paragraph[:4])) and before[-1] not in ",-":
        return before.split()[0] == "PART" or (
            len(paragraph) < 3 and not row.isupper() and not words[0][1:].isupper()
        )
    has_room = len(before) + len(words[0]) < 0.75 * width
    return has_room or (
        before[-1] in ".:" and len(paragraph) > 1 and _indent(row) > _indent(before) + 1
    )


def _indent(row: str) -> int:
    return len(row) - len(row.lstrip())


def _line(rows: list[str], page: int, is_underlined: bool) -> Iterator[Line]:
    text = clean(re.sub(r"(?<=[A-Za-z]-)\n\s*", "", "\n".join(rows)))
    if not text:
        return
    look = _CENTRED if len(rows) < 3 and _indent(rows[0]) > 12 else _PLAIN
    line = Line(text, _UNDERLINED if is_underlined else look, page)
    if lead := _RUN_IN.match(text):
        line.lead, line.lead_look = lead.end(), _PLAIN
    yield line
