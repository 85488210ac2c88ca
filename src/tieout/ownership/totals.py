"""What insiders' transactions come to over a time."""

from calendar import monthrange
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from tieout.core.periods.models import DAY, Span
from tieout.ownership.clusters import by_insider
from tieout.ownership.models import (
    SALES,
    BuyingCluster,
    InsiderActivity,
    InsiderTransaction,
    TradeKind,
)

MONTHS = (3, 12)


@dataclass(frozen=True)
class InsiderTotal:
    """Derivatives are never in it, or an exercise would count on both of its sides."""

    transactions: tuple[InsiderTransaction, ...]
    is_net: bool = False
    """What was disposed of counts against what was acquired."""

    @property
    def shares(self) -> Decimal:
        return self._sum(lambda each: each.shares)

    @property
    def value(self) -> Decimal | None:
        """In dollars. None if any row has no price."""
        return None if self.unpriced else self.priced_value

    @property
    def priced_value(self) -> Decimal:
        return self._sum(lambda each: each.value)

    @property
    def unpriced(self) -> int:
        return sum(each.value is None for each in self.transactions)

    @property
    def insiders(self) -> int:
        return len(by_insider(self.transactions))

    def _sum(self, size: Callable[[InsiderTransaction], Decimal | None]) -> Decimal:
        signed = (
            (size(each) or Decimal(0)) * (-1 if self.is_net and each.kind in SALES else 1)
            for each in self.transactions
        )
        return sum(signed, Decimal(0))


@dataclass(frozen=True)
class InsiderPeriod:
    span: Span
    months: int
    transactions: tuple[InsiderTransaction, ...]
    clusters: tuple[BuyingCluster, ...]
    """Those that ended in it."""
    unread: int
    """How many filings of that time are not read, and so are missing from its totals."""
    unlisted: tuple[str, ...]
    """The times within it that EDGAR was not asked about, such as "before 2024-01-02"."""

    @property
    def is_whole(self) -> bool:
        return not (self.unread or self.unlisted)

    def total(self, *kinds: TradeKind) -> InsiderTotal:
        return InsiderTotal(tuple(each for each in self.transactions if each.kind in kinds))

    @property
    def net(self) -> InsiderTotal:
        """Open-market buying less open-market selling, planned or not."""
        return InsiderTotal(self.total(TradeKind.PURCHASE, *SALES).transactions, is_net=True)

    @property
    def by_kind(self) -> dict[TradeKind, InsiderTotal]:
        totals = {kind: self.total(kind) for kind in TradeKind}
        return {kind: total for kind, total in totals.items() if total.transactions}


def last_months(activity: InsiderActivity, months: int) -> InsiderPeriod:
    start = months_before(activity.as_of, months) + DAY
    return between(activity, start, activity.as_of, months)


def between(activity: InsiderActivity, start: date, end: date, months: int) -> InsiderPeriod:
    within = (t for t in activity.transactions if start <= t.day <= end and not t.is_derivative)
    unread = sum(start <= day <= end for day in activity.unread)
    ended = (cluster for cluster in activity.clusters if start <= cluster.end <= end)
    unlisted = tuple(_unlisted(activity.listed, start, end)) if activity.listed else ()
    return InsiderPeriod(Span(start, end), months, tuple(within), tuple(ended), unread, unlisted)


def _unlisted(listed: Span, start: date, end: date) -> Iterator[str]:
    if listed.start and start < listed.start:
        yield f"before {listed.start}"
    if end > listed.end:
        yield f"after {listed.end}"


def months_before(day: date, months: int) -> date:
    """The end of a month goes to the end of a month."""
    year, month = divmod(day.year * 12 + day.month - 1 - months, 12)
    last = monthrange(year, month + 1)[1]
    is_month_end = day.day == monthrange(day.year, day.month)[1]
    return date(year, month + 1, last if is_month_end else min(day.day, last))
