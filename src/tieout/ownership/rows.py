"""The transactions and holdings of one filing."""

import re
from collections.abc import Hashable, Iterator
from decimal import Decimal

from tieout.ownership.kinds import has_dollar_price, kind_of, plan_of
from tieout.ownership.models import InsiderHolding, InsiderTransaction, OwnershipFiling
from tieout.parsing.ownership.models import OwnershipRow

_LEFT_TO_A_FOOTNOTE = re.compile(r"^\W*$|\bsee\b|note", re.I)


def transactions_in(filing: OwnershipFiling) -> Iterator[InsiderTransaction]:
    report = filing.report
    for row, held_in_all in zip(report.rows, _totals_after(report.rows), strict=True):
        if change := row.change:
            yield InsiderTransaction(
                owners=report.owners,
                security=row.security,
                terms=row.derivative,
                is_direct=row.is_direct,
                nature=row.nature,
                footnotes=_footnotes(row, filing),
                filing=filing,
                block_id=row.block_id,
                day=change.day,
                code=change.code,
                kind=kind_of(change, report, is_derivative=row.derivative is not None),
                shares=change.shares,
                price=change.price,
                has_dollar_price=has_dollar_price(change, row.security, report),
                is_acquired=change.is_acquired,
                is_planned=plan_of(change, report),
                held=row.held,
                held_in_all=held_in_all,
            )


def holdings_in(filing: OwnershipFiling) -> dict[Hashable, InsiderHolding]:
    """The closing balance of each account."""
    return {
        _account(row): InsiderHolding(
            owners=filing.report.owners,
            security=row.security,
            terms=row.derivative,
            is_direct=row.is_direct,
            nature=row.nature,
            footnotes=_footnotes(row, filing),
            filing=filing,
            block_id=row.block_id,
            shares=row.held,
        )
        for row in filing.report.rows
        if row.held is not None
    }


def _footnotes(row: OwnershipRow, filing: OwnershipFiling) -> tuple[str, ...]:
    return tuple(filter(None, map(filing.report.footnotes.get, row.footnotes)))


def _account(row: OwnershipRow) -> tuple[Hashable, ...]:
    """What the rows that keep one running balance have in common. The security comes first."""
    security = row.security.casefold()
    if row.derivative:  # grants of units are told apart by nothing but their footnotes
        return security, row.derivative.exercise_price, row.derivative.expires, row.footnotes
    if row.is_direct:
        return (security,)
    if not _LEFT_TO_A_FOOTNOTE.search(row.nature):
        return security, row.nature.casefold()
    of_the_trade = row.change.footnotes if row.change else ()
    return security, row.nature, *(mark for mark in row.footnotes if mark not in of_the_trade)


def _totals_after(rows: tuple[OwnershipRow, ...]) -> Iterator[Decimal | None]:
    """After each row, how much of its security is held in all of the filing's accounts."""
    balances = {_account(row): _before(row) for row in reversed(rows) if not row.derivative}
    for row in rows:
        if row.derivative or row.held is None:
            yield None
            continue
        account = _account(row)
        balances[account] = row.held
        yield sum((held for other, held in balances.items() if other[0] == account[0]), Decimal(0))


def _before(row: OwnershipRow) -> Decimal:
    after = row.held or Decimal(0)
    if row.change is None or row.change.shares is None:
        return after
    moved = row.change.shares if row.change.is_acquired else -row.change.shares
    return max(after - moved, Decimal(0))
