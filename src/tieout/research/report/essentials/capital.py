"""Cash, debt and commitments, and where the cash went."""

import re
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from tieout.core.amounts.formatting import in_words
from tieout.core.periods.models import Period
from tieout.research.facts import cash_flow
from tieout.research.facts.models import FactSheet, SheetFact, sentence
from tieout.research.facts.reading import FactReader
from tieout.research.facts.wording import TiedFigure, capitalised
from tieout.research.models import Claim

_USES = ("capex", "free_cash_flow", "acquisitions", "buybacks", "dividends")
_DEBTS = ("long_term_debt", "short_term_debt")
_ALL_CASH = "cash, cash equivalents and restricted cash"
_OF_A_LENDER = ("buybacks", "dividends")
_PURCHASES = re.compile(r":(?:Unrecorded\w*)?PurchaseObligation(?:BalanceSheetAmount)?$")
_CONVERTIBLES = re.compile(r"(?i)convertible (?:senior )?(?:notes|debt)")
_BACKLOG = "us-gaap:RevenueRemainingPerformanceObligation"
_SLIGHT, _DILUTION = Decimal("0.01"), Decimal("0.05")


def balances(reader: FactReader, period: Period, sheets: Iterable[FactSheet] = ()) -> list[Claim]:
    """With no change on a year earlier, since a balance sheet gives the last year's end."""
    cash, investments, total, long_term, short_term = (
        _undated(reader.standard(metric, period.closing) or reader.standard(metric, period))
        for metric in ("cash", "short_term_investments", "total_debt", *_DEBTS)
    )
    cash = cash or _undated(_bare_cash(reader, period))
    convertibles = long_term and _undated(_convertibles(reader, period, long_term))
    # A row called "Total debt" may be of payments due, so the balance sheet's lines come first.
    standard = reader.statements.get("total_debt", period)
    is_standard = total and standard and standard.amount == total.amount.value
    if long_term and short_term and not (is_standard or convertibles):
        total = _sum("total debt", long_term, short_term)
    filed = (sheet.of("total_debt") for sheet in sheets)
    total = total or _undated(next((f for f in filed if f and f.period.end == period.end), None))
    if total and long_term and total.amount.value == long_term.amount.value:
        total = None
    debt = [total] if total else [long_term, short_term, convertibles]
    book = [_undated(reader.standard(key, period)) for key in ("loans", "deposits")]
    held = [_liquid(cash, investments), *(book if reader.is_a_lender(period) else ())]
    return sentence([*held, *(d for d in debt if d and d.amount.value)])


def uses(reader: FactReader, period: Period) -> list[Claim]:
    """In the fiscal year so far."""
    cash = reader.to_date("operating_cash_flow", period)
    if cash is None:
        return []
    uses = _OF_A_LENDER if reader.is_a_lender(period) else _USES
    spent = (
        cash_flow.free(reader, cash.period)
        if metric == "free_cash_flow"
        else reader.standard(metric, cash.period)
        for metric in uses
    )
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
    """A balance sheet may have no equivalents to name, or not set restricted cash apart."""
    rows = [s for s in reader.series if not s.scope and s.label.lower() == "cash"]
    rows = [s for s in rows if "current assets" in " ".join(s.measure.parents).lower()]
    rows += (s for s in reader.series if not s.scope and s.label.lower() == _ALL_CASH)
    facts = filter(None, (reader.of_series(each, period.closing) for each in rows))
    # A note gives a discontinued business's cash under the same name.
    return max(facts, key=lambda fact: fact.amount.value, default=None)


def _undated(fact: SheetFact | None) -> SheetFact | None:
    return fact and replace(fact, year_ago=None)


def _liquid(cash: SheetFact | None, investments: SheetFact | None) -> SheetFact | None:
    if cash is None or investments is None or not investments.amount.value:
        return cash
    return _sum("cash and short-term investments", cash, investments)


def _sum(measure: str, one: SheetFact, other: SheetFact) -> SheetFact:
    total = replace(one.amount, value=one.amount.value + other.amount.value)
    figure = TiedFigure(
        in_words(total),
        f"{capitalised(one.measure)} of {one.figure.text}, "
        f"plus {other.measure} of {other.figure.text}",
        one.figure.citations + other.figure.citations,
        is_derived=True,
    )
    return replace(one, measure=measure, amount=total, figure=figure)
