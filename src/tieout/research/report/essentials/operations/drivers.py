"""What revenue's growth was made of, from the company's own table: volume, price, currency, deals.

A table is taken for this period's, and a line of it for the whole company's, only where its total
is the growth that the statements show.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from tieout.core.amounts.models import HUNDREDTH, Amount, Unit
from tieout.core.periods.models import Period
from tieout.parsing.tables.models import Table, TableCell, TableRow
from tieout.research.facts.models import SheetFact
from tieout.research.facts.reading import FactReader
from tieout.research.facts.rows import FilingRows
from tieout.research.facts.wording import Words, capitalised, claim_of, during, joined
from tieout.research.facts.wording import named as period_named
from tieout.research.models import Claim
from tieout.research.report.financial_table import cell_of
from tieout.research.report.models import FinancialTable, Part
from tieout.research.writers.quoting.context import FilingContext

_ORGANIC, _TOTAL = "organic", "total"
# The first that a heading matches names it.
_DRIVERS = {
    "volume and mix": r"volume ?(?:/|and|&) ?mix",
    "volume": r"volume",
    "price and mix": r"pric.*\bmix|effective net pric",
    "price": r"pric",
    "mix": r"\bmix\b",
    _ORGANIC: r"organic",
    "operations": r"operational",
    "": r"neutral|constant|exclud|adjusted|underlying",
    "currency": r"currenc|exchange|translation|\bfx\b",
    "acquisitions and disposals": r"acqui.*(?:divest|dispos)|structural",
    "acquisitions": r"acqui",
    "disposals": r"divest|dispos",
    "other": r"\bother\b|\bweek",
    _TOTAL: r"total|reported|sales|revenue|growth|change",
}
_OF_ORGANIC = ("volume and mix", "volume", "price and mix", "price", "mix", "operations")
_OF_SALES = re.compile(r"(?i)sales|revenue")
_OF_PROFIT = re.compile(r"(?i)profit|income|earnings|margin|expense|\bcosts?\b|\beps\b")
_THE_COMPANY = re.compile(
    r"(?i)^(?:total|consolidated|worldwide|company|(?:net )?(?:sales|revenues?))\b"
)
_NO_PART = re.compile(r"(?i)^$|total|consolidated|worldwide|adjust|remove|\bless\b|exclud")
_ROUNDING, _LEAST_ROUNDING = Decimal("0.006"), Decimal("0.002")

_Line = dict[str, SheetFact]
"""One part's rates, by driver."""


@dataclass(frozen=True)
class _Analysis:
    company: _Line
    parts: dict[str, _Line]

    @property
    def terms(self) -> list[str]:
        """The drivers that add up to the total or else to organic growth, in the most detail."""
        rates = {name: fact.amount.value for name, fact in self.company.items()}
        total, organic = rates.pop(_TOTAL), rates.pop(_ORGANIC, None)
        within = [name for name in rates if name in _OF_ORGANIC]
        outside = [name for name in rates if name not in _OF_ORGANIC]
        impact = sum(rates[name] for name in outside)
        readings = [(within + outside, total)] if within else []
        if organic is not None:
            rates[_ORGANIC] = organic
            # A reconciliation may print a headwind as what is added back, with its sign reversed.
            is_as_felt = abs(organic + impact - total) < abs(organic - impact - total)
            is_as_felt = is_as_felt or not any(rates[name] for name in outside)
            readings = [*readings, ([_ORGANIC, *outside], total)] if is_as_felt else []
            readings.append((within, organic))
        rounding = max(self.company[_TOTAL].amount.step or HUNDREDTH, _LEAST_ROUNDING)
        for terms, whole in readings:
            if len(terms) > 1 and abs(sum(rates[name] for name in terms) - whole) <= rounding:
                return terms
        return []


def of_growth(
    reader: FactReader, period: Period, filings: Iterable[tuple[FilingRows, FilingContext]]
) -> list[Part]:
    revenue = reader.standard("revenue", period)
    if revenue is None or revenue.growth is None:
        return []
    found = [
        analysis
        for rows, context in filings
        for table in filter(_is_of_sales, rows.discussed)
        if (analysis := _analysis(table, rows, period, revenue.growth))
        # A segment may have grown as fast as the company.
        if len(analysis.parts) > 1 or not _is_a_segments(table, rows, context)
    ]
    found.sort(key=lambda each: (-len(each.terms), -len(each.parts)))
    footed = next((each for each in found if each.terms), None)
    organic = next((each for each in found if _ORGANIC in each.company), None)
    if not (footed or organic):
        return []
    heading = f"What moved revenue, {period_named(period)}"
    # That all of the growth came from operations only says the growth again.
    moving = [name for name in footed.terms if footed.company[name].amount.value] if footed else []
    claims = (_stated(footed, organic, period),) if organic or moving != ["operations"] else ()
    table = _table(footed, organic)
    return [Part(claims, heading, table=table)] if claims or table else []


def _is_of_sales(table: Table) -> bool:
    heads = " ".join((table.title, *(column.header for column in table.columns)))
    labels = " ".join((*table.path[-1:], *(row.label for row in table.rows)))
    is_of_profit = _OF_PROFIT.search(heads) and not _OF_SALES.search(heads)
    return bool(_OF_SALES.search(f"{heads} {labels}")) and not is_of_profit


