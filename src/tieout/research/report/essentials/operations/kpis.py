"""The company's own measures: rows outside its statements that it sets apart and then discusses."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import takewhile

from tieout.core import metrics
from tieout.core.amounts.models import Amount
from tieout.core.amounts.words import SCALES
from tieout.core.figures import ScopeKind
from tieout.core.forms import Theme
from tieout.core.periods.models import Period
from tieout.financials.figures.highlights import is_operating_measure
from tieout.financials.figures.names import member_in_words
from tieout.parsing.tables.models import Table, TableCell, TableRow
from tieout.research.facts.models import SheetFact
from tieout.research.facts.reading import FactReader
from tieout.research.facts.rows import FilingRows
from tieout.research.facts.wording import capitalised, is_a_year_before, named
from tieout.research.report.financial_table import cell_of
from tieout.research.report.models import FinancialTable, Part
from tieout.research.writers.quoting.context import FilingContext

_MOST, _MOST_OF_A_TABLE, _LEAST_PROMINENCE = 10, 6, 3
_SHORTEST_NAME, _LONGEST_NAME, _OFTEN = 6, 70, 3
_SHOWCASE = re.compile(
    r"(?i)\b(?:metrics|statistic\w*|indicators|highlights|key \w+|(?:operating|sales) data"
    r"|operational|in units|served|volumes?|deliveries|production|customers?)\b"
)
_ACCOUNTING = re.compile(
    r"(?i)\btax|reconcil|gaap|(?<!market )\bshares?\b|stock|interest rate|discount rate|assum"
    r"|amortiz|pension|sensitiv|fair value|obligation|repurchas|balance\b|allowance|reserve"
    r"|currenc|(?:%|percent\w*) of (?:total|net sales|revenue|sales)|held for sale|expense"
    r"|cash flow|\bother\b"
)
_OF_BUSINESS = re.compile(r"(?i)volume|backlog|orders|bookings|billings|\bper\b|average|under man")
_A_RATE = re.compile(
    r"(?i)\bratio|rate\b|yield|return|retention|occupancy|growth|comparable|same.|tier|margin"
)
_ITS_OWN = re.compile(r"(?i)\b(?:volume|per|tier|ratio|comparable|miles)\b")
_THINGS = re.compile(r"(?i)\b[a-z]{3,}[^s\W]s\b")
_COUNTED = re.compile(r"(?i)customer|served|volume|deliveries|units")
_A_TOTAL = re.compile(r"(?i)(?:total|worldwide|consolidated)(?: company)?\W*$")
_THE_WHOLE = re.compile(r"(?i)total|worldwide|consolidated")
_SCALE = r"(?:in )?(?:thousands|millions|billions|dollars)"
_ASIDE = re.compile(r"\s*\(.*?\)")


@dataclass(frozen=True)
class _Measure:
    fact: SheetFact
    name: str
    part: str | None
    table: int
    prominence: int

    @property
    def values(self) -> tuple[Decimal, ...]:
        return tuple(each.amount.value for each in (self.fact, self.fact.year_ago) if each)


def own_measures(
    reader: FactReader, period: Period, rows: FilingRows, context: FilingContext
) -> list[Part]:
    tabled = _chosen(list(_measures(reader, rows, context, period)))
    values = {fact.amount.value for fact in tabled}
    spoken = [f for f in reader.kpis(period) if _is_spoken(f) and f.amount.value not in values]
    if not (facts := [*spoken, *tabled][:_MOST]):
        return []
    columns = (period.label, "Year ago")[: 1 + any(fact.year_ago for fact in facts)]
    lines = (
        (capitalised(f.name), (cell_of(f), cell_of(f.year_ago))[: len(columns)]) for f in facts
    )
    table = FinancialTable("", columns, tuple(lines), "")
    return [Part((), f"The company's own measures, {named(period)}", table=table)]


def _is_spoken(fact: SheetFact) -> bool:
    """Releases state some in a sentence each quarter, and in no table."""
    return fact.figure.citations[0].characters is not None and not _is_standard(fact.measure)


def _chosen(measures: Sequence[_Measure]) -> list[SheetFact]:
    """The most prominent, in the filing's order. A part's is left out if the company has it."""
    kept: list[_Measure] = []
    of_all = {measure.name for measure in measures if not measure.part}
    for measure in sorted(measures, key=lambda each: -each.prominence):
        is_a_repeat = any(
            measure.values == other.values
            or (measure.name, measure.part) == (other.name, other.part)
            for other in kept
        )
        is_crowded = sum(other.table == measure.table for other in kept) >= _MOST_OF_A_TABLE
        is_a_cut = measure.part and measure.name in of_all
        if not (is_a_repeat or is_crowded or is_a_cut):
            kept.append(measure)
    return [measure.fact for measure in sorted(kept[:_MOST], key=measures.index)]


def _measures(
    reader: FactReader, rows: FilingRows, context: FilingContext, period: Period
) -> Iterator[_Measure]:
    prose = " ".join(rows.discussion).lower()
    tagged = {abs(fact.value) for fact in rows.parsed.facts}
    spec = rows.filing.spec
    described = (t for t in rows.parsed.tables if spec.item(t.item or "").theme is Theme.BUSINESS)
    for table in (*rows.discussed, *described):
        title = " ".join((*table.path[-1:], table.title[:_LONGEST_NAME]))
        if re.search(r"(?i)reconcil|gaap", title):
            continue
        for row in table.rows:
            fact = _compared(rows, table, row, period)
            if not (fact and (name := _name(table, row, fact.measure, context))):
                continue
            is_shown = bool(_SHOWCASE.search(" ".join((title, *row.path))))
            if fact.amount.currency and (abs(fact.amount.value) in tagged or not is_shown):
                continue
            weight = _prominence(fact.amount, name, prose) + 2 * is_shown + row.is_total
            is_of_a_set = is_shown and bool(fact.amount.currency) and len(_like(row, table)) > 2
            if weight >= _LEAST_PROMINENCE and _is_a_measure(fact.amount, name, prose, is_of_a_set):
                part = (
                    None
                    if _is_of_all(table, row, context)
                    else _segment(table, row, reader, rows, context)
                )
                label = _placed(name, part and rows.as_a_name(part), table, fact.amount)
                yield _Measure(replace(fact, measure=label), _core(name), part, table.id, weight)


def _is_of_all(table: Table, row: TableRow, context: FilingContext) -> bool:
    """The total of a row for each segment is the company's, wherever the table stands."""
    parts = (context.parts.headed(each.label) for each in table.rows if each.label)
    return bool(_A_TOTAL.match(row.label)) and len(set(filter(None, parts))) > 1


