"""What a statement's kind says of its untagged lines, beyond what any table's words can."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from tieout.core.amounts.models import Amount, Unit
from tieout.financials.reported.models import StatementKind
from tieout.parsing.tables.models import Table, TableCell, TableRow

_PER_SHARE = re.compile(r"\bper\b.{0,30}\b(?:share|unit)\b", re.I)
_FINANCING = re.compile(r"financing activities", re.I)
_SIZES = (Unit.MONEY, Unit.PER_SHARE, Unit.SHARES)
_CENT = Decimal("0.01")


def rows_of(table: Table, kind: StatementKind) -> Iterator[TableRow]:
    if kind is StatementKind.EQUITY and all(column.name for column in table.columns):
        yield from _by_column(table)
        return
    money = [c for c in table.cells if c.unit is Unit.MONEY and c.value]
    if not money or kind not in (StatementKind.INCOME, StatementKind.CASH_FLOW):
        yield from table.rows
        return
    usual = _usual(money)
    per_share = Amount(Decimal(0), Unit.PER_SHARE, usual.currency)
    has_cents = usual.step == usual.scale * _CENT
    flows_end = max(
        (at for at, r in enumerate(table.rows) if _FINANCING.search(r.label)), default=0
    )
    is_after_per_share = False
    for at, row in enumerate(table.rows):
        is_after_per_share |= row.is_heading and _PER_SHARE.search(row.label) is not None
        if kind is StatementKind.CASH_FLOW and at < flows_end:
            # "Shares repurchased" is a payment here.
            cells = [_as(cell, usual, (Unit.SHARES,)) for cell in row.cells]
        elif is_after_per_share and not has_cents and _is_in_cents(row):
            # Under "Earnings per share", "Discontinued operations" is not in millions.
            cells = [_as(cell, per_share, (Unit.MONEY, Unit.NUMBER)) for cell in row.cells]
        else:
            cells = list(row.cells)
        yield replace(row, cells=tuple(cells))


def _by_column(table: Table) -> Iterator[TableRow]:
    """Under "Retained earnings", "Dividends ($0.50 per share)" is money like the rest."""
    usual = {}
    for column in range(len(table.columns)):
        if cells := [cell for cell in table.cells if cell.column == column and cell.value]:
            usual[column] = _usual(cells)
    for row in table.rows:
        cells = [_as(cell, usual.get(cell.column), _SIZES) for cell in row.cells]
        yield replace(row, cells=tuple(cells))


def _usual(cells: list[TableCell]) -> Amount:
    """Their commonest unit and scale, as an amount of nothing."""
    nils = Counter(replace(cell.amount, value=Decimal(0)) for cell in cells if cell.amount)
    return nils.most_common(1)[0][0]


def _is_in_cents(row: TableRow) -> bool:
    printed = [cell.printed for cell in row.cells if cell.printed and cell.printed.value]
    return bool(printed) and all(amount.step == _CENT for amount in printed)


def _as(cell: TableCell, like: Amount | None, was: tuple[Unit, ...]) -> TableCell:
    """In the unit and scale of `like`, if it is untagged and was read in one of these units."""
    printed = cell.printed
    if (
        cell.fact
        or printed is None
        or like is None
        or cell.unit not in was
        or cell.unit is like.unit
    ):
        return cell
    step = printed.step and printed.step * like.scale
    return replace(cell, amount=replace(like, value=printed.value * like.scale, step=step))