def _is_a_segments(table: Table, rows: FilingRows, context: FilingContext) -> bool:
    heads = (table.title, *(head.label for head in table.heads), table.rows[0].label)
    parts = (context.parts.at(rows.parsed.blocks[table.id]), *map(context.parts.named, heads))
    return any(part in context.facts.segments for part in parts)


def _analysis(table: Table, rows: FilingRows, period: Period, growth: Decimal) -> _Analysis | None:
    for lines in (_across(table, rows, period), _down(table, rows, period)):
        totals = [
            line
            for name, line in lines.items()
            if len(line) > 1 and _TOTAL in line and not _OF_PROFIT.search(name)
            if not name or _THE_COMPANY.match(name)
            if abs(line[_TOTAL].amount.value - growth) <= _ROUNDING
        ]
        if totals:
            # A subtotal stands above the company's.
            company = min(
                reversed(totals), key=lambda line: abs(line[_TOTAL].amount.value - growth)
            )
            names = (n for n, line in lines.items() if line is not company and _TOTAL in line)
            parts = {n: lines[n] for n in names if not (_NO_PART.search(n) or _OF_PROFIT.search(n))}
            return _Analysis(company, parts)
    return None


def _across(table: Table, rows: FilingRows, period: Period) -> dict[str, _Line]:
    """With a row for each part, and a column for each driver."""
    lines: defaultdict[str, _Line] = defaultdict(dict)
    for row, cell, rate in _rates(table, rows, period):
        headers = table.columns[cell.column].headers
        if driver := _driver(" ".join(headers[-1:])) or _driver(" ".join(headers[-2:])):
            lines[rows.as_a_name(row.label)].setdefault(driver, rate)
    return lines


def _down(table: Table, rows: FilingRows, period: Period) -> dict[str, _Line]:
    """With a row for each driver, and one column or one for each part."""
    lines: defaultdict[str, _Line] = defaultdict(dict)
    is_single = len({column.name for column in table.columns if column.name}) < 2
    for row, cell, rate in _rates(table, rows, period):
        if driver := _driver(row.label):
            lines["" if is_single else table.columns[cell.column].name].setdefault(driver, rate)
    return lines


def _driver(heading: str) -> str:
    matching = (name for name, words in _DRIVERS.items() if re.search(words, heading, re.I))
    return "" if _OF_PROFIT.search(heading) else next(matching, "")


def _rates(
    table: Table, rows: FilingRows, period: Period
) -> Iterator[tuple[TableRow, TableCell, SheetFact]]:
    """A column of rates may print its per cent sign only once."""
    in_per_cent = {cell.column for cell in table.cells if "%" in cell.text}
    for row in table.rows:
        for cell in row.cells:
            printed, is_now = cell.printed, cell.period is None or cell.period.is_same(period)
            if printed and is_now and cell.column in in_per_cent and not printed.currency:
                rate = printed if printed.is_rate else printed.scaled(HUNDREDTH)
                rate = Amount(rate.value, Unit.PERCENT, step=rate.step, scale=HUNDREDTH)
                if abs(rate.value) < 1:
                    yield row, cell, rows.of_cell(row, replace(cell, period=period), rate)


def _stated(footed: _Analysis | None, organic: _Analysis | None, period: Period) -> Claim:
    either = footed or organic
    assert either
    reported = _moved(either.company[_TOTAL])
    words: Words = (f"{capitalised(during(period))}, revenue ", *reported)
    if organic:
        verb, rate = _moved(organic.company[_ORGANIC])
        words += (" as reported and ", "" if verb == reported[0] else verb, rate, " organically")
    terms = [name for name in either.terms if name not in (_ORGANIC, "other")]
    effects = []
    for verb, sign in (("added ", 1), ("took off ", -1)):
        names = [name for name in terms if either.company[name].amount.value * sign > 0]
        each = ((f"{n} {verb * (n == names[0])}", either.company[n].unsigned) for n in names)
        effects += [joined(each)] if names else []
    made_of = ("; ", *joined(effects, before_last=", while ")) if effects else ()
    return claim_of((*words, *made_of, "."))


def _moved(rate: SheetFact) -> Words:
    if not rate.amount.value:
        return ("was ", replace(rate.figure, text="flat"))
    return ("rose " if rate.amount.value > 0 else "fell ", rate.unsigned)


def _table(footed: _Analysis | None, organic: _Analysis | None) -> FinancialTable | None:
    """Of the parts, where the company gives theirs too."""
    main = footed or organic
    assert main
    sources = dict.fromkeys((*main.terms, _TOTAL), main)
    if organic and organic.parts.keys() >= main.parts.keys():
        sources.setdefault(_ORGANIC, organic)
    if len(main.parts) < 2:
        return None
    lines = {name: [each.parts[name].get(d) for d, each in sources.items()] for name in main.parts}
    lines["Company"] = [each.company[driver] for driver, each in sources.items()]
    return FinancialTable(
        "Change on a year earlier",
        tuple(map(capitalised, sources)),
        tuple((name, tuple(map(cell_of, rates))) for name, rates in lines.items()),
        "",
    )