def _segment(
    table: Table, row: TableRow, reader: FactReader, rows: FilingRows, context: FilingContext
) -> str | None:
    as_read = {
        series.part.name
        for series in reader.series
        if series.part and series.part.kind is ScopeKind.SEGMENT
        for source in (figure.source for figure in series.figures)
        if source.block_id == row.block_id and source.parse_id == rows.filing.parse_id
    }
    # A row's heading may be read as a segment too, but has no revenue of its own.
    split = (table for table in reader.segments if table.by is ScopeKind.SEGMENT)
    as_read &= {name for table in split for name, _ in table.rows} or as_read
    headed = context.parts.at(rows.parsed.blocks[table.id])
    headed = headed if headed in context.facts.segments else _subsidiary(table, rows)
    return headed if headed in as_read or not as_read else min(as_read, key=len)


def _subsidiary(table: Table, rows: FilingRows) -> str | None:
    """One that files together with its parent, and heads the table."""
    members = (m for f in rows.parsed.facts for axis, m in f.dimensions if "LegalEntity" in axis)
    names = {" ".join(member_in_words(member).split()[:2]) for member in set(members)}
    above = " ".join((*table.path, table.title)).lower()
    return min((name for name in names if " " in name and name.lower() in above), default=None)


def _placed(name: str, part: str | None, table: Table, amount: Amount) -> str:
    """After its segment or, for a count that does not say of what, its table's title."""
    is_a_count = not (amount.currency or amount.is_rate)
    if is_a_count and not _THINGS.search(name) and _COUNTED.search(table.title):
        part = table.title if len(table.title) < _LONGEST_NAME and name != table.title else part
    if is_a_count and (units := re.match(r"(?i)\w+ in units", table.title)):
        name = f"{name} ({units[0].lower()})"
    return f"{part}: {name}" if part and part.lower() not in name.lower() else name


def _is_a_measure(amount: Amount, name: str, prose: str, is_of_a_set: bool) -> bool:
    if _is_standard(name) or _ACCOUNTING.search(name):
        return False
    if amount.is_rate:
        return bool(_A_RATE.search(name) or _is_an_industrys(name))
    is_discussed = is_of_a_set or _uses(name, prose) >= _OFTEN
    return not amount.currency or bool(_OF_BUSINESS.search(name)) or is_discussed


def _like(row: TableRow, table: Table) -> list[TableRow]:
    """The rows that are kinds of the same thing, as "domestic fees" and "transfer fees" are."""
    return [each for each in table.rows if each.label.split()[-1:] == row.label.split()[-1:]]


def _prominence(amount: Amount, name: str, prose: str) -> int:
    """By how much the discussion speaks of it, or of the things that it counts."""
    uses = _uses(name, prose)
    things = [] if amount.currency or amount.is_rate else _THINGS.findall(_core(name))
    is_spoken_of = any(prose.count(thing) > _OFTEN for thing in things)
    is_an_industrys = _is_an_industrys(name)
    is_of_business = bool(amount.currency and _OF_BUSINESS.search(name))
    return (uses > 0) + (uses >= _OFTEN) + is_spoken_of + is_of_business + 3 * is_an_industrys


