"""From one issuer's filings to what its insiders did, with each transaction once."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from datetime import date

from tieout.core.forms import is_amendment
from tieout.ownership import amendments
from tieout.ownership.clusters import clusters_in
from tieout.ownership.models import (
    InsiderActivity,
    InsiderHolding,
    InsiderTrade,
    InsiderTransaction,
    OwnershipFiling,
)
from tieout.ownership.rows import holdings_in, transactions_in


def activity_of(filings: Iterable[OwnershipFiling], as_of: date) -> InsiderActivity:
    known = sorted((filing for filing in filings if filing.filed <= as_of), key=_filing_order)
    transactions = sorted(_once(_as_amended(known)), key=lambda each: each.day)
    return InsiderActivity(
        as_of=as_of,
        filings=tuple(known),
        transactions=tuple(transactions),
        holdings=tuple(_last_reported(known)),
        clusters=tuple(clusters_in(transactions)),
    )


def trades_in(transactions: Iterable[InsiderTransaction]) -> list[InsiderTrade]:
    """In the order of their first rows."""
    rows = defaultdict(list)
    for t in transactions:
        rows[t.day, t.owners, t.kind, t.is_acquired, t.security, t.is_derivative].append(t)
    return [InsiderTrade(tuple(together)) for together in rows.values()]


def _filing_order(filing: OwnershipFiling) -> tuple[date, bool, str]:
    return filing.filed, is_amendment(filing.report.form), filing.accession or ""


def _as_amended(filings: Sequence[OwnershipFiling]) -> list[InsiderTransaction]:
    standing: list[InsiderTransaction] = []
    for filing in filings:
        rows = list(transactions_in(filing))
        if is_amendment(filing.report.form):
            replaced = set(amendments.corrected(standing, filing, rows))
            standing = [each for each in standing if each not in replaced]
        standing += rows
    return standing


def _once(transactions: Iterable[InsiderTransaction]) -> list[InsiderTransaction]:
    """A row that a later filing repeats, to the closing balance, gains that filing's owners."""
    kept: list[InsiderTransaction] = []
    places: dict[Hashable, list[int]] = defaultdict(list)
    for t in transactions:
        alike = places[t.day, t.code, t.shares, t.price, t.held, t.security.casefold(), t.terms]
        if (place := next((p for p in alike if _repeats(kept[p], t)), None)) is None:
            alike.append(len(kept))
            kept.append(t)
        else:
            named = {owner.cik for owner in kept[place].owners}
            more = (owner for owner in t.owners if owner.cik not in named)
            kept[place] = replace(kept[place], owners=(*kept[place].owners, *more))
    return kept


def _repeats(first: InsiderTransaction, second: InsiderTransaction) -> bool:
    if first.filing is second.filing or first.held is None:
        return False
    if not {owner.cik for owner in first.owners}.isdisjoint(owner.cik for owner in second.owners):
        return first.nature == second.nature
    # Each partner of a fund reports its trade. But two directors may well get the same award, or
    # buy the same first stake.
    is_shared = not (first.is_direct and second.is_direct)
    return is_shared and first.kind.is_trade and first.held != first.shares


def _last_reported(filings: Sequence[OwnershipFiling]) -> list[InsiderHolding]:
    """A filing gives every account in the securities that it names, unless it continues another."""
    accounts: dict[Hashable, dict[Hashable, InsiderHolding]] = defaultdict(dict)
    for filing in sorted(filings, key=lambda each: each.report.original_filed or each.filed):
        for account, holding in holdings_in(filing).items():
            held = accounts[holding.owners[0].cik, holding.security.casefold()]
            is_newer = all(earlier.filing.filed < filing.filed for earlier in held.values())
            if is_newer and not is_amendment(filing.report.form):
                held.clear()
            held[account] = holding
    holdings = (holding for held in accounts.values() for holding in held.values())
    return sorted(holdings, key=lambda holding: (holding.is_derivative, -holding.shares))
