"""Finds the financial statements around their notes, for an Item that only points to them."""

import re
from collections.abc import Sequence

from tieout.parsing.items.catalog import squashed
from tieout.parsing.items.pointers.page_references import AUDIT, STATEMENT
from tieout.parsing.layout.lines import Line
from tieout.parsing.models import BlockKind, Note

_REPORT = re.compile(rf"{AUDIT}|indexto[a-z]{{0,30}}financialstatements")
_STATEMENT = re.compile(
    rf"[a-z]{{0,60}}?{STATEMENT}|[a-z]{{0,60}}?consolidated(?:statements?of|balancesheet)"
)
_SEQUEL = re.compile(rf"{AUDIT}|schedule[iv]+|(?:selected|supplementary)?quarterly|supplementa")
_SCHEDULE = re.compile(
    r"^schedule [IV1]+\b|parent(?: company)?[ -]only|information of (?:the )?(?:registrant|parent)",
    re.I,
)
_BEYOND = re.compile(
    r"exhibitindex|indextoexhibits|exhibits?\d*$|signatures?$|managementsdiscussion"
    r"|(?:summaryof)?selectedfinancial|(?:shareholder|stockholder|shareowner|corporate)information"
)
# The most prose between one title and the next, under a statement and under an auditor's report.
_PROSE_UNDER_STATEMENT = 2_500
_PROSE_UNDER_REPORT = 25_000


def find(lines: list[Line], notes: Sequence[Note]) -> range:
    spans = [note.block_ids for note in notes if note.block_ids]
    if not spans:
        return range(0)
    return range(_start(lines, spans[0][0] - 1), _end(lines, spans[-1][-1] + 1))


def are_the_parents(lines: list[Line], notes: Sequence[Note]) -> bool:
    """Whether the notes are only those of a schedule, such as the parent company's own."""
    first = next((note.block_ids[0] for note in notes if note.block_ids), 0)
    for line in reversed(lines[:first]):
        if line.level == 1 or line.exhibit != lines[first].exhibit:
            break
        if line.kind is BlockKind.HEADING:
            if _SCHEDULE.search(line.text):
                return True
            if _REPORT.match(squashed(line.text)):
                break
    return False


def _start(lines: list[Line], first_note: int) -> int:
    start, prose = first_note, 0
    for index in range(first_note - 1, -1, -1):
        line = lines[index]
        if line.level == 1 or line.exhibit != lines[start].exhibit or prose > _PROSE_UNDER_REPORT:
            break
        if len(line.text) > 150:
            prose += len(line.text) if line.table is None else 0
        elif not line.text[-1].isdigit() or line.table is None:
            title = squashed(line.text)
            if _REPORT.match(title) or (prose < _PROSE_UNDER_STATEMENT and _STATEMENT.match(title)):
                start, prose = index, 0
    return start


def _end(lines: list[Line], after_notes: int) -> int:
    """Reports, schedules and quarterly data that follow the notes belong with them."""
    if not any(
        _SEQUEL.match(squashed(line.text[:80])) for line in lines[after_notes : after_notes + 3]
    ):
        return after_notes
    for index in range(after_notes, len(lines)):
        line = lines[index]
        if line.level == 1 or line.exhibit != lines[after_notes - 1].exhibit:
            return index
        if len(line.text) < 120 and _BEYOND.match(squashed(line.text)):
            return index
    return len(lines)
