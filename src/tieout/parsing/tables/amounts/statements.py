"""What a statement's layout says of its units, where a row's own words would mislead."""

import re
from collections import Counter
from collections.abc import Sequence

from tieout.core.amounts.models import Unit
from tieout.parsing.tables.amounts.unit_words import says
from tieout.parsing.tables.amounts.units import Grid
from tieout.parsing.tables.structure.labels import Label

_Units = list[list[Unit | None]]
"""By row, and then by column."""

_ACTIVITIES = re.compile(r"(?:operating|investing|(financing)) activities", re.I)
_PER_SHARE = re.compile(r"\bper\b.{0,30}\b(?:share|unit)\b", re.I)
_OF_EQUITY = re.compile(r"retained|accumulated (?:deficit|earnings)|paid.in", re.I)
_SIZES = (Unit.MONEY, Unit.PER_SHARE, Unit.SHARES)


def settle(grid: Grid, labels: Sequence[Label], headers: Sequence[str], units: _Units) -> None:
    if any(map(_OF_EQUITY.search, headers)):
        _by_column(grid, units)
    elif any(Unit.MONEY in row for row in units):
        _as_cash_flows(labels, units)
        _as_parts_of_eps(grid, labels, units)


def _by_column(grid: Grid, units: _Units) -> None:
    """Under "Retained earnings", "Dividends ($0.50 per share)" is money like the rest."""
    for at, cells in enumerate(zip(*grid, strict=True)):
        tally = Counter(row[at] for row, c in zip(units, cells, strict=True) if c and c.number)
        usual = max(tally, key=tally.__getitem__, default=None)
        for row, cell in zip(units, cells, strict=True):
            is_price = row[at] is Unit.PER_SHARE and cell and cell.places > 1
            if usual in _SIZES and row[at] in _SIZES and not is_price:
                row[at] = usual


def _as_cash_flows(labels: Sequence[Label], units: _Units) -> None:
    """On the way to the total of financing activities, "Shares repurchased" is a payment."""
    if not any(Unit.SHARES in row for row in units):
        return
    named = {
        at: said for at, label in enumerate(labels) if (said := _ACTIVITIES.search(label.text))
    }
    last = max((at for at, said in named.items() if said[1] and labels[at].block.cells), default=0)
    for row in units[min(named, default=0) : last]:
        row[:] = [Unit.MONEY if unit is Unit.SHARES else unit for unit in row]


def _as_parts_of_eps(grid: Grid, labels: Sequence[Label], units: _Units) -> None:
    """Under "Earnings per share", a "Discontinued operations" in cents is not in millions."""
    headings = (at for at, label in enumerate(labels) if not label.block.cells)
    first = next((at for at in headings if _PER_SHARE.search(labels[at].text)), None)
    if first is None:
        return
    places = [{cell.places for cell in row if cell and cell.number} for row in grid]
    in_money = [found for found, row in zip(places, units, strict=True) if Unit.MONEY in row]
    if 2 * in_money.count({2}) > len(in_money):
        return  # All its amounts have two places.
    for label, found, row in zip(labels[first:], places[first:], units[first:], strict=True):
        said = says(label.text)
        if found == {2} and not (said.rate or said.time or said.count):
            row[:] = [Unit.PER_SHARE if u in (Unit.MONEY, Unit.NUMBER) else u for u in row]
