"""Where the cash went, and what is owed to and by the company under contracts."""

import re
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from tieout.core import metrics
from tieout.core.amounts.models import Unit
from tieout.core.periods.mentions import months_in
from tieout.core.periods.models import Period
from tieout.financials.reported.models import StatementKind
from tieout.research.facts import cash_flow
from tieout.research.facts.models import SheetFact, added, ratio, sentence
from tieout.research.facts.reading import FactReader
from tieout.research.facts.rows import FilingRows
from tieout.research.facts.wording import capitalised, claim_of, during, joined
from tieout.research.models import Claim

_PURCHASES = re.compile(r":(?:Unrecorded\w*)?PurchaseObligation(?:BalanceSheetAmount)?$")
_BACKLOG = "us-gaap:RevenueRemainingPerformanceObligation"
_AUTHORISED = re.compile(r":StockRepurchaseProgramRemainingAuthorizedRepurchaseAmount")
_A_YEAR, _THREE_QUARTERS = timedelta(days=364), timedelta(days=270)
_PAYMENTS = {
    "capex": r"(?:purchases? (?:of|related to)|additions to) (?:property|fixed)|capital expend",
    "acquisitions": r"(?:cash paid for )?(?:business )?acquisitions(?:,| of business)",
    "buybacks": r"repurchases? of .*(?:stock|shares)|.*(?:share|stock) (?:re)?purchases",
    "dividends": r"(?:cash |common stock )?dividends(?: paid)?$",
}
# Shares of operating cash flow.
_SLIGHT, _LARGE = Decimal("0.01"), Decimal("0.1")
_DILUTION, _ONE_CLASS = Decimal("0.05"), Decimal("1.5")
_A_PAYMENT = Decimal("0.25")
_MOST_TIMES = 5


def investment(reader: FactReader, period: Period, rows: FilingRows | None) -> list[Claim]:
    """In the fiscal year so far."""
    cash = reader.to_date("operating_cash_flow", period)
    if cash is None or cash_flow.is_of_lending(reader, period):
        return []
    capex, bought = (_paid(key, cash.period, reader, rows) for key in ("capex", "acquisitions"))
    software, free = cash_flow.software(reader, cash.period), cash_flow.free(reader, cash.period)
    deals = _if_over(_LARGE, bought, cash)
    facts = [_if_over(_SLIGHT, capex, cash), software, free, deals]
    return sentence(facts) if _is_material(capex or bought, reader) or deals else []


def returns(reader: FactReader, period: Period, rows: FilingRows | None) -> list[Claim]:
    """What went to shareholders in the fiscal year so far, against what the business earned."""
    cash = reader.to_date("operating_cash_flow", period)
    if cash is None:
        return []
    bought, dividends = (_paid(key, cash.period, reader, rows) for key in ("buybacks", "dividends"))
    paid = (bought, dividends and _without_timing(dividends, reader))
    facts = [
        f for f in paid if f and _if_over(_SLIGHT, f, cash) and not cash_flow.is_withholding(f)
    ]
    if not (total := added("", facts)):
        return []
    words = (f"{capitalised(during(cash.period))}, ", *joined(fact.clause for fact in facts))
    if cash_flow.is_of_lending(reader, period):
        source, name = reader.standard("net_income", cash.period), "net income"
    else:
        source = cash_flow.free(reader, cash.period)
        is_own = cash_flow.is_defined_otherwise(reader, cash.period)
        name = "free cash flow" if is_own else cash_flow.free_name(reader, cash.period)
    if source and 0 < total.amount.value < _MOST_TIMES * source.amount.value:
        share = ratio(total, source, Unit.PERCENT)
        words += (", together " if facts[1:] else ", or ", share, f" of {name}")
    return [claim_of((*words, "."))]


