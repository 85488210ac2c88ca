"""The cash flows that show a trend: those of the businesses kept, by the company's own measure."""

import re
from dataclasses import replace
from decimal import Decimal

from tieout.core.metrics.cash_flow import SOFTWARE
from tieout.core.periods.models import Period
from tieout.research.facts.models import SheetFact, added
from tieout.research.facts.reading import FactReader

_CONTINUING = "us-gaap:NetCashProvidedByUsedInOperatingActivitiesContinuingOperations"
_CONTINUING_ROW = re.compile(
    r"(?i)(?:net )?cash\b(?=.*operating activities)(?=.*continuing operations)"
)
_LOANS_MADE = re.compile(r"(?i)(?:originat|disburs).*loans.*held.for.sale")
_WITHHOLDING = re.compile(r"(?i)\b(?:to pay|for|to satisfy|related to)\b.*(?:withh|\btax)")
_SLIGHT, _A_TENTH = Decimal("0.01"), Decimal("0.1")
_WITH_SOFTWARE = "us-gaap:PaymentsToAcquireProductiveAssets"


def continuing(reader: FactReader, period: Period) -> SheetFact | None:
    """Operating cash flow without discontinued operations, as the company prints it."""
    rows = (
        each
        for each in reader.series
        if not each.scope
        if each.measure.concept == _CONTINUING or _CONTINUING_ROW.match(each.measure.label)
    )
    fact = next(filter(None, (reader.of_series(each, period) for each in rows)), None)
    return fact and replace(fact, measure="operating cash flow from continuing operations")


def has_discontinued(reader: FactReader, period: Period) -> bool:
    """Whether they are in operating cash flow, in this period or the one it is compared with."""
    whole, kept = reader.standard("operating_cash_flow", period), continuing(reader, period)
    if not (whole and kept):
        return False
    pairs = ((whole, kept), (whole.year_ago, kept.year_ago))
    return any(_differ(one, other) for one, other in pairs if one and other)


def is_of_lending(reader: FactReader, period: Period) -> bool:
    """Whether its cash flows are mostly those of loans, and so say nothing of its earnings."""
    revenue = reader.standard("revenue", period)
    made = (s for s in reader.series if _LOANS_MADE.search(s.measure.label))
    sums = (abs(v.value) for each in made for v in each.values if v.period.end == period.end)
    is_larger = revenue is not None and any(each > revenue.amount.value for each in sums)
    return is_larger or reader.is_a_lender(period)


def is_withholding(fact: SheetFact) -> bool:
    """Shares kept back for employees' tax are tagged as bought back, and return nothing."""
    return any(_WITHHOLDING.search(cited.quote) for cited in fact.figure.citations)


def operating(reader: FactReader, period: Period) -> SheetFact | None:
    """For the fiscal year so far."""
    whole = reader.to_date("operating_cash_flow", period)
    if whole and has_discontinued(reader, whole.period):
        return continuing(reader, whole.period)
    return whole


def software(reader: FactReader, period: Period) -> SheetFact | None:
    """Software that is capitalized apart from capital expenditures, if it is a tenth of them."""
    capex = reader.statements.get("capex", period)
    fact = reader.tagged(period, *SOFTWARE)
    if not (fact and capex) or capex.source.concept == _WITH_SOFTWARE:
        return None
    is_large = fact.amount.value >= _A_TENTH * capex.amount
    return replace(fact, measure="spending on capitalized software") if is_large else None


def free_name(reader: FactReader, period: Period) -> str:
    """What ours is called. Unqualified, it would be taken for what is left after all investment."""
    return "free cash flow" + (" before software" if software(reader, period) else "")


def free(reader: FactReader, period: Period) -> SheetFact | None:
    """The company's own, or else ours. Ours would mix scopes where a business is discontinued."""
    ours, own = _our_free(reader, period), _own_free(reader, period)
    if ours is None or is_defined_otherwise(reader, period) or has_discontinued(reader, period):
        return own
    return ours


def is_defined_otherwise(reader: FactReader, period: Period) -> bool:
    """Whether the company prints a free cash flow that is not ours."""
    ours, own = _our_free(reader, period), _own_free(reader, period)
    return bool(ours and own and _differ(ours, own))


def _our_free(reader: FactReader, period: Period) -> SheetFact | None:
    name = free_name(reader, period)

    def left(cash: SheetFact | None, capex: SheetFact | None) -> SheetFact | None:
        fact = added(name, [cash], less=[capex]) if cash and capex else None
        return (
            fact and cash and capex and replace(fact, year_ago=left(cash.year_ago, capex.year_ago))
        )

    return left(*(reader.standard(key, period) for key in ("operating_cash_flow", "capex")))


def _own_free(reader: FactReader, period: Period) -> SheetFact | None:
    plain = reader.printed("free_cash_flow", period) or reader.standard(
        "free_cash_flow_own", period
    )
    if plain:
        return replace(plain, measure="free cash flow as the company defines it")
    adjusted = reader.printed("free_cash_flow_adjusted", period)
    return adjusted and replace(adjusted, measure="the company's adjusted free cash flow")


def _differ(one: SheetFact, other: SheetFact) -> bool:
    return abs(one.amount.value - other.amount.value) > _SLIGHT * abs(one.amount.value)
