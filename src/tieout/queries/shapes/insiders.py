"""Insiders' transactions, holdings and totals."""

import datetime
from typing import Self

from tieout.ownership import totals, wording
from tieout.ownership.models import (
    BuyingCluster,
    InsiderActivity,
    InsiderHolding,
    InsiderTransaction,
    TradeKind,
)
from tieout.ownership.totals import InsiderPeriod
from tieout.queries.shapes import DecimalText, Shape


class OwnerJson(Shape):
    cik: int | None
    name: str
    roles: list[str]


class DerivativeTermsJson(Shape):
    exercise_price: DecimalText | None
    exercisable: datetime.date | None
    expires: datetime.date | None
    underlying: str
    underlying_shares: DecimalText | None


class _RowJson(Shape):
    owner: str
    """Joint owners are parted by semicolons."""
    role: str
    owners: list[OwnerJson]
    security: str
    shares: DecimalText | None
    derivative: bool
    terms: DerivativeTermsJson | None
    direct: bool
    nature: str
    """How it is owned, if not directly."""
    footnotes: list[str]
    accession: str | None
    form: str
    filed: datetime.date
    block_id: int


def _row(row: InsiderHolding | InsiderTransaction) -> dict[str, object]:
    return vars(row) | {
        "owner": row.owner,
        "role": row.role,
        "derivative": row.is_derivative,
        "direct": row.is_direct,
        "accession": row.filing.accession,
        "form": row.filing.report.form,
        "filed": row.filing.filed,
    }


class HoldingJson(_RowJson):
    """One account, as its owner last reported it."""

    @classmethod
    def of(cls, holding: InsiderHolding) -> Self:
        return cls.model_validate(_row(holding))


class TransactionJson(_RowJson):
    """One row of a filing, once however many owners share it."""

    date: datetime.date
    code: str
    """The SEC's transaction code."""
    kind: TradeKind
    price: DecimalText | None
    value: DecimalText | None
    acquired: bool | None
    planned: bool | None
    """Made under a Rule 10b5-1 plan. Null where the filing does not say."""
    held: DecimalText | None
    """What was left in that account."""
    share_of_holding: DecimalText | None
    """Of what was held before it, in every account."""

    @classmethod
    def of(cls, row: InsiderTransaction) -> Self:
        own = {
            "date": row.day,
            "value": row.value,
            "acquired": row.is_acquired,
            "planned": row.is_planned,
            "share_of_holding": row.share_of_holding,
        }
        return cls.model_validate(_row(row) | own)


class InsiderTotalJson(Shape):
    shares: DecimalText
    value: DecimalText | None
    """In dollars. Null if any row has no price."""
    insiders: int


class InsiderPeriodJson(Shape):
    months: int
    start: datetime.date | None
    end: datetime.date
    net: InsiderTotalJson
    """Open-market buying less open-market selling."""
    by_kind: dict[TradeKind, InsiderTotalJson]
    unread: int
    """Filings of that time that are missing from these totals."""
    unlisted: list[str]
    """The times within it whose filings were never fetched, such as "before 2024-01-02"."""

    @classmethod
    def of(cls, period: InsiderPeriod) -> Self:
        return cls(
            months=period.months,
            start=period.span.start,
            end=period.span.end,
            net=InsiderTotalJson.model_validate(period.net),
            by_kind={k: InsiderTotalJson.model_validate(t) for k, t in period.by_kind.items()},
            unread=period.unread,
            unlisted=list(period.unlisted),
        )


class BuyingClusterJson(Shape):
    start: datetime.date
    end: datetime.date
    insiders: int
    value: DecimalText
    owners: list[str]
    accessions: list[str]

    @classmethod
    def of(cls, cluster: BuyingCluster) -> Self:
        purchases = cluster.purchases
        return cls(
            start=cluster.start,
            end=cluster.end,
            insiders=cluster.insiders,
            value=cluster.value,
            owners=list(dict.fromkeys(each.owner for each in purchases)),
            accessions=sorted({each.filing.accession or "" for each in purchases} - {""}),
        )


class InsidersJson(Shape):
    name: str
    as_of: datetime.date
    summary: list[str]
    periods: list[InsiderPeriodJson]
    """The last 3 and 12 months."""
    clusters: list[BuyingClusterJson]
    transactions: list[TransactionJson]
    """Oldest first, as amended."""
    holdings: list[HoldingJson]
    unread: int
    """Filings that are listed, and have not been fetched or cannot be read."""

    @classmethod
    def of(cls, name: str, activity: InsiderActivity) -> Self:
        periods = (totals.last_months(activity, months) for months in totals.MONTHS)
        return cls(
            name=name,
            as_of=activity.as_of,
            summary=[sentence.text for sentence in wording.in_brief(activity)],
            periods=[InsiderPeriodJson.of(period) for period in periods],
            clusters=[BuyingClusterJson.of(cluster) for cluster in activity.clusters],
            transactions=[TransactionJson.of(each) for each in activity.transactions],
            holdings=[HoldingJson.of(each) for each in activity.holdings],
            unread=len(activity.unread),
        )