def authorised(reader: FactReader, period: Period) -> list[Claim]:
    """What is left for buybacks, where one amount is tagged as that."""
    tagged = (s for s in reader.series if _AUTHORISED.search(s.measure.concept or ""))
    facts = [f for s in tagged if (f := reader.of_series(s, period.closing)) and f.amount.value]
    if len({fact.amount.value for fact in facts}) != 1:
        return []
    name = "the unused authorization for share repurchases"
    return sentence([replace(facts[0], measure=name, part=None, year_ago=None)])


def is_recent(text: str, filed: date, period: Period) -> bool:
    """By the first month that it names or, if it tells what remains, by the last."""
    months = months_in(text)
    since = period.end - (_A_YEAR if period.months == 12 else _THREE_QUARTERS)
    told = max(months, default=None) if "remain" in text else next(iter(months), None)
    return filed >= since and (told is None or told >= (since.year, since.month))


def is_after(text: str, period: Period) -> bool:
    return any(month > (period.end.year, period.end.month) for month in months_in(text))


def tells_what_is_left(quoted: Claim, reader: FactReader) -> bool:
    """Itself, or in the rest of its paragraph, which is added to it when the page is laid out."""
    cited = quoted.citations[-1]
    _, _, rest = reader.block_text(cited.parse_id, cited.block_id).partition(cited.quote)
    return bool(re.search(r"remain|available", quoted.text + rest))


def share_count(reader: FactReader, period: Period) -> list[Claim]:
    """Basic shares, since options join the diluted count only in a profitable period."""
    shares, diluted = (reader.standard(key, period) for key in ("basic_shares", "diluted_shares"))
    if shares is None or shares.growth is None or abs(shares.growth) < _DILUTION:
        return []
    # Where another class converts, basic shares are a small part of the company.
    if diluted and diluted.amount.value > _ONE_CLASS * shares.amount.value:
        return []
    return sentence([replace(shares, measure="average shares outstanding")])


def backlog(reader: FactReader, period: Period) -> list[Claim]:
    """Where it is a tenth of a year's revenue or more. It may be tagged only in a sentence."""
    fact = reader.tagged(period.closing, _BACKLOG)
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


def _paid(
    metric: str, period: Period, reader: FactReader, rows: FilingRows | None
) -> SheetFact | None:
    """From its one row of the statement of cash flows, where no tag or standard label names it."""
    if (known := reader.standard(metric, period)) or rows is None:
        return known
    flows = rows.statement(StatementKind.CASH_FLOW)
    named = [row for row in flows if re.match(_PAYMENTS[metric], row.label, re.I)]
    fact = rows.fact(named[0], period) if len(named) == 1 else None
    if fact is None or fact.amount.value >= 0:
        return None
    name = metrics.in_a_sentence(metrics.get(metric))
    return replace(_spent(fact), measure=name, year_ago=fact.year_ago and _spent(fact.year_ago))


def _without_timing(dividends: SheetFact, reader: FactReader) -> SheetFact:
    """A payment may fall on either side of a quarter's end, which looks like a cut or a rise."""

    def has_jumped(fact: SheetFact | None) -> bool:
        return fact is not None and fact.growth is not None and abs(fact.growth) >= _A_PAYMENT

    declared = reader.standard("dividends_per_share", dividends.period)
    is_timing = dividends.period.months < 12 and has_jumped(dividends) and not has_jumped(declared)
    return replace(dividends, year_ago=None) if is_timing else dividends


def _spent(fact: SheetFact) -> SheetFact:
    return replace(
        fact, amount=replace(fact.amount, value=-fact.amount.value), figure=fact.unsigned
    )


def _if_over(share: Decimal, fact: SheetFact | None, whole: SheetFact) -> SheetFact | None:
    return fact if fact and abs(fact.amount.value) > share * abs(whole.amount.value) else None


def _is_material(spent: SheetFact | None, reader: FactReader) -> bool:
    revenue = spent and reader.standard("revenue", spent.period)
    return spent is not None and (not revenue or bool(_if_over(_SLIGHT / 2, spent, revenue)))
