"""The names of a company's segments, products and regions, as one filing shows them.

Tags name them. Where there are none, they are whatever adds up to revenue.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import lru_cache

from tieout.core import metrics
from tieout.core.amounts.models import Unit
from tieout.core.figures import ScopeKind, ScopePart
from tieout.core.forms import form_spec
from tieout.core.periods.models import Span
from tieout.financials.figures import tags
from tieout.financials.figures.names import folded, local, member_in_words, tidy, undated
from tieout.parsing.models import BlockKind, ParsedFiling
from tieout.parsing.tables.models import Table, TableCell, TableRow

_AROUND_A_NAME = re.compile(
    r"^(?:total|subtotal)\b[ :-]*|(?:^|[ :,–—-]+)(?:(?:reportable |operating )?segments?|total"
    r"|(?:total )?(?:net )?(?:operating )?(?:revenues?|sales)(?:, net)?)$",
    re.I,
)
_LEFTOVERS = re.compile(
    r"(?:all )?others?\b|corporate\b|unallocated|reconciling|inter-?(?:segment|company)"
    r"|.*\beliminations?\b",
    re.I,
)
_NOT_A_PART = re.compile(
    r"$|(?:less|plus|net|gross|total|consolidated|company|amount|reportable|operating)$"
    r"|.*\b(?:gaap|adjust\w+|reported|managed|basis|pro ?forma|as (?:restated|revised)"
    r"|currency|hedging|effect|impact|change|percent\w*"
    r"|external|unaffiliated|third.part\w+|contracts? with)\b|.*%",
    re.I,
)
_SPECIAL_ITEMS = re.compile(r"\b(?:special|non.?recurring|significant) items\b", re.I)
_KINDS = {
    ScopeKind.SEGMENT: re.compile(r"\bsegment", re.I),
    ScopeKind.GEOGRAPHY: re.compile(r"\b(?:geograph|region|countr)", re.I),
    ScopeKind.PRODUCT: re.compile(r"\b(?:product|categor|market|source|type|offering)", re.I),
}
_PLACES = re.compile(r"(?:united states|u\.s\.|us\b|international|americas|emea|europe|asia)", re.I)
_A_SEGMENTS_REVENUE = re.compile(
    r"\b(?!(?:The|Our|Its|Each|This|Total|Record|Business|Combined|Both|All|Q\d|FY\w*)\b)"
    r"([A-Z][\w-]+(?: (?:& )?[A-Z][\w-]+){0,3}) segment (?:net )?(?:revenues?|sales)\b"
)
_TOTAL = re.compile(r"^total ", re.I)
_PROFITS = frozenset({"operating_income", "ebitda"})
_LONGEST_NAME = 60

_Revenue = tuple[Span, Decimal]


class Parts:
    def __init__(self, filing: ParsedFiling) -> None:
        self.printed = _names_by_axis(filing, _printed_names(filing))
        """The filing's own name for each member of an axis."""
        self._known: dict[str, ScopePart] = {}
        for part in (*_tagged(filing, self.printed), *_tabled(filing.tables), *_spoken(filing)):
            self._known.setdefault(folded(part.name), part)
        for part in list(self._within_segments(filing.tables)):
            self._known.setdefault(folded(part.name), part)
        proper = [
            re.escape(part.name).replace(r"\ and\ ", " (?:and|&) ")
            for part in sorted(self._known.values(), key=lambda part: -len(part.name))
            if part.kind is ScopeKind.SEGMENT and not is_leftover(part.name)
        ]
        self._segments = re.compile(rf"(?<!\w)(?:{'|'.join(proper) or '(?!)'})(?!\w)", re.I)
        self._headings = [block for block in filing.blocks if block.kind is BlockKind.HEADING]

    def _within_segments(self, tables: Iterable[Table]) -> Iterator[ScopePart]:
        """Rows under "Revenues" that are named after a segment, as "Cloud Storage" is."""
        for row in (row for table in tables for row in table.rows if row.cells and row.path):
            opening = _key(row.path[-1]) == "revenue" and self.opening(row.label)
            if opening and opening[0].kind is ScopeKind.SEGMENT:
                name = bare_name(row.label)
                if _is_name(name) and not metrics.mentions(name):
                    yield ScopePart(name, ScopeKind.SEGMENT)

    def named(self, text: str) -> ScopePart | None:
        """The part that the whole text names."""
        return self._known.get(folded(text)) or self._known.get(folded(bare_name(text)))

    def opening(self, text: str) -> tuple[ScopePart, str] | None:
        """The part that the text starts with, and the rest: "Cloud operating income"."""
        words = _TOTAL.sub("", text).split()
        first = folded(words[0]) if words else ""
        if not any(name.startswith(first) for name in self._known):
            return None
        for size in range(min(len(words) - 1, 7), 0, -1):
            part = self._known.get(folded(" ".join(words[:size])))
            if part and not is_leftover(part.name):
                return part, re.sub(r"^\W*(?:segment )?", "", " ".join(words[size:]), flags=re.I)
        return None

    def segments_in(self, text: str) -> list[ScopePart]:
        found = (match[0] for match in self._segments.finditer(text) if not match[0].islower())
        return list(dict.fromkeys(filter(None, map(self.named, found))))

    def heading_in_force(self, heading: str, table: Table) -> str:
        """Segments that are headed in capitals follow one another, at whatever levels they were
        set, so the last such heading before a table ends those above it."""
        if self._is_in_capitals(heading):
            above = (block.text for block in reversed(self._headings) if block.id < table.id)
            return next(filter(self._is_in_capitals, above), heading)
        return heading

    def _is_in_capitals(self, heading: str) -> bool:
        named = self._segments.search(heading)
        return named is not None and heading[: named.end()].isupper()


