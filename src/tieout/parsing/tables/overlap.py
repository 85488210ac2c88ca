"""Fills what a table leaves unsaid from the rest of its filing, which prints the same numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeVar

from tieout.core.amounts.models import Unit
from tieout.core.periods.models import Period
from tieout.parsing.models import Block
from tieout.parsing.tables.drafts import DraftCell, DraftTable
from tieout.parsing.tables.scales import UNSTATED, Scales, scales_in

_T = TypeVar("_T")
_STANDING = re.compile(
    r"\btabular\b|\btables\b|\ball (?:\w+ ){0,2}(?:amounts|figures)"
    r"|otherwise (?:noted|indicated|stated|specified)",
    re.I,
)
_IN_FULL = 1_000_000


def fill(drafts: Sequence[DraftTable], blocks: Sequence[Block]) -> None:
    known: defaultdict[float, list[DraftCell]] = defaultdict(list)
    for draft in drafts:
        for cell in draft.numbers:
            if size := _telling(cell):
                known[size].append(cell)
    standing = _standing_notes(blocks)
    is_scaled = any(cell.power for cells in known.values() for cell in cells)
    for draft in drafts:
        first = draft.frame.rows[0].id
        in_force = [note for place, note in standing if place < first][-1:]
        note = next(iter(in_force or [note for _, note in standing]), UNSTATED)
        _fill_scales(draft, known, note, is_scaled)
        _fill_periods(draft, known)


def _telling(cell: DraftCell) -> float | None:
    """A number of fewer than three digits is printed twice by chance."""
    size = abs(cell.printed.number or 0)
    is_telling = size * 10**cell.printed.places > 100 and size % 100
    return size if is_telling and cell.unit is not Unit.PER_SHARE else None


def _standing_notes(blocks: Sequence[Block]) -> list[tuple[int, Scales]]:
    """Such as "tabular amounts are in millions", by block."""
    return [
        (block.id, scales)
        for block in blocks
        if block.table is None and ("illions" in block.text or "housands" in block.text)
        if _STANDING.search(block.text) and (scales := scales_in(block.text))
    ]


def _fill_scales(
    draft: DraftTable, known: dict[float, list[DraftCell]], note: Scales, is_scaled: bool
) -> None:
    unscaled = [cell for cell in draft.numbers if cell.power is None]
    for are_shares in {cell.unit is Unit.SHARES for cell in unscaled}:
        cells = [cell for cell in unscaled if (cell.unit is Unit.SHARES) == are_shares]
        power = _agreed(
            [
                {twin.power for twin in known[size] if (twin.unit is Unit.SHARES) == are_shares}
                for size in set(map(_telling, cells))
                if size
            ]
        )
        if power is None:
            power = note.shares if are_shares else note.money
        is_whole = not any(cell.printed.places for cell in cells)
        is_money = any(cell.unit is Unit.MONEY for cell in cells)
        is_long = any(abs(cell.printed.number or 0) >= _IN_FULL for cell in cells)
        if power is None and (is_long or not is_scaled or (is_whole and not is_money)):
            power = 0
        for cell in cells:
            cell.power = power


def _fill_periods(draft: DraftTable, known: dict[float, list[DraftCell]]) -> None:
    """Only for a table that names no period at all."""
    cells = list(draft.numbers)
    if any(cell.period for cell in cells):
        return
    period: Period | None = _agreed(
        [{twin.period for twin in known[size]} for size in set(map(_telling, cells)) if size]
    )
    for cell in cells:
        cell.period = period


def _agreed(votes: Iterable[set[_T | None]]) -> _T | None:
    """What most of a table's numbers are elsewhere, if few are anything else."""
    tally = Counter(next(iter(said)) for vote in votes if len(said := vote - {None}) == 1)
    for choice, count in tally.most_common(1):
        if count > 2 * (tally.total() - count):
            return choice
    return None
