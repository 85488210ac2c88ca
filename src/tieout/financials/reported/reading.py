"""The primary statements of one filing, tagged or not."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from tieout.core import metrics
from tieout.core.figures import FigureSource, Origin
from tieout.core.periods.models import Period
from tieout.financials.reported.finding import StatementTable, statement_tables
from tieout.financials.reported.footing import footed
from tieout.financials.reported.models import (
    FilingStatements,
    ReportedLine,
    ReportedStatement,
    ReportedValue,
    StatementColumn,
    StatementKind,
)
from tieout.financials.sources import source_on
from tieout.parsing.models import ParsedFiling
from tieout.parsing.tables.models import Table, TableCell, TableRow

READER_VERSION = 4
"""Raise it when the same parse would give other statements. Stored ones are then read again."""

_SAYS_TOTAL = re.compile(r"(?:sub-?)?total\b|.*[,:—–-] ?total$", re.I)
_NET_CASH = re.compile(r"(?:net )?cash.*(?:operating|investing|financing) activities$", re.I)
_COMPREHENSIVE = re.compile(r"comprehensive (?!.*(?:non-?controlling|minority|redeemable))", re.I)
_FIGURE = re.compile(r"\W*\d[\d\W]*")
_MOST_QUOTED = 3
_CLOSING = re.compile(r"(?:ending )?balances?\b(?!.*\bbeginning\b)", re.I)
_PROFITS = frozenset({"gross_profit", "operating_income", "pretax_income", "net_income"})


def statements_of(
    filing: ParsedFiling, source: FigureSource | None = None
) -> tuple[ReportedStatement, ...]:
    """In the filing's order. Each value's source is `source`, with its own block and cell.

    There is one of each kind, except that equity has one for each table of it that is printed.
    """
    source = source or source_on(filing.cover)
    statements: list[ReportedStatement] = []
    for kind, pages in groupby(statement_tables(filing), key=lambda found: found.kind):
        read = [each for page in pages if (each := _read(page, source)).columns]
        if kind is StatementKind.EQUITY:
            statements += read
        elif read and all(earlier.kind is not kind for earlier in statements):
            whole = read[0]
            for page in read[1:]:
                whole = _joined(whole, page)
            statements.append(whole)
    return tuple(footed(_with_totals_named(statement)) for statement in statements)


def filing_statements(filing: ParsedFiling, source: FigureSource) -> FilingStatements:
    """`source` has the filing's accession and the day that it was filed."""
    assert source.filed
    return FilingStatements(
        accession=source.accession or "",
        form=filing.cover.form,
        filed=source.filed,
        fiscal_year=filing.cover.fiscal_year,
        statements=statements_of(filing, source),
    )


def _read(found: StatementTable, source: FigureSource) -> ReportedStatement:
    table = found.table
    columns = {
        at: StatementColumn(_period(table, at, found.kind), column.name)
        for at, column in enumerate(table.columns)
        if not column.is_change and _has_amounts(table, at)
    }
    if found.kind is not StatementKind.EQUITY:
        columns = _one_to_a_period(table, _without_translations(table, columns))
    unread = [c.text for c in table.cells if c.column in columns and _is_unread(c)]
    gap = f"Figures whose size could not be read are left out: {'; '.join(unread[:_MOST_QUOTED])}"
    return ReportedStatement(
        kind=found.kind,
        title=found.title or found.kind.label,
        columns=tuple(columns.values()),
        lines=tuple(_line(row, list(columns), source) for row in table.rows),
        gaps=(gap + (" and more." if unread[_MOST_QUOTED:] else "."),) if unread else (),
    )


def _is_unread(cell: TableCell) -> bool:
    return not cell.amount and _FIGURE.fullmatch(cell.text) is not None


def _has_amounts(table: Table, column: int) -> bool:
    """Unlike a column of percentages of revenue."""
    read = (cell.amount or cell.printed for cell in table.cells if cell.column == column)
    are_rates = [amount.is_rate for amount in read if amount]
    return 2 * sum(are_rates) < len(are_rates)


def _period(table: Table, column: int, kind: StatementKind) -> Period | None:
    """That of most of its cells, whose tags know better than a header."""
    periods = [cell.period for cell in table.cells if cell.column == column and cell.period]
    if kind is StatementKind.EQUITY and table.columns[column].name:
        return None
    if kind is not StatementKind.BALANCE:
        periods = [period for period in periods if not period.is_instant] or periods
    return Counter(periods).most_common(1)[0][0] if periods else None


