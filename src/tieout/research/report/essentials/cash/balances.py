"""Cash and debt from the balance sheet's own lines, and what the debt asks of the company."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from tieout.core.amounts.models import Unit
from tieout.core.periods.models import Period
from tieout.financials.reported.models import StatementKind
from tieout.parsing.tables.models import TableRow
from tieout.research.facts import cash_flow
from tieout.research.facts.models import SheetFact, added, ratio, sentence
from tieout.research.facts.reading import FactReader
from tieout.research.facts.rows import FilingRows
from tieout.research.facts.wording import Words, capitalised, claim_of, during, joined
from tieout.research.models import Claim

_ALL_ASSETS = re.compile(r"(?i)total assets|liabilities and|capitalization and")
_SECURITIES = re.compile(
    r"(?i)(?:(?:long|short)-term |(?:non-?)?current )?(?:marketable|available-for-sale)"
    r"|short-term (?:\w+ ){0,2}investments"
)
_ALL_CURRENT = re.compile(r"(?i)(?:total )?current assets")
_INVESTMENTS = re.compile(r"(?i)investment(?:s$| securities)")
_DEBT = re.compile(
    r"(?i)\b(?:debt|borrowings?|commercial paper|debentures|bonds|term loans?|lines? of credit"
    r"|facilit(?:y|ies)|(?:notes?|loans?|mortgages?) payable"
    r"|(?:senior|convertible|secured|unsecured|subordinated) notes)\b"
)
_NOT_ONLY_DEBT = re.compile(
    r"(?i)^(?:total|less|accrued|accounts|interest|deferred|unamortized|reserve|equity)"
    r"|derivative|due to|and other liabilities"
)
_DUE_LATER = re.compile(r"(?i)non-?current|(?:less|net of|excluding)\b.*(?:current|due|portion)")
_TAKEN_OFF = re.compile(r"(?i)less\b.*(?:current|due within)")
_DUE_SOON = re.compile(r"(?i)\bcurrent\b|short-term|within (?:one|a) year")
_MATURITY = re.compile(r":LongTermDebtMaturitiesRepaymentsOfPrincipalIn(?:Year\w+|NextTwelve\w+)$")
_ROUNDING = Decimal("0.01")
_NOTABLE, _A_WALL = Decimal("0.05"), Decimal("0.35")
_LIKELY_RATES = Decimal("0.02"), Decimal("0.2")
_AMPLE_COVER, _MOST_KINDS = 15, 3


@dataclass(frozen=True)
class Position:
    """What the company holds and owes on one day."""

    cash: SheetFact | None
    debt: SheetFact | None
    due_soon: SheetFact | None = None
    debt_before: SheetFact | None = None
    is_all_debt: bool = True
    kinds: Sequence[SheetFact] = ()
    """The lines of debt, the largest first."""


def position(reader: FactReader, period: Period, rows: FilingRows | None) -> Position:
    day = period.closing
    sheet = rows.statement(StatementKind.BALANCE) if rows else []
    split = next((at for at, row in enumerate(sheet) if _ALL_ASSETS.match(row.label)), 0)
    assets, claims_on_them = sheet[:split], sheet[split:]

    def facts(lines: Iterable[TableRow]) -> list[SheetFact]:
        found = (rows.fact(row, day) for row in lines if rows)
        return [fact for fact in found if fact and fact.amount.value > 0]

    cash_rows = facts(row for row in assets if row.label.lower().startswith("cash"))
    current = next(
        (at for at, row in enumerate(assets) if _ALL_CURRENT.match(row.label) and row.cells), 0
    )
    invested = [row for row in assets[:current] if _INVESTMENTS.match(row.label)]
    securities = facts(row for row in assets if _SECURITIES.match(row.label) or row in invested)
    cash = _liquid(reader, day, cash_rows[:1], securities)

    # Where what is due soon is taken off a line of all the debt, the lines would count it twice.
    is_plain = split and not any(_TAKEN_OFF.match(row.label) for row in claims_on_them)
    lines = [row for row in claims_on_them if _is_debt(row)] if is_plain else []
    printed, standard = added("total debt", facts(lines)), _standard_debt(reader, day)
    # Debt that the balance sheet leaves among other liabilities is known only from its tags.
    if printed is None or (standard and standard.amount.value > _with_rounding(printed)):
        is_all = standard is None or standard.metric != "long_term_debt"
        return Position(cash, standard, _balance(reader, "short_term_debt", day), None, is_all)
    soon = added("", facts(row for row in lines if _is_due_soon(row, claims_on_them)))
    earlier = [rows.before(row, day) for row in lines if rows]
    before = added("", filter(None, earlier))
    if soon is None and len(lines) == 1 and _is_long_term(printed):
        printed = replace(printed, measure="long-term debt")
    kinds = [
        replace(f, measure=f.measure.removesuffix(", net"), year_ago=None) for f in facts(lines)
    ]
    kinds.sort(key=lambda fact: -fact.amount.value)
    return Position(cash, printed, soon, before, kinds=kinds)


def stated(held: Position, reader: FactReader, period: Period) -> list[Claim]:
    cash, debt = held.cash, held.debt
    # What funds a lender's loans is not to be added to its other debt.
    if cash_flow.is_of_lending(reader, period):
        book = (_balance(reader, key, period.closing) for key in ("loans", "deposits"))
        owed = held.kinds[:_MOST_KINDS] if held.kinds else (debt,)
        return sentence([cash, *book, *owed])
    if debt is None:
        return sentence([cash])
    clauses = [cash.clause] if cash else []
    clauses.append((*debt.clause, *_moved(debt, held.debt_before)))
    words: Words = (f"{capitalised(during(debt.period))}, ", *joined(clauses))
    if (soon := held.due_soon) and 1 > soon.amount.value / debt.amount.value >= _NOTABLE:
        words += (", of which ", soon.figure, " is due within a year")
    # An insurer's cash is held against its claims.
    is_an_insurer = reader.standard("premiums_earned", period)
    if cash and held.is_all_debt and not is_an_insurer:
        larger, smaller = sorted((cash, debt), key=lambda fact: -fact.amount.value)
        net = added("net cash" if larger is cash else "net debt", [larger], less=[smaller])
        words += ("; ", *net.clause) if net else ()
    return [claim_of((*words, "."))]


def may_have_risen(held: Position) -> bool:
    debt, before = held.debt, held.debt_before
    if not (debt and before):
        return True
    return debt.amount.value - before.amount.value >= _NOTABLE * debt.amount.value


def burden(held: Position, reader: FactReader, period: Period) -> Iterator[Claim]:
    """Only of a company whose debt is more than its cash, and is not its stock in trade."""
    cash, debt = held.cash, held.debt
    if not (cash and debt) or cash.amount.value > debt.amount.value:
        return
    if not cash_flow.is_of_lending(reader, period):
        yield from _interest_cover(debt, reader, period)
        yield from _largest_maturity(debt, reader)


def _interest_cover(debt: SheetFact, reader: FactReader, period: Period) -> Iterator[Claim]:
    """For the year so far, since one quarter may be a slack season."""
    interest = reader.to_date("interest_expense", period)
    profit = interest and reader.standard("operating_income", interest.period)
    if not (interest and profit):
        return
    period = interest.period
    # At another rate, the row is net of interest earned, or is the interest on a part.
    lowest, highest = _LIKELY_RATES
    if not lowest <= interest.amount.value * 12 / period.months / debt.amount.value <= highest:
        return
    opening = (f"{capitalised(during(period))}, ", *interest.clause)
    # One period's loss may be a charge's doing, and says little of the debt.
    if profit.is_loss and (profit.year_ago or profit).is_loss:
        yield claim_of((*opening, ", with no operating income to cover it."))
    elif 0 < profit.amount.value < _AMPLE_COVER * interest.amount.value:
        yield claim_of((*opening, "; operating income covered it ", ratio(profit, interest), "."))


def _largest_maturity(debt: SheetFact, reader: FactReader) -> Iterator[Claim]:
    tagged = (s for s in reader.series if not s.scope and _MATURITY.search(s.measure.concept or ""))
    years = filter(None, (reader.of_series(each, debt.period) for each in tagged))
    largest = max(years, key=lambda fact: fact.amount.value, default=None)
    year = largest and re.fullmatch(r"(?:fiscal )?20\d\d", largest.measure.lower())
    if largest and year and largest.amount.value >= _A_WALL * debt.amount.value:
        share = ratio(largest, debt, Unit.PERCENT)
        words = (
            "Debt of ",
            largest.figure,
            ", or ",
            share,
            f" of the total, matures in {year[0]}.",
        )
        yield claim_of(words)


def _liquid(
    reader: FactReader, day: Period, printed: Sequence[SheetFact], securities: Sequence[SheetFact]
) -> SheetFact | None:
    cash, investments = (_balance(reader, key, day) for key in ("cash", "short_term_investments"))
    if printed and "investments" in printed[0].measure.lower():
        return added(printed[0].measure, printed)
    cash = cash or (replace(printed[0], year_ago=None) if printed else None)
    if cash is None:
        return None
    held = {fact.amount.value: fact for fact in (*securities, investments) if fact}
    held.pop(Decimal(0), None)
    is_short_term = len(held) == 1 and investments is not None
    name = "cash and short-term investments" if is_short_term else "cash and securities"
    return added(name, [cash, *held.values()]) if held else cash


def _standard_debt(reader: FactReader, day: Period) -> SheetFact | None:
    total, later, soon = (
        _balance(reader, key, day) for key in ("total_debt", "long_term_debt", "short_term_debt")
    )
    # A row called "Total debt" may be of payments due, so the balance sheet's lines come first.
    debt = added("total debt", [later, soon]) if later and soon else total or later
    return debt if debt and debt.amount.value else None


def _balance(reader: FactReader, metric: str, day: Period) -> SheetFact | None:
    fact = reader.standard(metric, day) or (
        reader.latest and reader.standard(metric, reader.latest)
    )
    return replace(fact, year_ago=None) if fact and fact.period.end == day.end else None


def _is_debt(row: TableRow) -> bool:
    return bool(row.cells and _DEBT.search(row.label)) and not (
        row.parts or _NOT_ONLY_DEBT.search(row.label)
    )


def _is_due_soon(row: TableRow, sheet: Sequence[TableRow]) -> bool:
    if _DUE_LATER.search(row.label):
        return False
    totals = (each.label for each in sheet[sheet.index(row) :] if each.is_total)
    subtotal = next(totals, "")
    return bool(_DUE_SOON.search(f"{row.label} {subtotal}")) and not _DUE_LATER.search(subtotal)


def _is_long_term(debt: SheetFact) -> bool:
    return "long-term" in debt.figure.citations[0].quote.lower()


def _with_rounding(fact: SheetFact) -> Decimal:
    return fact.amount.value * (1 + _ROUNDING)


def _moved(debt: SheetFact, before: SheetFact | None) -> Words:
    if not before or abs(debt.amount.value - before.amount.value) < _NOTABLE * debt.amount.value:
        return ()
    was = before.figure if before.amount.value else replace(before.figure, text="none")
    return (" (against ", was, f" {during(before.period)})")
