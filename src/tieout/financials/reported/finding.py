"""Which of a filing's tables are its primary statements.

Titles alone mislead: the discussion of results and the notes repeat them over extracts, and over
the parent company's accounts. The primary statements are the set that is printed together.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tieout.core.forms import form_spec
from tieout.financials.reported.models import StatementKind
from tieout.parsing.models import Block, BlockKind, ParsedFiling
from tieout.parsing.tables.models import Table

_QUALIFIERS = r"(?:(?:unaudited|condensed|consolidated|combined|interim|preliminary|and|gaap)\s+)*"
_LEAD = r"[^.]{0,90}?"
_SUBJECTS = {
    StatementKind.CASH_FLOW: r"cash\s+flows?|changes in financial position",
    StatementKind.COMPREHENSIVE_INCOME: r"(?:other )?comprehensive",
    StatementKind.BALANCE: r"financial (?:position|condition)|condition|assets,? (?:and )?liab",
    StatementKind.INCOME: r"(?:net )?\(?(?:income|operations|earnings|loss|profit|revenues?\b)"
    r"|distributable|results of operations",
    StatementKind.EQUITY: rf"{_LEAD}(?:equity|deficit|deficiency|capital|investment|net assets)"
    r"|changes in trust corpus|retained earnings",
}
_OTHER_TITLES = {
    StatementKind.BALANCE: r"|balance\s+sheets?",
    StatementKind.INCOME: r"|consolidated results of operations",
}
_TITLES = {
    kind: re.compile(
        rf"\b{_QUALIFIERS}(?:statements?\s+of\s+{_QUALIFIERS}(?:{subject})"
        rf"|(?:{subject.replace(_LEAD, '')})(?: income)?\s+statements?\b"
        rf"{_OTHER_TITLES.get(kind, '')})",
        re.I,
    )
    for kind, subject in _SUBJECTS.items()
}
_SCALE = re.compile(r"\s*\((?:in |\$|dollars|amounts).*", re.I)
_NOT_PRIMARY = re.compile(
    r"\b(?:average|selected|parent|consolidating|pro forma|non-gaap|reconciliation|supplement"
    r"|index|notes? to|following|data\b|information|segment|summar|adjusted|highlights|items\b)",
    re.I,
)
# A statement of each kind has a label that matches each of its patterns.
_PROFIT = r"\bnet\b.{0,12}(?:income|loss|earnings|profit)|(?:profit|loss) for the|distributable"
_LINES = {
    kind: [re.compile(pattern, re.I | re.M) for pattern in patterns]
    for kind, patterns in {
        StatementKind.CASH_FLOW: ("operating activities|operations", "financing|investing"),
        StatementKind.BALANCE: (r"^(?:total )?assets|total (?:current )?assets", "liabilities"),
        StatementKind.EQUITY: (
            r"(?s)(?:^(?:beginning |ending )?balances?\b.*){2}",
            rf"{_PROFIT}|dividend|stock|shares|distribution",
        ),
        StatementKind.INCOME: (
            _PROFIT,
            r"revenue|sales|interest income|expenses",
            "per .*(?:share|unit)|taxes",
        ),
        StatementKind.COMPREHENSIVE_INCOME: (_PROFIT, "comprehensive"),
    }.items()
}
_ADJUSTS = re.compile(r"non.?gaap|adjust|reconcil|segment|pro.?forma", re.I)
_FORECAST = re.compile(r"\b(?:outlook|guidance|projected|forecast)", re.I)
_TITLE_LINES = 6
_LONGEST_TITLE = 200
_MOST_BLOCKS_BETWEEN = 100
_MOST_BLOCKS_IN_A_BREAK = 8
_LEAST_ROWS = 3


@dataclass(frozen=True)
class StatementTable:
    kind: StatementKind
    title: str
    """Empty if its lines alone show its kind."""
    table: Table


def statement_tables(filing: ParsedFiling) -> list[StatementTable]:
    """In the filing's order. A statement that runs over pages may be several."""
    tables = [table for table in filing.tables if table.has_figures]
    titled = [found for table in tables if (found := _titled(table, filing.blocks))]
    if form_spec(filing.cover.form).is_periodic:
        in_notes = {block_id for note in filing.notes for block_id in note.block_ids}
        titled = max(_sets(titled), key=lambda each: _merit(each, in_notes), default=[])
    elif all(found.kind is not StatementKind.INCOME for found in titled):
        titled += _income_by_its_lines(tables)
    return _with_untitled(titled, tables)


def _income_by_its_lines(tables: list[Table]) -> list[StatementTable]:
    """A release may give it any title. It is the longest that runs from sales through taxes."""
    alike = [table for table in tables if _runs_through_taxes(table) and not _is_forecast(table)]
    best = sorted(alike, key=lambda table: ("consolidated" in table.title.lower(), len(table.rows)))
    return [StatementTable(StatementKind.INCOME, "", table) for table in best[-1:]]