def _uses(name: str, prose: str) -> int:
    """Prose may call it by its initials alone."""
    initials = re.findall(r"\b[A-Z]{3,4}\b", _ASIDE.sub("", name)) if not name.isupper() else []
    is_a_variant = re.search(r"(?i)adjusted|excl", name)
    short = (len(re.findall(rf"\b{each.lower()}\b", prose)) for each in initials)
    return max((prose.count(_core(name)), *(() if is_a_variant else short)))


def _core(name: str) -> str:
    """Without what tells it from its variants: "write-off rate" of "Write-off rate, principal"."""
    core = re.split(r" [—–-] |,| at ", _ASIDE.sub("", name.lower()))[0]
    return re.sub(r"^(?:total|number of) | growth$", "", core)


def _is_standard(name: str) -> bool:
    """A line of the statements or a cut of one, as "loan origination volume" is not."""
    if metric := metrics.of_label(name):
        return not is_operating_measure(metric)
    names_a_line = not all(is_operating_measure(each.metric) for each in metrics.mentions(name))
    return names_a_line and not _ITS_OWN.search(name)


def _is_an_industrys(name: str) -> bool:
    return any(is_operating_measure(each.metric) for each in metrics.mentions(name))


def _name(table: Table, row: TableRow, column: str, context: FilingContext) -> str:
    """The heading says what is counted, where the row only says of which part."""
    label = row.label.strip(" :")
    if _A_TOTAL.match(label):
        above = table.rows[: table.rows.index(row)]
        headings = [each.label.strip(" :") for each in above if each.is_heading][-2:]
        has_units = headings and headings[-1].startswith("(")
        label = " ".join(headings if has_units else headings[-1:])
        label = label or re.sub(r"^Table \d+\W+", "", table.title).strip(" :")
    elif context.parts.headed(label) or _is_summed(table, row):
        return ""
    label = re.sub(rf"(?i)\s*\((?:{_SCALE}|\w)\)|(?<=\(){_SCALE} of ", "", label)
    is_named = _SHORTEST_NAME <= len(_ASIDE.sub("", label)) <= _LONGEST_NAME and label[:1].isalnum()
    return (f"{label} ({column})" if column else label) if is_named else ""


def _is_summed(table: Table, row: TableRow) -> bool:
    """Into a total that says no more than "Total", so that the row says only where or of whom."""
    following = takewhile(lambda each: not each.is_heading, table.rows[table.rows.index(row) :])
    return any(_A_TOTAL.match(each.label) for each in following)


def _compared(rows: FilingRows, table: Table, row: TableRow, period: Period) -> SheetFact | None:
    """The whole company's figure for the period, with that of a year earlier.

    Its `measure` names its column, where a rate of growth has one for each way of counting it.
    """
    cells = [_counted(c, row) for c in row.cells if c.amount and c.period and not c.fact]
    cells = [cell for cell in cells if not table.columns[cell.column].is_change] or cells
    names = list(dict.fromkeys(table.columns[cell.column].name for cell in cells))
    whole = [name for name in names if _THE_WHOLE.search(name)] if names[1:] else names
    basis = names[:1] if not whole and "growth" in row.label.lower() else []
    cells = [cell for cell in cells if table.columns[cell.column].name in whole + basis]
    now = next((c for c in cells if c.period and _is_of(c.period, period)), None)
    if now is None or now.period is None or not _is_legible(now, row, table):
        return None
    before = next((c for c in cells if c.period and is_a_year_before(c.period, now.period)), None)
    if before is None or not (now.value and before.value):
        return None
    column = table.columns[now.column].headers[-1] if basis else ""
    return replace(rows.of_cell(row, now), measure=column, year_ago=rows.of_cell(row, before))


def _counted(cell: TableCell, row: TableRow) -> TableCell:
    """A bare number in a row that gives its own scale is a count, whatever stands around it."""
    scale = re.search(r"(?i)\((?:in )?(thousand|million|billion)s\)", row.label)
    is_bare = not any(each.printed and each.printed.unit for each in row.cells[:1])
    if scale and is_bare and cell.printed and cell.amount and cell.amount.is_rate:
        return replace(cell, amount=cell.printed.scaled(Decimal(SCALES[scale[1].lower()])))
    return cell


def _is_of(printed: Period, period: Period) -> bool:
    return printed.is_same(period) or printed.is_same(period.closing)


def _is_legible(cell: TableCell, row: TableRow, table: Table) -> bool:
    """A count that stands among rates or sums of money may have been read as one of them."""
    assert cell.amount
    printed = "".join(each.text for each in row.cells)
    if cell.amount.is_rate:
        return "%" in printed
    if cell.amount.currency:
        # Only the first of a run of like rows may have the sign.
        alike = (each for other in _like(row, table) for each in other.cells)
        return any(each.printed and each.printed.currency for each in alike)
    has_money = any(each.printed and each.printed.currency for each in table.cells)
    says_its_scale = re.search(rf"(?i){_SCALE}", " ".join((*row.path, row.label)))
    return cell.amount.scale == 1 or bool(says_its_scale) or not has_money