def is_leftover(name: str) -> bool:
    """A name such as "Other", which means a part only beside the company's other parts."""
    return bool(_LEFTOVERS.match(name))


@lru_cache(maxsize=8192)
def bare_name(label: str) -> str:
    """ "Cloud" for "Total Cloud revenue"."""
    # A heading over several columns repeats in theirs: "Cloud Cloud Storage".
    name = re.sub(r"^(\w+) (?=(?:Total )?\1\b)", "", tidy(label))
    return tidy(_AROUND_A_NAME.sub("", _AROUND_A_NAME.sub("", name)))


def _is_name(name: str) -> bool:
    if len(name) > _LONGEST_NAME or _NOT_A_PART.match(name):
        return False
    return not metrics.of_label(name) and undated(name) == name


def _printed_names(filing: ParsedFiling) -> dict[str, str]:
    """A label names a member if it spells it, or if it is over that member alone."""
    labels: defaultdict[str, dict[str, None]] = defaultdict(dict)
    members: defaultdict[str, set[str]] = defaultdict(set)
    for table in filing.tables:
        for row in table.rows:
            for cell in row.cells:
                if not (fact := cell.fact):
                    continue
                kinds = {m: kind for a, m in fact.dimensions if (kind := tags.AXES.get(local(a)))}
                on = sorted(kinds, key=lambda member: kinds[member] is not ScopeKind.SEGMENT)
                if on and _is_revenue_concept(fact.concept) and tags.is_own(fact):
                    texts = (row.label, table.columns[cell.column].name, *row.path[-1:])
                    # Within a segment, the row names the product or the region.
                    for name in map(bare_name, texts if len(on) == 1 else texts[:1]):
                        labels[on[-1]][name] = None
                        members[name].add(on[-1])
    names = {}
    spellings = {folded(member_in_words(member)) for member in labels}
    for member, found in labels.items():
        spelt = (name for name in found if folded(name) == folded(member_in_words(member)))
        alone = (
            name
            for name in found
            if len(members[name]) == 1 and folded(name) not in spellings
            if _is_name(name)
        )
        if own := next(spelt, None) or next(alone, None):
            names[member] = own
    return names


