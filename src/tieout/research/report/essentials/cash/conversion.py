"""How earnings turned into cash, from the operating part of the statement of cash flows."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal

from tieout.core.amounts.models import Unit
from tieout.core.periods.models import Period
from tieout.financials.reported.models import StatementKind
from tieout.parsing.tables.models import TableRow
from tieout.research.facts import cash_flow
from tieout.research.facts.models import SheetFact, ratio
from tieout.research.facts.reading import FactReader
from tieout.research.facts.rows import FilingRows
from tieout.research.facts.wording import Words, capitalised, claim_of, during, joined, named
from tieout.research.models import Claim

_NEXT_PART = re.compile(r"(?i)invest(?:ing|ment) activities|financing activities")
_A_CHANGE = re.compile(
    r"(?i)^(?:net )?(?:changes?|\(?(?:in|de)crease\)?(?:[ /]*\(?(?:in|de)crease\)?)?) in "
)
_WORKING_CAPITAL = re.compile(
    r"(?i)receivable|inventor|payable|deferred revenue|unearned|advances|progress|contract "
    r"|income taxes|working capital|operating assets and liabilities"
)
_QUALIFIER = re.compile(r",? (?:net\b|including|excluding|exclusive).*| \(.*")
_AFTER_TAX = re.compile(r"(?i)after[- ]tax|net of (?:income )?tax")
_INVENTORIES = re.compile(r"(?i)(?:total |merchandise )?inventor(?:y|ies)(?:,? net)?$")
_AMORTIZATION = "us-gaap:AmortizationOfIntangibleAssets"
_MOST_SWINGS = 2
_A_LARGE_SWING = Decimal("0.12")
"""Of operating cash flow."""
_HEAVY, _LARGE_STOCKS = Decimal("0.025"), Decimal("0.05")
"""Of revenue."""
_A_BUILD = Decimal("1.25")
_MOST_TIMES = 3
"""Past this, a charge has cut net income, and the multiple tells of that alone."""


def of_earnings(reader: FactReader, period: Period, rows: FilingRows | None) -> Iterator[Claim]:
    cash = cash_flow.operating(reader, period)
    if cash is None or cash_flow.is_of_lending(reader, period):
        return
    is_continuing = cash_flow.has_discontinued(reader, cash.period)
    income = None if is_continuing else reader.standard("net_income", cash.period)
    words: Words = (f"In {named(cash.period)}, ", *cash.clause)
    if income and 0 < cash.amount.value < _MOST_TIMES * income.amount.value:
        words += (", or ", ratio(cash, income), " net income")
    swings = _swings(rows, cash) if rows else []
    words += ("; changes ", *joined(map(_effect, swings))) if swings else ()
    yield claim_of((*words, "."))


def operating_rows(rows: FilingRows) -> Iterator[TableRow]:
    """Each is printed with the sign of its effect on cash."""
    for row in rows.statement(StatementKind.CASH_FLOW):
        if _NEXT_PART.search(" ".join((*row.path, row.label))):
            return
        if row.cells and not row.parts:
            yield row


def _swings(rows: FilingRows, cash: SheetFact) -> list[SheetFact]:
    changes = (row for row in operating_rows(rows) if _is_working_capital(row))
    facts = filter(None, (rows.fact(row, cash.period) for row in changes))
    large = (f for f in facts if abs(f.amount.value) >= _A_LARGE_SWING * abs(cash.amount.value))
    return sorted(large, key=lambda fact: -abs(fact.amount.value))[:_MOST_SWINGS]


def _is_working_capital(row: TableRow) -> bool:
    name = _A_CHANGE.sub("", row.label)
    is_tagged = any(cell.fact and ":IncreaseDecrease" in cell.fact.concept for cell in row.cells)
    is_under = re.search(r"(?i)changes? in|crease", " ".join(row.path[-1:]))
    is_a_change = is_tagged or is_under or name != row.label
    is_named = _WORKING_CAPITAL.search(name) and not re.match(r"(?i)other|deferred income", name)
    return bool(is_a_change and is_named)


def _effect(change: SheetFact) -> Words:
    name = _QUALIFIER.sub("", _A_CHANGE.sub("", change.measure))
    return (f"in {name} {'added' if change.amount.value > 0 else 'used'} ", change.unsigned)


def inventory(reader: FactReader, period: Period, rows: FilingRows | None) -> Iterator[Claim]:
    """Where it is large, and has grown by much since the last balance sheet."""
    sheet = rows.statement(StatementKind.BALANCE) if rows else []
    lines = [row for row in sheet if row.cells and _INVENTORIES.match(row.label)]
    revenue = reader.standard("revenue", period)
    if not (rows and revenue and lines):
        return
    now, before = rows.fact(lines[-1], period.closing), rows.before(lines[-1], period.closing)
    if not (now and before) or not 0 < _A_BUILD * before.amount.value <= now.amount.value:
        return
    if now.amount.value >= _LARGE_STOCKS * revenue.amount.value * 12 / period.months:
        opening = f"{capitalised(during(now.period))}, inventories were "
        earlier = (", up from ", before.figure, f" {during(before.period)}.")
        yield claim_of((opening, now.figure, *earlier))


def noncash_costs(reader: FactReader, period: Period, told: Iterable[Claim]) -> Iterator[Claim]:
    """Pay in shares and amortization, where they are heavy and have not been `told`."""
    cash = reader.to_date("operating_cash_flow", period)
    revenue = cash and reader.standard("revenue", cash.period)
    if not (revenue and revenue.amount.value):
        return
    pay = reader.standard("stock_compensation", revenue.period)
    if pay and _AFTER_TAX.search(pay.figure.citations[0].quote):
        pay = replace(pay, measure=f"after-tax {pay.measure}")
    bought = reader.tagged(revenue.period, _AMORTIZATION)
    bought = bought and replace(bought, measure="amortization of intangible assets")
    said = " ".join(claim.text for claim in told).lower()
    clauses = [
        (*cost.clause, ", or ", ratio(cost, revenue, Unit.PERCENT), " of revenue")
        for cost, word in ((pay, "compensation"), (bought, "amortization"))
        if cost and word not in said and _HEAVY <= cost.amount.value / revenue.amount.value < 2
    ]
    if clauses:
        yield claim_of((f"In {named(revenue.period)}, ", *joined(clauses, before_last="; "), "."))
