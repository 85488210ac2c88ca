"""What moved earnings below the operating line: tax, other income and businesses that have gone."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from tieout.core.amounts.formatting import in_words
from tieout.core.amounts.models import Unit
from tieout.core.periods.models import Period
from tieout.research.facts import cash_flow
from tieout.research.facts.models import SheetFact, added, ratio, sentence
from tieout.research.facts.reading import FactReader
from tieout.research.facts.wording import TiedFigure, capitalised, claim_of, during
from tieout.research.models import Claim
from tieout.research.report.essentials.current import CurrentFilings
from tieout.research.report.essentials.matters import CASH_FLOW_MOVE, OTHER_INCOME_MOVE, TAX_MOVE

_A_PAYMENT = re.compile(r"(?i)\btax|litigat|legal|settle|deposit|pension|advance|regulat|collater")
_MUCH_OF_IT = Decimal("0.2")
_A_TELLING_GAP = Decimal("0.05")
_A_TELLING_TAX_MOVE = Decimal("0.025")
_LOWEST_TAX_RATE = Decimal("-0.25")
_A_TELLING_CASH_MOVE = Decimal("0.25")
_A_TELLING_DIVERGENCE = Decimal("0.15")


def discontinued(reader: FactReader, period: Period) -> list[Claim]:
    income = reader.standard("net_income", period)
    continuing = reader.standard("continuing_income", period)
    if not (income and continuing and _has_discontinued(reader, income, continuing)):
        return []
    whole = replace(income, measure="net income with discontinued operations", metric=None)
    return sentence([continuing, income if income.is_loss else whole])


def outside_operations(reader: FactReader, period: Period) -> Iterator[Claim]:
    """Where interest, investments and the like are much of the profit."""
    pretax, operating = (reader.standard(m, period) for m in ("pretax_income", "operating_income"))
    other = pretax and operating and added("", [pretax], less=[operating])
    if not (pretax and other) or pretax.amount.value <= 0:
        return
    if _MUCH_OF_IT <= other.amount.value / pretax.amount.value < 1:
        opening = f"{capitalised(during(period))}, non-operating items brought in a net "
        share = ratio(other, pretax, Unit.PERCENT)
        yield claim_of((opening, other.figure, ", or ", share, " of pretax income."))


def tax(reader: FactReader, period: Period) -> Iterator[Claim]:
    """A rate that has moved, with what the move was worth."""
    rate, pretax = (reader.standard(key, period) for key in ("tax_rate", "pretax_income"))
    if not (rate and rate.year_ago and _tax_has_moved(reader, period)):
        return
    words = (f"{capitalised(during(period))}, the ", *rate.clause)
    if pretax:
        fall = rate.year_ago.amount.value - rate.amount.value
        worth = TiedFigure(
            in_words(replace(pretax.amount, value=abs(fall) * pretax.amount.value)),
            f"Pretax income of {pretax.figure.text}, times the change in the rate",
            pretax.figure.citations + rate.figure.citations + rate.year_ago.figure.citations,
            is_derived=True,
        )
        words += (", a difference worth about ", worth)
    yield claim_of((*words, "."))


def tax_reason(reader: FactReader, period: Period, current: CurrentFilings) -> list[Claim]:
    return current.since(period.end).latest(TAX_MOVE) if _tax_has_moved(reader, period) else []


def below_operations(reader: FactReader, period: Period, current: CurrentFilings) -> list[Claim]:
    """Why net income grew at quite another rate than operating income."""
    facts = (reader.standard(key, period) for key in ("net_income", "operating_income"))
    net, operating = (fact.growth if fact else None for fact in facts)
    if net is None or operating is None or abs(net - operating) < _A_TELLING_DIVERGENCE:
        return []
    return current.since(period.end).latest(OTHER_INCOME_MOVE)


def cash_flow_reason(reader: FactReader, period: Period, current: CurrentFilings) -> list[Claim]:
    cash = cash_flow.operating(reader, period)
    has_moved = cash and cash.growth and abs(cash.growth) >= _A_TELLING_CASH_MOVE
    reasons = current.since(period.end).latest(CASH_FLOW_MOVE) if has_moved else []
    # Code has already set it against earnings and working capital.
    return [reason for reason in reasons if _A_PAYMENT.search(reason.text)]


def with_minorities(reader: FactReader, period: Period) -> list[Claim]:
    """Net income is the shareholders' alone, which may be a small part of the business's."""
    if (whole := reader.with_minorities(period)) is None:
        return []
    return [claim_of((f"With noncontrolling interests, {during(period)} ", *whole.clause, "."))]


def _tax_has_moved(reader: FactReader, period: Period) -> bool:
    """The rate on a loss, or on a sliver of profit, says nothing."""
    rate, pretax = (reader.standard(metric, period) for metric in ("tax_rate", "pretax_income"))
    if not (rate and rate.year_ago) or (pretax and pretax.growth is None):
        return False
    is_likely = all(_LOWEST_TAX_RATE < each.amount.value < 1 for each in (rate, rate.year_ago))
    return is_likely and _gap(rate, rate.year_ago) >= _A_TELLING_TAX_MOVE


def _has_discontinued(reader: FactReader, income: SheetFact, continuing: SheetFact) -> bool:
    """Minority interests also part the two, so a row on discontinued operations must be there."""
    pairs = ((income, continuing), (income.year_ago, continuing.year_ago))
    largest = max(abs(fact.amount.value) for fact in (income, income.year_ago) if fact)
    is_apart = any(a and b and _gap(a, b) > _A_TELLING_GAP * largest for a, b in pairs)
    rows = (each for each in reader.series if "discontinued" in each.label.lower())
    return is_apart and any(each.at(income.period) for each in rows)


def _gap(one: SheetFact, other: SheetFact) -> Decimal:
    return abs(one.amount.value - other.amount.value)