def _names_by_axis(filing: ParsedFiling, names: dict[str, str]) -> dict[tuple[str, str], str]:
    """A segment's member may stand for a region too, whose amounts are not the segment's."""
    used = {pair for fact in filing.facts for pair in fact.dimensions}
    kinds = {pair: tags.AXES.get(local(pair[0])) for pair in used}
    segments = {member for (_, member), kind in kinds.items() if kind is ScopeKind.SEGMENT}
    return {
        (axis, member): names[member]
        + " region" * (kind is ScopeKind.GEOGRAPHY and member in segments)
        for (axis, member), kind in kinds.items()
        if member in names
    }


def _is_revenue_concept(concept: str) -> bool:
    metric = metrics.of_concept(concept)
    return metric is not None and metric.key == "revenue"


def _tagged(filing: ParsedFiling, printed: dict[tuple[str, str], str]) -> list[ScopePart]:
    found = {
        (axis, member): ScopePart(
            printed.get((axis, member)) or member_in_words(member), kind, member
        )
        for fact in filing.facts
        for axis, member in fact.dimensions
        if (kind := tags.AXES.get(local(axis)))
        if kind is ScopeKind.SEGMENT or _is_revenue_concept(fact.concept)
    }
    named = (part for part in found.values() if _is_name(part.name))
    return sorted(named, key=lambda part: part.kind is not ScopeKind.SEGMENT)


def _tabled(tables: Iterable[Table]) -> list[ScopePart]:
    tables = [table for table in tables if table.has_figures]
    found = [ScopePart(name, ScopeKind.SEGMENT) for table in tables for name in _stacked(table)]
    wholes = set(revenue_by_span(tables).items())
    with_profit = {
        bare_name(row.label)
        for table in tables
        for row in table.rows
        if any(map(_is_profit, row.path))
    }
    # The parts of revenue, and then the parts of those.
    for _ in range(2):
        inner: set[_Revenue] = set()
        parts: list[ScopePart] = []
        for table in tables:
            for row in table.rows:
                if whole := next((cell for cell in row.cells if _revenue_of(cell) in wholes), None):
                    rows = _rows_above(table, row, wholes)
                    parts += _across(table, row, whole) + _of_rows(table, rows, with_profit)
                    inner.update(filter(None, (_revenue_of(c) for r in rows for c in r.cells)))
        found += sorted(parts, key=lambda part: part.kind is not ScopeKind.SEGMENT)
        wholes = inner
    return found


def _spoken(filing: ParsedFiling) -> list[ScopePart]:
    """A release with no table of segments may still speak of "Cloud segment revenue"."""
    if form_spec(filing.cover.form).is_periodic:
        return []
    texts = (block.text for block in filing.blocks if " segment " in block.text)
    said = Counter(name for text in texts for name in _A_SEGMENTS_REVENUE.findall(text))
    names = [name for name, times in said.items() if times > 1 and _is_name(name)]
    # A sentence's first word has a capital too.
    plain = (name for name in names if not any(name.endswith(f" {other}") for other in names))
    return [ScopePart(name, ScopeKind.SEGMENT) for name in plain]


@lru_cache(maxsize=8192)
def _key(label: str) -> str | None:
    metric = metrics.of_label(label)
    return metric.key if metric else None


def revenue_by_span(tables: Iterable[Table]) -> dict[Span, Decimal]:
    """For each period, the amount that rows called revenue print most; of equals, the largest."""
    printed: defaultdict[Span, list[Decimal]] = defaultdict(list)
    for table in tables:
        for row in table.rows:
            label = row.label if bare_name(row.label) or not row.path else row.path[-1]
            if row.cells and "revenue" in (_key(label), _key(row.label)):
                for cell in row.cells:
                    if cell.period and cell.value and cell.unit in (Unit.MONEY, None):
                        printed[cell.period.span].append(cell.value)
    return {
        span: max(
            (value for value in values if 2 * value > max(values)),
            key=lambda value: (values.count(value), value),
            default=Decimal(0),
        )
        for span, values in printed.items()
    }


def _revenue_of(cell: TableCell) -> _Revenue | None:
    is_telling = cell.amount and cell.amount.digits > 2 and not cell.amount.is_rate
    return (cell.period.span, cell.value) if is_telling and cell.period and cell.value else None


