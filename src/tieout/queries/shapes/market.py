"""Screens, comparisons, warning signs and the working of a value."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import Any, Self

from tieout.core.amounts.models import Amount
from tieout.market.models import (
    MarketColumn,
    MarketRow,
    PeerReview,
    ScreenResult,
    WarningSign,
    WorkedValue,
)
from tieout.queries.shapes import DecimalText, Shape

ValuesJson = dict[str, bool | DecimalText | None]


class MarketRowJson(Shape):
    cik: int
    ticker: str | None
    name: str
    sic: int | None
    """The SEC's industry code."""
    currency: str
    period_end: date | None
    is_from_release: bool
    """That period's last quarter is from an earnings release, since its report has not come."""
    values: ValuesJson
    """By expression. Ratios are fractions."""


class ScreenJson(Shape):
    rows: list[MarketRowJson]
    as_of: date
    """The day asked for or, if it is earlier, that of the newest filing."""
    matched: int
    screened: int
    stopped: int
    """Left out, since they had stopped filing."""
    lacking: int
    """Of those screened, how many the condition has no result for."""
    lacking_by_term: dict[str, int]
    in_other_currencies: int
    """Left out, since the condition names a sum of money."""
    without_figures: int
    """Watched companies that were left out, since none of their figures are stored."""
    is_whole_market: bool

    @classmethod
    def of(cls, result: ScreenResult) -> Self:
        return cls(
            rows=[MarketRowJson(**_fields(row, result.columns)) for row in result.rows],
            as_of=result.as_of,
            matched=result.matched,
            screened=result.screened,
            stopped=result.stopped,
            lacking=result.lacking,
            lacking_by_term=dict(result.lacking_by_term),
            in_other_currencies=result.in_other_currencies,
            without_figures=result.without_figures,
            is_whole_market=result.is_whole_market,
        )


class WorkingSourceJson(Shape):
    accession: str
    form: str
    filed: date


class WorkedValueJson(Shape):
    expression: str
    value: DecimalText | None
    currency: str | None
    period_end: date | None
    working: list[str]
    sources: list[WorkingSourceJson]
    missing: str | None
    """Why there is no value."""

    @classmethod
    def of(cls, worked: WorkedValue) -> Self:
        return cls(
            expression=worked.expression,
            value=worked.amount and worked.amount.value,
            currency=worked.amount and worked.amount.currency,
            period_end=worked.period and worked.period.end,
            working=[*worked.working, *(remark.text for remark in worked.remarks)],
            sources=list(dict.fromkeys(map(WorkingSourceJson.model_validate, worked.cited))),
            missing=worked.missing or None,
        )


class WarningSignJson(WorkedValueJson):
    label: str
    is_raised: bool
    """It is a reason to look, and no finding."""
    meaning: str
    rank: int | None
    """1 is the most pronounced among the companies compared."""
    ranked: int

    @classmethod
    def of_sign(cls, sign: WarningSign) -> Self:
        return cls(
            **dict(WorkedValueJson.of(sign.value)),
            label=sign.label,
            is_raised=sign.is_raised,
            meaning=sign.meaning,
            rank=sign.rank,
            ranked=sign.ranked,
        )


class PeerRowJson(MarketRowJson):
    ranks: dict[str, int | None]
    """1 is the largest."""
    is_aligned: bool
    """False when it has not reported the others' period. It is then in no median or rank."""


class PeerReviewJson(Shape):
    rows: list[PeerRowJson]
    medians: ValuesJson
    """Sums are of those in the first company's currency."""
    calendar_period: str
    as_of: date
    proposed_by: str | None
    signs: list[WarningSignJson]
    """Of the first company."""

    @classmethod
    def of(cls, review: PeerReview) -> Self:
        compared, columns = review.comparison, review.comparison.columns
        rows = [
            PeerRowJson(
                **_fields(row, columns),
                ranks={c.expression: rank for c, rank in zip(columns, row.ranks, strict=True)},
                is_aligned=row.is_aligned,
            )
            for row in compared.rows
        ]
        return cls(
            rows=rows,
            medians=_values(compared.medians, columns),
            calendar_period=compared.calendar_period,
            as_of=compared.as_of,
            proposed_by=compared.proposed_by or None,
            signs=list(map(WarningSignJson.of_sign, review.signs)),
        )


def _fields(row: MarketRow, columns: Sequence[MarketColumn]) -> dict[str, Any]:
    named = {
        name: getattr(row.company, name) for name in ("cik", "ticker", "name", "sic", "currency")
    }
    return named | {
        "period_end": row.period_end,
        "is_from_release": row.is_from_release,
        "values": _values(row.amounts, columns),
    }


def _values(amounts: Sequence[Amount | None], columns: Sequence[MarketColumn]) -> ValuesJson:
    return {c.expression: _value(a, c) for c, a in zip(columns, amounts, strict=True)}


def _value(amount: Amount | None, column: MarketColumn) -> Decimal | bool | None:
    if amount is None:
        return None
    return bool(amount.value) if column.is_condition else amount.value