def _runs_through_taxes(table: Table) -> bool:
    if any(map(_ADJUSTS.search, (table.title, *(column.header for column in table.columns)))):
        return False
    labels = "\n".join(row.label for row in table.rows)
    is_whole = "consolidated" in table.title.lower() or "diluted" in labels.lower()
    has_taxes = re.search(r"(?i)before.*tax", labels)
    return bool(is_whole and has_taxes) and _has_lines_of(StatementKind.INCOME, table)


def _titled(table: Table, blocks: Sequence[Block]) -> StatementTable | None:
    for text in _captions(table, blocks):
        matches = [(m.start(), kind) for kind, p in _TITLES.items() if (m := p.search(text))]
        if not matches or len(text) > _LONGEST_TITLE:
            continue
        start, kind = min(matches, key=lambda match: match[0])
        if _NOT_PRIMARY.search(text) or _is_prose(text[:start]) or _is_forecast(table):
            return None
        if kind is StatementKind.COMPREHENSIVE_INCOME and _starts_with_revenue(table):
            kind = StatementKind.INCOME
        return StatementTable(kind, _SCALE.sub("", text[start:]), table)
    return None


def _captions(table: Table, blocks: Sequence[Block]) -> Iterator[str]:
    """Nearest first: the title may be set within the table, or above the lines that date it."""
    yield from (head.label for head in table.heads)
    yield from (text for head in table.heads if len(head.cells) == 1 for text, _ in head.cells)
    yield from (row.label for row in table.rows[:2] if row.is_heading)
    for block in reversed(blocks[max(0, table.id - _TITLE_LINES) : table.id]):
        if block.cells or block.kind is BlockKind.LIST_ITEM or len(block.text) > 2 * _LONGEST_TITLE:
            break
        yield block.text


def _is_prose(before_title: str) -> bool:
    """A company's name may lead into a title."""
    return any(word.islower() and word != "and" for word in before_title.split())


def _is_forecast(table: Table) -> bool:
    """Such as an outlook that follows a list of the statements."""
    return all(_FORECAST.search(f"{table.title} {column.header}") for column in table.columns)


def _starts_with_revenue(table: Table) -> bool:
    labels = [row.label for row in table.rows if row.cells]
    return len(labels) > 5 and not any(re.search(_PROFIT, label, re.I) for label in labels[:2])


def _sets(titled: list[StatementTable]) -> Iterator[list[StatementTable]]:
    together: list[StatementTable] = []
    for found in titled:
        if together and _between(together[-1].table, found.table) > _MOST_BLOCKS_BETWEEN:
            yield together
            together = []
        together.append(found)
    if together:
        yield together


def _merit(together: list[StatementTable], in_notes: set[int]) -> tuple[int, bool, int]:
    kinds = {found.kind for found in together}
    rows = sum(len(found.table.rows) for found in together)
    return min(len(kinds), 3), together[0].table.id not in in_notes, rows


def _with_untitled(titled: list[StatementTable], tables: list[Table]) -> list[StatementTable]:
    """Adds the further pages of a statement, and a statement whose title was not found."""
    by_id = {found.table.id: found for found in titled}
    missing = [kind for kind in _LINES if all(found.kind is not kind for found in titled)]
    chosen: list[StatementTable] = []
    for table in tables:
        last = chosen[-1] if chosen else None
        if table.id in by_id:
            chosen.append(by_id[table.id])
        elif len(table.rows) < _LEAST_ROWS:
            continue
        elif last and _continues(last, table):
            chosen.append(StatementTable(last.kind, last.title, table))
        elif any(_between(found.table, table) <= _MOST_BLOCKS_IN_A_BREAK for found in titled):
            kind = next((kind for kind in missing if _has_lines_of(kind, table)), None)
            if kind and not _NOT_PRIMARY.search(table.title):
                missing.remove(kind)
                chosen.append(StatementTable(kind, "", table))
    return chosen


def _continues(last: StatementTable, table: Table) -> bool:
    if _between(last.table, table) > _MOST_BLOCKS_IN_A_BREAK:
        return False
    if table.title in ("", last.table.title) and not table.introduction:
        is_alike = [c.period for c in table.columns] == [c.period for c in last.table.columns]
        return is_alike or _has_lines_of(last.kind, table)
    is_unfinished = last.kind is StatementKind.BALANCE and not _has_lines_of(last.kind, last.table)
    return is_unfinished and any("liabilities" in row.label.lower() for row in table.rows)


def _has_lines_of(kind: StatementKind, table: Table) -> bool:
    labels = "\n".join(row.label for row in table.rows)
    return all(pattern.search(labels) for pattern in _LINES[kind])


def _between(one: Table, other: Table) -> int:
    first, second = sorted((one, other), key=lambda table: table.id)
    return second.id - first.rows[-1].block_id - 1