def _stacked(table: Table) -> list[str]:
    """Headings that each have a revenue row and a profit row of their own."""
    under: defaultdict[str, set[str | None]] = defaultdict(set)
    for row in table.rows:
        if row.cells and row.path:
            under[bare_name(row.path[-1])].add(_key(row.label))
    names = [n for n, keys in under.items() if keys >= {"revenue", "operating_income"}]
    return [name for name in names if _is_name(name)] if len(names) > 1 else []


def _across(table: Table, row: TableRow, whole: TableCell) -> list[ScopePart]:
    """The columns beside the one that has the company's revenue, if they come to about that."""
    beside = {
        bare_name(table.columns[cell.column].name): cell.value
        for cell in row.cells
        if cell.period == whole.period and cell.unit == whole.unit and cell is not whole
        if cell.value and not table.columns[cell.column].is_change
    }
    names = [name for name in beside if _is_name(name)]
    if len(names) < 2 or sum(map(abs, beside.values())) * 10 < 9 * (whole.value or 0):
        return []
    kind = _kind_said(table, row) or ScopeKind.SEGMENT
    return [ScopePart(name, kind) for name in names]


def _rows_above(table: Table, total: TableRow, wholes: set[_Revenue]) -> list[TableRow]:
    rows = list(_summed(table, total))
    if not rows and total.is_total and (total.path or not bare_name(total.label)):
        depth = len(total.path)
        above = [row for row in table.rows if row.cells and row.block_id < total.block_id]
        for row in reversed(above):
            if row.path[:depth] != total.path or _revenue_of(row.cells[0]) in wholes:
                break
            rows.insert(0, row)
    # A bridge from one period's revenue to another's adds up too.
    amounts = {amount for _, amount in wholes}
    is_bridge = bool(rows) and rows[0].cells[0].value in amounts and not rows[0].path
    return [] if len(rows) < 2 or is_bridge or _starts_from_profit(table, total) else rows


def _starts_from_profit(table: Table, total: TableRow) -> bool:
    """As a reconciliation does that adds costs back until it reaches revenue."""
    parts = [table.rows[index] for index, _ in total.parts]
    return any(_is_profit(row.label) or _starts_from_profit(table, row) for row in parts)


@lru_cache(maxsize=8192)
def _is_profit(label: str) -> bool:
    keys = (found.metric.key.removesuffix("_adjusted") for found in metrics.mentions(label))
    return not _PROFITS.isdisjoint(keys)


def _of_rows(table: Table, rows: list[TableRow], with_profit: set[str]) -> list[ScopePart]:
    own = (row for row in rows if not _SPECIAL_ITEMS.search(" ".join((*row.path, row.label))))
    names = [name for row in own if _is_name(name := bare_name(row.label))]
    if not names:
        return []
    has_profits = len(with_profit.intersection(names)) > 1
    by_names = ScopeKind.GEOGRAPHY if any(map(_PLACES.match, names)) else ScopeKind.PRODUCT
    kind = ScopeKind.PRODUCT if has_profits else _kind_said(table, rows[0]) or by_names
    return [
        ScopePart(name, ScopeKind.SEGMENT if has_profits and name in with_profit else kind)
        for name in names
    ]


def _summed(table: Table, total: TableRow) -> Iterator[TableRow]:
    """The rows that go into a total, with those that go into them or are set in under them."""
    for index, _ in total.parts:
        row = table.rows[index]
        if row.cells and _key(row.label) in (None, "revenue"):
            yield row
            yield from _summed(table, row)
            yield from (below for below in table.rows if below.parent == index and below.cells)


def _kind_said(table: Table, row: TableRow) -> ScopeKind | None:
    """By the nearest words that speak of one kind only."""
    for text in (*reversed(row.path), table.title, table.introduction, *table.path[-1:]):
        kinds = [kind for kind, words in _KINDS.items() if words.search(text)]
        if len(kinds) == 1:
            return kinds[0]
    return None
