"""What insiders, or some of them, bought and sold over a time."""

import re
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from tieout.answers.figures.books import Books
from tieout.answers.models import Answer, Calculation
from tieout.core.amounts.models import Amount, Unit
from tieout.core.periods.models import DAY
from tieout.ownership import totals, wording
from tieout.ownership.activity import trades_in
from tieout.ownership.models import SALES, InsiderActivity, InsiderTransaction, TradeKind
from tieout.ownership.totals import InsiderPeriod, InsiderTotal
from tieout.ownership.wording import InsiderSentence
from tieout.text.lists import listed

_MOST_TRADES = 8
_KINDS = {"bought": (TradeKind.PURCHASE,), "sold": SALES}
ROLES = {
    "ceo": r"\b(?:CEO|Chief Executive)\b",
    "cfo": r"\b(?:CFO|Chief Financial)\b",
    "coo": r"\b(?:COO|Chief Operating)\b",
    "director": r"\bDirector\b",
}


@dataclass(frozen=True, kw_only=True)
class TradingQuestion:
    deals: tuple[str, ...] = ("bought", "sold")
    who: tuple[str, ...] = ()
    """Words of one insider's name."""
    role: str = ""
    months: int = 12
    first_day: date | None = None
    """Of those months. Otherwise they end with the last day that the store can speak for."""
    measure: str = ""
    """`value`, `shares` or `insiders`, when one figure is wanted."""


def answered(question: str, books: Books, asked: TradingQuestion) -> Answer | str:
    """Or why there is no answer."""
    if not books.insiders.filings:
        return "No filing of an insider's is stored."
    activity = replace(books.insiders, transactions=_theirs(books.insiders, asked))
    if (asked.who or asked.role) and not activity.transactions:
        return f"No stored filing is of an insider called “{' '.join(asked.who) or asked.role}”."
    period = _period(activity, asked)
    if period.span.start and period.span.start > activity.as_of:
        return f"The insiders' stored filings end on {activity.as_of}."
    kinds = [kind for deal in asked.deals for kind in _KINDS[deal]]
    total = period.total(*kinds)
    trades = sorted(trades_in(total.transactions), key=lambda trade: -(trade.value or 0))
    summary = wording.of_period(period)
    if asked.who or asked.role:
        # With their titles, since a division may have a chief executive too.
        names = listed(dict.fromkeys(f"{row.owner} ({row.role})" for row in activity.transactions))
        summary = replace(summary, text=summary.text.replace("insiders", names, 1))
    sentences = [summary, *map(wording.of_trade, trades[:_MOST_TRADES])]
    if period.net.transactions and not trades:
        sentences.insert(0, InsiderSentence(f"Nothing is reported as {asked.deals[0]}."))
    left_out = len(trades) - _MOST_TRADES
    calculation = Calculation(
        understood=f"What was {' and '.join(asked.deals)} on the open market",
        amount=_amount(total, asked) if period.is_whole and len(asked.deals) == 1 else None,
        remarks=(f"{left_out} smaller trades are not listed.",) if left_out > 0 else (),
    )
    claims = tuple(map(books.claim_of, sentences))
    return Answer(question, claims, "From the insiders' filings", calculation=calculation)


def _theirs(activity: InsiderActivity, asked: TradingQuestion) -> tuple[InsiderTransaction, ...]:
    return tuple(
        row
        for row in activity.transactions
        if all(re.search(rf"\b{re.escape(word)}", row.owner, re.I) for word in asked.who)
        if re.search(ROLES.get(asked.role, ""), row.role, re.I)
    )


def _period(activity: InsiderActivity, asked: TradingQuestion) -> InsiderPeriod:
    if asked.first_day is None:
        return totals.last_months(activity, asked.months)
    end = totals.months_before(asked.first_day - DAY, -asked.months)
    period = totals.between(activity, asked.first_day, end, asked.months)
    lacking = (f"after {activity.as_of}",) if end > activity.as_of and not period.unlisted else ()
    return replace(period, unlisted=period.unlisted + lacking)


def _amount(total: InsiderTotal, asked: TradingQuestion) -> Amount | None:
    if asked.measure == "shares":
        return Amount(total.shares, Unit.SHARES)
    if asked.measure == "insiders":
        return Amount(Decimal(total.insiders), Unit.NUMBER)
    is_known = asked.measure == "value" and total.value is not None
    return Amount(total.priced_value, Unit.MONEY, "USD") if is_known else None
