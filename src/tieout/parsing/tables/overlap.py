"""Fills what a table leaves unsaid from the rest of its filing, which prints the same numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from typing import TypeVar

from tieout.core.amounts.models import Unit
from tieout.core.forms import Theme, form_spec
from tieout.core.periods.models import Period
from tieout.parsing.models import Block, ParsedFiling
from tieout.parsing.tables.amounts.scales import IN_FULL, UNSTATED, Scales, scales_in
from tieout.parsing.tables.drafts import DraftCell, DraftTable

_T = TypeVar("_T")
_Twins = defaultdict[float, list[DraftCell]]
"""The cells that print each number."""
_STANDING = re.compile(
    r"\btabular\b|\btables\b|\ball (?:\w+ ){0,2}(?:amounts|figures)"
    r"|otherwise (?:noted|indicated|stated|specified)",
    re.I,
)
_IN_DOLLARS = re.compile(r"\(\$\)|\$100\b|total (?:\w+holder )?returns?\b(?! swap)", re.I)
_NEARLY_ALL = 0.85
_TOO_LONG_TO_SCALE = 1_000_000


def fill(drafts: Sequence[DraftTable], filing: ParsedFiling) -> None:
    known: _Twins = defaultdict(list)
    surely_dated: _Twins = defaultdict(list)
    for draft in drafts:
        for cell in filter(_is_telling, draft.numbers):
            known[cell.printed.size].append(cell)
            if not draft.is_by_year_alone:
                surely_dated[cell.printed.size].append(cell)
    standing = _standing_notes(filing.blocks)
    in_notes = {block_id for note in filing.notes for block_id in note.block_ids}
    in_notes.update(_statements(filing))
    of_notes = _usual_scale([draft for draft in drafts if draft.frame.rows[0].id in in_notes])
    is_scaled = any(cell.power for cells in known.values() for cell in cells)
    for draft in drafts:
        first = draft.frame.rows[0].id
        in_force = [note for place, note in standing if place < first][-1:]
        note = next(iter(in_force or [note for _, note in standing]), UNSTATED)
        note = note | of_notes if first in in_notes else Scales(money=note.money)
        _fill_scales(draft, known, IN_FULL if _is_in_full(draft) else note, is_scaled)
        _fill_periods(draft, known)
        if draft.is_by_year_alone:
            _tell_balances(draft, surely_dated)


def _is_in_full(draft: DraftTable) -> bool:
    """As tables of pay are, and the chart of what $100 would have grown to."""
    headers = (column.header for column in draft.columns)
    return any(map(_IN_DOLLARS.search, (*draft.caption.lines, *headers)))


def _statements(filing: ParsedFiling) -> tuple[int, ...]:
    item = form_spec(filing.cover.form).item_about(Theme.STATEMENTS)
    section = filing.section(item.id) if item else None
    return section.block_ids if section else ()


def _usual_scale(drafts: Sequence[DraftTable]) -> Scales:
    """The notes to the statements keep to one scale, and some filers state it only once."""
    tally = Counter(power for draft in drafts for power in _evident_scales(draft))
    usual = [power for power, count in tally.items() if count >= _NEARLY_ALL * tally.total()]
    return Scales(money=usual[0]) if usual else UNSTATED


def _evident_scales(draft: DraftTable) -> set[int]:
    """Of its money: what it states, or none at all where its numbers are too long for one."""
    money = [cell for cell in draft.numbers if cell.unit is Unit.MONEY]
    is_long = any(cell.printed.size >= _TOO_LONG_TO_SCALE for cell in money)
    return {cell.power or 0 for cell in money if is_long or cell.power is not None}


def _is_telling(cell: DraftCell) -> bool:
    """A number of fewer than three digits is printed twice by chance."""
    size, places = cell.printed.size, cell.printed.places
    return size * 10**places > 100 and size % 100 > 0 and cell.unit is not Unit.PER_SHARE


def _standing_notes(blocks: Sequence[Block]) -> list[tuple[int, Scales]]:
    """Such as "tabular amounts are in millions", by block."""
    return [
        (block.id, scales)
        for block in blocks
        if block.table is None and ("illions" in block.text or "housands" in block.text)
        if _STANDING.search(block.text) and (scales := scales_in(block.text))
    ]


def _fill_scales(draft: DraftTable, known: _Twins, note: Scales, is_scaled: bool) -> None:
    unscaled = [cell for cell in draft.numbers if cell.power is None]
    for are_shares in {cell.unit is Unit.SHARES for cell in unscaled}:
        cells = [cell for cell in unscaled if (cell.unit is Unit.SHARES) == are_shares]
        votes = [_scales_of(cell, known) for cell in cells if _is_telling(cell)]
        power = _agreed(votes, least=len(votes) / 8)
        is_whole = not any(cell.printed.places for cell in cells)
        is_money = any(cell.unit is Unit.MONEY for cell in cells)
        # Bare numbers that run into thousands, under a note of scale, may be at it or in full.
        in_thousands = note and not are_shares and any("," in cell.text for cell in cells)
        is_long = any(cell.printed.size >= _TOO_LONG_TO_SCALE for cell in cells)
        if power is None and (is_money or note is IN_FULL or (are_shares and not is_long)):
            power = note.shares if are_shares else note.money
        if power is None and (
            is_long or not is_scaled or (is_whole and not (is_money or in_thousands))
        ):
            power = 0
        for cell in cells:
            cell.power = power


def _scales_of(cell: DraftCell, known: _Twins) -> set[int | None]:
    """Of the cells that could be the same figure."""
    return {
        twin.power
        for twin in known[cell.printed.size]
        if (twin.unit is Unit.SHARES) == (cell.unit is Unit.SHARES)
        if not (twin.period and cell.period) or twin.period.end == cell.period.end
        if cell.unit or "," in cell.text
    }


def _fill_periods(draft: DraftTable, known: _Twins) -> None:
    """Column by column, in a table that names no period at all."""
    if any(cell.period for cell in draft.numbers):
        return
    columns: defaultdict[int, list[DraftCell]] = defaultdict(list)
    for cell in draft.numbers:
        columns[cell.column].append(cell)
    for cells in columns.values():
        sizes = {cell.printed.size for cell in cells if _is_telling(cell)}
        votes = [{twin.period for twin in known[size]} for size in sizes]
        period = _agreed(votes, least=max(2, len(votes) / 2))
        for cell in cells:
            cell.period = period


def _tell_balances(draft: DraftTable, surely_dated: _Twins) -> None:
    """A column headed "2024" holds balances if its numbers are balances elsewhere."""
    votes = [
        {twin.is_instant for twin in _periods_of(cell, surely_dated) if twin.end == period.end}
        for cell in draft.numbers
        if (period := cell.period) and period.start and _is_telling(cell)
    ]
    if _agreed(votes, least=max(2, len(votes) / 8)):
        closing = {cell.period: cell.period.closing for cell in draft.numbers if cell.period}
        for cell in draft.numbers:
            cell.period = cell.period and closing[cell.period]
        draft.columns = [replace(c, period=c.period and c.period.closing) for c in draft.columns]


def _periods_of(cell: DraftCell, known: _Twins) -> list[Period]:
    return [twin.period for twin in known[cell.printed.size] if twin.period]


def _agreed(votes: Iterable[Set[_T | None]], least: float) -> _T | None:
    """What at least so many of a table's numbers are elsewhere, if few are anything else."""
    tally = Counter(next(iter(said)) for vote in votes if len(said := vote - {None}) == 1)
    for choice, count in tally.most_common(1):
        if count >= least and count > 2 * (tally.total() - count):
            return choice
    return None
