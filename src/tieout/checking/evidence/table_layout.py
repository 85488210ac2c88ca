"""The rows and columns of a table: what each row is called, and what period each column is for."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache

from tieout.checking.assertions.amounts import amounts_to_match, unit_of
from tieout.checking.assertions.terms import Terms, terms_of
from tieout.checking.evidence.quarters import Quarters, Viewpoint
from tieout.core.amounts.cells import read_cell
from tieout.core.amounts.models import Amount
from tieout.core.periods.mentions import periods_in, without
from tieout.core.periods.models import When
from tieout.parsing.models import Block, Fact

CHANGE = re.compile(r"(?i)\b(?:change|growth|increase|decrease|variance|inc\b|vs\b|v%|yoy|y/y|q/q)")
_OF_THE_ROW_ABOVE = re.compile(r"(?i)^\W*(?:as an? )?(?:percent(?:age)?|%)(?: of\b| change|\W*$)")
SHARE = re.compile(r"(?i)%|percent")
_BALANCE = re.compile(r"(?i).{0,30}\b(?:balances?|as of|at)\b.*\d{4}")
_UNITS_NOTE = re.compile(r"(?i)\([^()]*\b(?:thousands|millions|billions)\b[^()]*\)")


@dataclass(frozen=True, slots=True)
class Table:
    source: str
    calendar: Viewpoint
    rows: Sequence[Block]
    facts: Mapping[int, Sequence[Fact]]
    """By block."""
    caption: str
    scope: tuple[tuple[Terms, ...], ...]
    """The segment that the headings above it name."""
    scale: Decimal
    segment_of: Mapping[str, str]
    """For each member that is found in one segment only, that segment."""
    parts: Mapping[Terms, tuple[Terms, ...]]
    """For each name of a segment or product that the filing tags, all of its names."""


@dataclass(frozen=True, slots=True)
class Row:
    block: Block
    label: str
    group: str
    """The nearest label above it that has no figures, such as "Earnings per share:"."""
    closing: str = ""
    """In a roll-forward, the label of the balance that it leads to."""


@dataclass(frozen=True, slots=True)
class Column:
    period: Quarters | None
    is_change: bool
    terms: Terms
    base: When | None = None


def heads_of(rows: Sequence[Block]) -> str:
    """The text of the rows that are under no column header, where a table states its units."""
    return " ".join(row.text for row in rows if not any(cell.header for cell in row.cells))


def labelled(blocks: Sequence[Block]) -> Iterator[Row]:
    group = above = ""
    balances = [block for block in blocks if _BALANCE.match(block.label)]
    for block in blocks:
        if not any(cell.header or amount_of(cell.text) for cell in block.cells):
            group = block.text if len(block.cells) <= 1 else block.label
            continue
        if _OF_THE_ROW_ABOVE.match(block.label):
            yield Row(block, f"{above}, {block.label}", group)
        else:
            above = block.label
            closing = next((each.label for each in balances if each.id >= block.id), "")
            yield Row(block, block.label, group, closing)


@lru_cache(maxsize=4096)
def amount_of(text: str) -> Amount | None:
    """A cell's one figure."""
    if len(text) > 24 or re.fullmatch(r"(?:19|20)\d\d", text):
        return None
    if amount := read_cell(text):
        return replace(amount, unit=unit_of(amount))
    found = amounts_to_match(text)
    return found[0] if len(found) == 1 and found[0].start == 0 else None


@lru_cache(maxsize=4096)
def undated_terms(text: str) -> Terms:
    return terms_of(_UNITS_NOTE.sub(" ", without(periods_in(text), text)))


def columns_of(row: Row, table: Table) -> list[Column]:
    """A column of changes is for the latest period among the columns just before it."""
    columns: list[Column] = []
    dated: list[Quarters] = []
    changes: set[str] = set()
    for cell in row.block.cells:
        period = _period(cell.header, row, table)
        is_change = bool(CHANGE.search(cell.header))
        if is_change and not any(m.when.year for m in periods_in(cell.header)):
            said = next((m.when.months for m in periods_in(cell.header)), None)
            alike = [p for p in dated if said in (None, p.months)]
            latest = max(alike, key=lambda p: p.last_quarter, default=period)
            period = None if cell.header in changes else latest or table.calendar.current
            changes.add(cell.header)
        elif columns and SHARE.search(cell.header) and not periods_in(cell.header):
            period = columns[-1].period  # "% of total", beside the amount that it restates
        elif period and not is_change:
            dated = [period] if changes else [*dated, period]
            changes.clear()
        compared = (m.when for m in periods_in(cell.header) if m.when.quarters_back)
        columns.append(Column(period, is_change, undated_terms(cell.header), next(compared, None)))
    return columns


def is_a_later_unknown(at: int, columns: list[Column]) -> bool:
    """Of columns that nothing tells apart, only the first can be taken for the present."""
    return columns[at].period is None and columns[at] in columns[:at]


def _period(header: str, row: Row, table: Table) -> Quarters | None:
    places = (header, row.label, row.group, row.closing, table.rows[0].text)
    whens = [[mention.when for mention in periods_in(text)] for text in places]
    dated = next(
        ([w for w in found if w.year] for found in whens if any(w.year for w in found)), []
    )
    if not dated:
        captioned = [m.when for m in periods_in(table.caption) if m.when.year]
        return table.calendar.resolve(captioned[0]) if len(captioned) == 1 else None
    when = max(dated, key=lambda w: w.year or 0)
    if when == When(when.year):
        # A bare year, under "Three months ended June 30" in the stub or the row above.
        part = next((w for found in whens for w in found if not w.year and w != When()), None)
        if part:
            when = replace(part, year=when.year, quarters_back=None)
        elif table.calendar.is_interim:
            return Quarters(4 * (when.year or 0) + table.calendar.now % 4)
    return table.calendar.resolve(when)
