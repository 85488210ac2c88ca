"""Insiders' trading in sentences, each with the rows that it rests on."""

from dataclasses import dataclass, replace
from decimal import Decimal

from tieout.core.amounts.formatting import in_words
from tieout.core.amounts.models import Amount, Unit
from tieout.ownership import totals
from tieout.ownership.activity import trades_in
from tieout.ownership.models import (
    SALES,
    BuyingCluster,
    InsiderActivity,
    InsiderTrade,
    InsiderTransaction,
    TradeKind,
)
from tieout.ownership.totals import InsiderPeriod, InsiderTotal
from tieout.text.lists import counted

_SALES_IN_WORDS = {
    TradeKind.DISCRETIONARY_SALE: "at their own discretion",
    TradeKind.PLANNED_SALE: "under 10b5-1 plans",
    TradeKind.SALE: "in filings that do not say whether there was a plan",
}
_APART_IN_WORDS = {
    (TradeKind.PRIVATE_PURCHASE,): "bought privately or in offerings",
    (TradeKind.PRIVATE_SALE,): "sold privately or in offerings",
    (TradeKind.TAX_WITHHELD, TradeKind.TAX_SALE): "withheld or sold for tax",
}


@dataclass(frozen=True)
class InsiderSentence:
    text: str
    transactions: tuple[InsiderTransaction, ...] = ()


def in_brief(activity: InsiderActivity) -> list[InsiderSentence]:
    """What matters of the last twelve months, most telling first."""
    recent = totals.last_months(activity, 12).clusters
    return [*map(of_cluster, recent[-1:]), *of_the_year(activity)]


def of_the_year(activity: InsiderActivity) -> list[InsiderSentence]:
    year = totals.last_months(activity, 12)
    sentences = [of_period(year), _of_sales(year), _of_the_rest(year), _of_largest(year)]
    return [sentence for sentence in sentences if sentence]


def of_cluster(cluster: BuyingCluster) -> InsiderSentence:
    start, end = cluster.start, cluster.end
    when = f"on {start}" if start == end else f"between {start} and {end}"
    text = f"{cluster.insiders} insiders bought {dollars(cluster.value)} on the open market {when}."
    return InsiderSentence(text, cluster.purchases)


def of_period(period: InsiderPeriod) -> InsiderSentence:
    opening = f"In the {counted(period.months, 'month')} to {period.span.end}, insiders"
    sides = {"bought": period.total(TradeKind.PURCHASE), "sold": period.total(*SALES)}
    deals = [f"{verb} {_size(total)}" for verb, total in sides.items() if total.transactions]
    if deals:
        text = f"{opening} {' and '.join(deals)} on the open market"
    else:
        text = f"{opening} reported no open-market purchase or sale"
    if len(deals) == len(sides) and (net := period.net.value):
        text += f", for net {'buying' if net > 0 else 'selling'} of {dollars(abs(net))}"
    lacking = [counted(period.unread, "unread filing")] if period.unread else []
    lacking += [f"what was filed {when}" for when in period.unlisted]
    if lacking:
        text += f", not counting {' or '.join(lacking)}"
    return InsiderSentence(f"{text}.", period.net.transactions)


def of_trade(trade: InsiderTrade) -> InsiderSentence:
    first = trade.first
    who = f"{first.owner} ({first.role})" if first.role else first.owner
    verb = "bought" if first.is_acquired else "sold"
    if first.kind is TradeKind.TAX_WITHHELD:
        verb = "gave up"
    text = f"{who} {verb} {shares(trade.shares)} shares"
    if trade.value is not None:
        text += f" for {dollars(trade.value)}"
    text += f" on {first.day}"
    if first.is_planned:
        text += " under a 10b5-1 plan"
    if trade.share_of_holding is not None:
        part = percent(trade.share_of_holding)
        text += (
            f", adding {part} to the holding" if first.is_acquired else f", {part} of the holding"
        )
    return InsiderSentence(f"{text}.", trade.transactions)


def unread_notice(activity: InsiderActivity) -> str:
    if not activity.unread:
        return ""
    count, latest = len(activity.unread), max(activity.unread)
    return f"{counted(count, 'filing')}, the latest of {latest}, not read: these figures lack them."


def dollars(value: Decimal | None) -> str:
    return "" if value is None else in_words(Amount(value, Unit.MONEY, "USD"))


def shares(count: Decimal | None) -> str:
    return "" if count is None else f"{count:,.0f}" if abs(count) >= 100 else f"{float(count):g}"


def percent(share: Decimal | None) -> str:
    if share is not None and 0 < share < Decimal("0.0005"):
        return "under 0.1%"
    return "" if share is None else in_words(Amount(share, Unit.PERCENT))


def _of_sales(period: InsiderPeriod) -> InsiderSentence | None:
    found = {kind: total for kind, total in period.by_kind.items() if kind in SALES}
    parts = [f"{_size(total)} {_SALES_IN_WORDS[kind]}" for kind, total in found.items()]
    rows = period.total(*SALES).transactions
    return InsiderSentence(f"They sold {' and '.join(parts)}.", rows) if parts else None


def _of_largest(period: InsiderPeriod) -> InsiderSentence | None:
    """Of the trades that were the insider's choice on the day."""
    chosen = period.total(TradeKind.PURCHASE, TradeKind.DISCRETIONARY_SALE).transactions
    trades = trades_in(each for each in chosen if each.is_planned is False)
    if not trades:
        return None
    largest = of_trade(max(trades, key=lambda trade: trade.value or 0))
    return replace(largest, text=f"The largest discretionary trade: {largest.text}")


def _of_the_rest(period: InsiderPeriod) -> InsiderSentence | None:
    apart = {words: period.total(*kinds) for kinds, words in _APART_IN_WORDS.items()}
    parts = [f"{_size(total)} {words}" for words, total in apart.items() if total.transactions]
    rows = tuple(row for total in apart.values() for row in total.transactions)
    return InsiderSentence(f"That leaves out {' and '.join(parts)}.", rows) if parts else None


def _size(total: InsiderTotal) -> str:
    return f"{shares(total.shares)} shares" if total.value is None else dollars(total.value)
