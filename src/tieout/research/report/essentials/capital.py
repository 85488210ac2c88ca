"""Cash, debt and commitments, and where the cash went."""

import re
from dataclasses import replace
from decimal import Decimal

from tieout.core.amounts.formatting import in_words
from tieout.core.periods.models import Period
from tieout.research.facts.models import SheetFact, sentence
from tieout.research.facts.reading import FactReader
from tieout.research.facts.wording import TiedFigure
from tieout.research.models import Claim

_USES = ("capex", "free_cash_flow", "acquisitions", "buybacks", "dividends")
_OF_A_LENDER = ("buybacks", "dividends")
_PURCHASES = re.compile(r":(?:Unrecorded\w*)?PurchaseObligation(?:BalanceSheetAmount)?$")
_CONVERTIBLES = re.compile(r"(?i)convertible (?:senior )?(?:notes|debt)")
_BACKLOG = "us-gaap:RevenueRemainingPerformanceObligation"
_SLIGHT, _DILUTION = Decimal("0.01"), Decimal("0.05")


def balances(reader: FactReader, period: Period) -> list[Claim]:
    """With no change on a year earlier, since a balance sheet gives the last year's end."""
    cash, investments, total, long_term = (
        _undated(reader.standard(metric, period.closing) or reader.standard(metric, period))
        for metric in ("cash", "short_term_investments", "total_debt", "long_term_debt")
    )
    cash = cash or _undated(_bare_cash(reader, period))
    if total and long_term and total.amount.value == long_term.amount.value:
        total = None
    debt = [total, long_term] if total or long_term else []
    if total is None and long_term:
        debt.append(_undated(reader.standard("short_term_debt", period)))
        debt.append(_undated(_convertibles(reader, period, long_term)))
    book = [_undated(reader.standard(key, period)) for key in ("loans", "deposits")]
    held = [_liquid(cash, investments), *(book if reader.is_a_lender(period) else ())]
    return sentence([*held, *(d for d in debt if d and d.amount.value)])


def uses(reader: FactReader, period: Period) -> list[Claim]:
    """In the fiscal year so far."""
    cash = reader.to_date("operating_cash_flow", period)
    if cash is None:
        return []
    uses = _OF_A_LENDER if reader.is_a_lender(period) else _USES
    spent = (reader.standard(metric, cash.period) for metric in uses)
    least = _SLIGHT * abs(cash.amount.value)
    return sentence(fact for fact in spent if fact and abs(fact.amount.value) > least)


def share_count(reader: FactReader, period: Period) -> list[Claim]:
    """Basic shares, since options join the diluted count only in a profitable period."""
    shares = reader.standard("basic_shares", period)
    if shares is None or shares.growth is None or abs(shares.growth) < _DILUTION:
        return []
    return sentence([replace(shares, measure="average shares outstanding")])


def backlog(reader: FactReader, period: Period) -> list[Claim]:
    """Where it is a tenth of a year's revenue or more. It may be tagged only in a sentence."""
    tagged = (s for s in reader.series if not s.scope and s.measure.concept == _BACKLOG)
    fact = next(filter(None, (reader.of_series(each, period.closing) for each in tagged)), None)
    revenue = reader.standard("revenue", period)
    if not (fact and revenue) or 10 * fact.amount.value < revenue.amount.value * 12 / period.months:
        return []
    return sentence([replace(fact, measure="remaining performance obligations")])


def commitments(reader: FactReader, period: Period) -> list[Claim]:
    """The total of a table of them. One that is tagged in a sentence may be of some only."""
    tagged = (
        s for s in reader.series if not s.scope and _PURCHASES.search(s.measure.concept or "")
    )
    tabled = (s for s in tagged if any(figure.source.cell is not None for figure in s.figures))
    facts = (reader.of_series(series, period.closing) for series in tabled)
    largest = max(filter(None, facts), key=lambda fact: fact.amount.value, default=None)
    return sentence([largest and replace(largest, measure="purchase obligations", year_ago=None)])


def _convertibles(reader: FactReader, period: Period, long_term: SheetFact) -> SheetFact | None:
    """A row of their own that is larger than long-term debt cannot be within it."""
    rows = (s for s in reader.series if not s.scope and _CONVERTIBLES.match(s.label))
    facts = filter(None, (reader.of_series(each, period.closing) for each in rows))
    return next((fact for fact in facts if fact.amount.value > long_term.amount.value), None)


def _bare_cash(reader: FactReader, period: Period) -> SheetFact | None:
    """A small company's untagged balance sheet may have no equivalents to name."""
    rows = (s for s in reader.series if not s.scope and s.label.lower() == "cash")
    current = (s for s in rows if "current assets" in " ".join(s.measure.parents).lower())
    return next(filter(None, (reader.of_series(each, period.closing) for each in current)), None)


def _undated(fact: SheetFact | None) -> SheetFact | None:
    return fact and replace(fact, year_ago=None)


def _liquid(cash: SheetFact | None, investments: SheetFact | None) -> SheetFact | None:
    if cash is None or investments is None or not investments.amount.value:
        return cash
    total = replace(cash.amount, value=cash.amount.value + investments.amount.value)
    figure = TiedFigure(
        in_words(total),
        f"Cash and equivalents of {cash.figure.text}, plus {investments.figure.text} invested",
        cash.figure.citations + investments.figure.citations,
        is_derived=True,
    )
    return replace(cash, measure="cash and short-term investments", amount=total, figure=figure)
