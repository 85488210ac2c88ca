"""Several insiders buying together."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import timedelta
from decimal import Decimal

from tieout.ownership.models import BuyingCluster, InsiderTransaction, TradeKind

FEWEST_BUYERS = 3
WINDOW = timedelta(days=30)
SMALLEST_STAKE = Decimal(10_000)
"""In dollars. Directors of small banks buy a few shares every month, which is no signal."""


def clusters_in(transactions: Iterable[InsiderTransaction]) -> list[BuyingCluster]:
    """Oldest first. Windows that overlap make one cluster."""
    purchases = [t for t in transactions if t.kind is TradeKind.PURCHASE and not t.is_planned]
    runs: list[list[InsiderTransaction]] = []
    for opening in sorted({purchase.day for purchase in purchases}):
        window = [each for each in purchases if timedelta() <= each.day - opening < WINDOW]
        buyers = [own for own in by_insider(window) if _spent(own) >= SMALLEST_STAKE]
        if len(buyers) < FEWEST_BUYERS:
            continue
        counted = [purchase for own in buyers for purchase in own]
        if runs and opening <= max(purchase.day for purchase in runs[-1]):
            runs[-1] += [purchase for purchase in counted if purchase not in runs[-1]]
        else:
            runs.append(counted)
    return [
        BuyingCluster(tuple(sorted(run, key=lambda t: t.day)), insiders=len(by_insider(run)))
        for run in runs
    ]


def by_insider(transactions: Sequence[InsiderTransaction]) -> list[list[InsiderTransaction]]:
    """Owners who file together, as a fund and its manager do, are one insider."""
    groups: list[frozenset[int | str]] = []
    for owners in map(_owners, transactions):
        joined = owners.union(*(group for group in groups if group & owners))
        groups = [*(group for group in groups if not group & owners), joined]
    own = defaultdict(list)
    for each in transactions:
        own[next(group for group in groups if group & _owners(each))].append(each)
    return list(own.values())


def _owners(transaction: InsiderTransaction) -> frozenset[int | str]:
    return frozenset(owner.cik or owner.name for owner in transaction.owners)


def _spent(purchases: list[InsiderTransaction]) -> Decimal:
    return sum(filter(None, (purchase.value for purchase in purchases)), Decimal(0))
