"""Insiders' transactions and holdings, each once, with what it means."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum

from tieout.core.periods.models import Span
from tieout.parsing.ownership.models import DerivativeTerms, OwnershipReport, ReportingOwner


class TradeKind(StrEnum):
    """In the order in which they are shown."""

    PURCHASE = "purchase"
    DISCRETIONARY_SALE = "discretionary_sale"
    PLANNED_SALE = "planned_sale"
    SALE = "sale"
    """The filing does not say whether there was a plan."""
    PRIVATE_PURCHASE = "private_purchase"
    PRIVATE_SALE = "private_sale"
    AWARD = "award"
    AUTOMATIC_PURCHASE = "automatic_purchase"
    EXERCISE = "exercise"
    TAX_WITHHELD = "tax_withheld"
    TAX_SALE = "tax_sale"
    GIFT = "gift"
    OTHER = "other"

    @property
    def label(self) -> str:
        return _LABELS[self]

    @property
    def is_open_market(self) -> bool:
        """Whether it counts in net buying."""
        return self is TradeKind.PURCHASE or self in SALES

    @property
    def is_trade(self) -> bool:
        """Whether the insider dealt for money, as against being paid or giving away."""
        return self.is_open_market or self in (TradeKind.PRIVATE_PURCHASE, TradeKind.PRIVATE_SALE)


SALES = (TradeKind.DISCRETIONARY_SALE, TradeKind.PLANNED_SALE, TradeKind.SALE)
_LABELS = {
    TradeKind.PURCHASE: "Open-market purchase",
    TradeKind.DISCRETIONARY_SALE: "Discretionary sale",
    TradeKind.PLANNED_SALE: "10b5-1 plan sale",
    TradeKind.SALE: "Sale, plan not stated",
    TradeKind.PRIVATE_PURCHASE: "Private or offering purchase",
    TradeKind.PRIVATE_SALE: "Private or offering sale",
    TradeKind.AWARD: "Award",
    TradeKind.AUTOMATIC_PURCHASE: "Employee or dividend plan",
    TradeKind.EXERCISE: "Exercise or conversion",
    TradeKind.TAX_WITHHELD: "Withheld for tax",
    TradeKind.TAX_SALE: "Sold to cover tax",
    TradeKind.GIFT: "Gift",
    TradeKind.OTHER: "Other",
}


@dataclass(frozen=True, eq=False)
class OwnershipFiling:
    report: OwnershipReport
    accession: str | None
    """None for a file that does not say which filing it is."""
    filed: date
    """For such a file, the day on which it was signed."""
    parse_id: int | None = None


@dataclass(frozen=True, kw_only=True)
class _InsiderRow:
    owners: tuple[ReportingOwner, ...]
    security: str
    terms: DerivativeTerms | None
    """None unless it is an option, a unit or another derivative."""
    is_direct: bool
    nature: str
    footnotes: tuple[str, ...]
    filing: OwnershipFiling
    block_id: int

    @property
    def owner(self) -> str:
        return "; ".join(owner.name for owner in self.owners)

    @property
    def role(self) -> str:
        return ", ".join(dict.fromkeys(role for owner in self.owners for role in owner.roles))

    @property
    def is_derivative(self) -> bool:
        return self.terms is not None


@dataclass(frozen=True, kw_only=True)
class InsiderHolding(_InsiderRow):
    shares: Decimal


@dataclass(frozen=True, kw_only=True)
class InsiderTransaction(_InsiderRow):
    """One row of a filing."""

    day: date
    code: str
    kind: TradeKind
    shares: Decimal | None
    price: Decimal | None
    has_dollar_price: bool
    """False if a footnote says that it is in another currency, or for a depositary share."""
    is_acquired: bool | None
    is_planned: bool | None
    """Whether it was made under a Rule 10b5-1 plan. None if the filing does not say."""
    held: Decimal | None
    """What the row says was left in that one account."""
    held_in_all: Decimal | None
    """With the filing's other accounts in the same security. None for a derivative."""

    @property
    def value(self) -> Decimal | None:
        if self.shares is None or self.price is None or not self.has_dollar_price:
            return None
        return self.shares * self.price

    @property
    def share_of_holding(self) -> Decimal | None:
        return InsiderTrade((self,)).share_of_holding


@dataclass(frozen=True)
class InsiderTrade:
    """One insider's rows of one kind on one day, since an order is filled at many prices."""

    transactions: tuple[InsiderTransaction, ...]

    @property
    def first(self) -> InsiderTransaction:
        return self.transactions[0]

    @property
    def shares(self) -> Decimal | None:
        return _sum([each.shares for each in self.transactions])

    @property
    def value(self) -> Decimal | None:
        return _sum([each.value for each in self.transactions])

    @property
    def price(self) -> Decimal | None:
        return self.value / self.shares if self.shares and self.value is not None else None

    @property
    def share_of_holding(self) -> Decimal | None:
        """Of what was held before it. None for a first purchase, or if the filing does not say."""
        after, is_acquired = self.transactions[-1].held_in_all, self.first.is_acquired
        if after is None or self.shares is None or is_acquired is None:
            return None
        before = after - self.shares if is_acquired else after + self.shares
        return round(self.shares / before, 6) if before > 0 else None


@dataclass(frozen=True)
class BuyingCluster:
    """Several insiders buying on the open market at about the same time."""

    purchases: tuple[InsiderTransaction, ...]
    """Oldest first."""
    insiders: int

    @property
    def start(self) -> date:
        return self.purchases[0].day

    @property
    def end(self) -> date:
        return self.purchases[-1].day

    @property
    def value(self) -> Decimal:
        return sum(filter(None, (purchase.value for purchase in self.purchases)), Decimal(0))

    @property
    def filed(self) -> date:
        """When the last of it became public."""
        return max(purchase.filing.filed for purchase in self.purchases)


@dataclass(frozen=True, kw_only=True)
class InsiderActivity:
    as_of: date
    """Nothing that was filed later is in it, and the last 3 and 12 months end on this day."""
    filings: tuple[OwnershipFiling, ...]
    transactions: tuple[InsiderTransaction, ...]
    """Oldest first, as amended."""
    holdings: tuple[InsiderHolding, ...]
    """As each insider last reported them."""
    clusters: tuple[BuyingCluster, ...]
    unread: tuple[date, ...] = ()
    """The day of each filing that is listed, and has not been fetched or cannot be read."""
    listed: Span | None = None
    """The days for which EDGAR was asked for every form. None for files and imports."""


def _sum(amounts: list[Decimal | None]) -> Decimal | None:
    """A missing part makes a missing whole."""
    return None if None in amounts else sum(filter(None, amounts), Decimal(0))