def _without_translations(
    table: Table, columns: dict[int, StatementColumn]
) -> dict[int, StatementColumn]:
    """A foreign filer repeats its latest period in dollars, for convenience."""
    counts: dict[int, Counter[str]] = {at: Counter() for at in columns}
    for cell in table.cells:
        if cell.column in counts and cell.amount and cell.amount.currency:
            counts[cell.column][cell.amount.currency] += 1
    currencies = {at: count.most_common(1)[0][0] for at, count in counts.items() if count}
    own = [currency for currency, _ in Counter(currencies.values()).most_common(1)]
    return {at: column for at, column in columns.items() if currencies.get(at) in (None, *own)}


def _one_to_a_period(
    table: Table, columns: dict[int, StatementColumn]
) -> dict[int, StatementColumn]:
    """Without columns of note numbers. Names are kept only where they tell columns apart."""
    dated = {at: column for at, column in columns.items() if column.period} or columns
    if len({column.period for column in dated.values()}) < len(dated):
        return dated
    return {at: StatementColumn(column.period) for at, column in dated.items()}


def _line(row: TableRow, columns: Sequence[int], source: FigureSource) -> ReportedLine:
    cells = [
        next((cell for cell in row.cells if cell.column == column and cell.amount), None)
        for column in columns
    ]
    facts = [cell.fact for cell in cells if cell and cell.fact]
    members = set.intersection(*({m for _, m in f.dimensions} for f in facts)) if facts else ()
    return ReportedLine(
        label=row.label,
        values=tuple(_value(cell, source) if cell else None for cell in cells),
        path=row.path,
        concept=Counter(f.concept for f in facts).most_common(1)[0][0] if facts else None,
        members=tuple(sorted(members)),
    )


def _value(cell: TableCell, source: FigureSource) -> ReportedValue:
    assert cell.amount
    origin = Origin.TAG if cell.fact else Origin.TABLE
    place = replace(source, origin=origin, block_id=cell.block_id, cell=cell.index)
    return ReportedValue(amount=cell.amount, period=cell.period, sources=(place,))


def _joined(first: ReportedStatement, page: ReportedStatement) -> ReportedStatement:
    """A further page has more lines for the same periods, or the same lines for other periods."""
    gaps = first.gaps + page.gaps
    if set(page.columns) <= set(first.columns):
        labels = {line.label for line in first.lines}
        if all(line.label in labels for line in page.lines):
            return first
        places = [page.columns.index(c) if c in page.columns else None for c in first.columns]
        more = [
            replace(line, values=tuple(None if at is None else line.values[at] for at in places))
            for line in page.lines
        ]
        return replace(first, lines=(*first.lines, *more), gaps=gaps)
    known = {line.label for line in first.lines}
    if 2 * sum(line.label in known for line in page.lines) < len(page.lines):
        return first
    return replace(
        first, columns=first.columns + page.columns, lines=_side_by_side(first, page), gaps=gaps
    )


def _side_by_side(left: ReportedStatement, right: ReportedStatement) -> tuple[ReportedLine, ...]:
    blank_left, blank_right = (None,) * len(left.columns), (None,) * len(right.columns)
    lines = [replace(line, values=line.values + blank_right) for line in left.lines]
    place = 0
    for line in right.lines:
        same = next((at for at in range(place, len(lines)) if lines[at].label == line.label), None)
        if same is None:
            lines.insert(place, replace(line, values=blank_left + line.values))
        else:
            place, kept = same, lines[same].values[: len(blank_left)]
            lines[place] = replace(lines[place], values=kept + line.values)
        place += 1
    return tuple(lines)


def _with_totals_named(statement: ReportedStatement) -> ReportedStatement:
    """Marks the lines that must foot, so that one which does not is reported."""
    lines, above = [], None
    for line in statement.lines:
        is_total = bool(above and not line.is_heading and _is_total(line, above, statement.kind))
        above = above if line.is_heading else line
        lines.append(replace(line, is_total=is_total))
    return replace(statement, lines=tuple(lines))


def _is_total(line: ReportedLine, above: ReportedLine, kind: StatementKind) -> bool:
    if kind is StatementKind.EQUITY and _CLOSING.match(line.label):
        # One balance straight after another opens a new period.
        return not _CLOSING.match(above.label)
    if _SAYS_TOTAL.match(line.label):
        return True
    if kind is StatementKind.CASH_FLOW:
        return bool(_NET_CASH.match(line.label))
    if kind is StatementKind.COMPREHENSIVE_INCOME:
        return bool(_COMPREHENSIVE.match(line.label))
    metric = metrics.of_label(line.label) if kind is StatementKind.INCOME else None
    return metric is not None and metric.key in _PROFITS and line.unit is metric.measure.unit
