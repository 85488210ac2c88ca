"""Reads a table into entries, each with its label, period, scale and part of the company."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from tieout.checking import facts
from tieout.checking.amounts import SCALES, Amount, Unit, amounts_in
from tieout.checking.entries import Entry, Meaning, Origin
from tieout.checking.mentions import mentions_in, without
from tieout.checking.periods import Calendar, Period, When
from tieout.checking.terms import METRICS, Terms, terms_of
from tieout.parsing.models import Block, Fact

_SCALE = re.compile(r"(?i)(?:\bin |\(\$? ?|dollars, )(thousand|million|billion)s\b")
_CHANGE = re.compile(
    r"(?i)\b(?:change|growth|increase|decrease|variance|inc\b|vs\b|v%|yoy|y/y|q/q)"
)
_OF_THE_ROW_ABOVE = re.compile(r"(?i)^\W*(?:as an? )?(?:percent(?:age)?|%)(?: of\b| change|\W*$)")
# What a label adds to the name of its line: what it is a share of, or net of.
_REMARK = re.compile(
    r"(?i)(?:(?:as a )?(?:percent(?:age)?|%) of|\bnet of|(?:excluding|less) current)\b.*| \d$"
)
_SHARE = re.compile(r"(?i)%|percent")
_RATE = re.compile(r"(?i)\b(?:ratio|margin|rate|yield|return on)\b")
_COST = re.compile(r"(?i)\b(?:expense|cost|charge)s?\b")
_BALANCE = re.compile(r"(?i).{0,30}\b(?:balances?|as of|at)\b.*\d{4}")
_NOT_SCALED = re.compile(r"(?i)\bper\b|\beps\b|\bprice\b")
_UNITS_NOTE = re.compile(r"(?i)\([^()]*\b(?:thousands|millions|billions)\b[^()]*\)")


@dataclass(frozen=True, slots=True)
class Table:
    source: str
    calendar: Calendar
    rows: Sequence[Block]
    facts: Mapping[int, Sequence[Fact]]
    """By block."""
    caption: str
    scope: tuple[tuple[Terms, ...], ...]
    """The segment that the headings above it name."""
    scale: Decimal
    """The filing's usual one, for a table that states none."""


@dataclass(frozen=True, slots=True)
class _Row:
    block: Block
    label: str
    group: str
    """The nearest label above it that has no figures, such as "Earnings per share:"."""
    closing: str = ""
    """In a roll-forward, the label of the balance that it leads to."""


@dataclass(frozen=True, slots=True)
class _Column:
    period: Period | None
    is_change: bool
    terms: Terms
    base: When | None = None


def scale_in(text: str) -> Decimal | None:
    match = _SCALE.search(text)
    return SCALES[match[1].lower()] if match else None


def entries_of(table: Table) -> Iterator[Entry]:
    rows = list(_labelled(table.rows))
    heads = " ".join(b.text for b in table.rows if not any(cell.header for cell in b.cells))
    scale = scale_in(heads) or scale_in(table.caption) or table.scale
    around = f"{table.caption} ; {' ; '.join(table.rows[0].path[-3:])} ; {table.rows[0].label}"
    aliases = _aliases(rows, table.facts)
    has_dollars = any("$" in block.text for block in table.rows) or "dollars" in heads.lower()
    units: dict[str, Unit] = {}
    for row in rows:
        tagged = table.facts.get(row.block.id, ())
        context = _plain(around) | _plain(row.group) | terms_of(row.label)
        amounts = [_amount(cell.text) for cell in row.block.cells]
        columns = _columns(row, table)
        shared = frozenset.intersection(*(column.terms for column in columns))
        for at, (amount, column) in enumerate(zip(amounts, columns, strict=True)):
            if amount and amount.unit is not Unit.NUMBER:
                units[row.block.cells[at].header] = amount.unit
            shown = [fact for fact in tagged if fact.cell == at]
            for fact in shown:
                yield _tagged(
                    table, row, fact, _is_percent(fact, amount), aliases, context | column.terms
                )
            if amount and not shown:
                amount = _with_unit(amount, row, at, units)
                entry = _untagged(table, row, amount, column, context)
                entry = _confined(entry, column.terms - shared - METRICS)
                yield from _scaled(entry, scale_in(row.label) or scale, has_dollars)


def _labelled(blocks: Sequence[Block]) -> Iterator[_Row]:
    group = above = ""
    balances = [block for block in blocks if _BALANCE.match(block.label)]
    for block in blocks:
        if not any(cell.header or _amount(cell.text) for cell in block.cells):
            group = block.text if len(block.cells) <= 1 else block.label
            continue
        if _OF_THE_ROW_ABOVE.match(block.label):
            yield _Row(block, f"{above}, {block.label}", group)
        else:
            above = block.label
            closing = next((each.label for each in balances if each.id >= block.id), "")
            yield _Row(block, block.label, group, closing)


def _amount(text: str) -> Amount | None:
    """A cell's one figure."""
    if len(text) > 24 or re.fullmatch(r"(?:19|20)\d\d", text):
        return None
    found = amounts_in(re.sub(r"^\((\d)\)$", r"-\1", text))
    return found[0] if len(found) == 1 and found[0].start == 0 else None


def _plain(text: str) -> Terms:
    return terms_of(_UNITS_NOTE.sub(" ", without(mentions_in(text), text)))


def _columns(row: _Row, table: Table) -> list[_Column]:
    """A column of changes is for the latest period among the columns just before it."""
    columns: list[_Column] = []
    dated: list[Period] = []
    changes: set[str] = set()
    for cell in row.block.cells:
        period = _period(cell.header, row, table)
        is_change = bool(_CHANGE.search(cell.header))
        if is_change and not any(m.when.year for m in mentions_in(cell.header)):
            said = next((m.when.months for m in mentions_in(cell.header)), None)
            alike = [p for p in dated if said in (None, p.months)]
            latest = max(alike, key=lambda p: p.last_quarter, default=period)
            period = None if cell.header in changes else latest or table.calendar.current
            changes.add(cell.header)
        elif columns and _SHARE.search(cell.header) and not mentions_in(cell.header):
            period = columns[-1].period  # "% of total", beside the amount that it restates
        elif period and not is_change:
            dated = [period] if changes else [*dated, period]
            changes.clear()
        compared = (m.when for m in mentions_in(cell.header) if m.when.quarters_back)
        columns.append(_Column(period, is_change, _plain(cell.header), next(compared, None)))
    return columns


def _period(header: str, row: _Row, table: Table) -> Period | None:
    places = (header, row.label, row.group, row.closing, table.rows[0].text)
    whens = [[mention.when for mention in mentions_in(text)] for text in places]
    dated = next(
        ([w for w in found if w.year] for found in whens if any(w.year for w in found)), []
    )
    if not dated:
        captioned = [m.when for m in mentions_in(table.caption) if m.when.year]
        return table.calendar.resolve(captioned[0]) if len(captioned) == 1 else None
    when = max(dated, key=lambda w: w.year or 0)
    if when == When(when.year):
        # A bare year, under "Three months ended June 30" in the stub or the row above.
        part = next((w for found in whens for w in found if not w.year and w != When()), None)
        if part:
            when = replace(part, year=when.year, quarters_back=None)
        elif table.calendar.is_interim:
            return Period(4 * (when.year or 0) + table.calendar.now % 4)
    return table.calendar.resolve(when)


def _is_percent(fact: Fact, amount: Amount | None) -> bool:
    return amount is not None and fact.value != 0 and abs(fact.value) * 100 == abs(amount.value)


def _aliases(rows: list[_Row], tagged: Mapping[int, Sequence[Fact]]) -> dict[str, list[Terms]]:
    """What this table calls each member: the one label or header that all its facts are under."""
    labels, headers, concepts = defaultdict(set), defaultdict(set), defaultdict(set)
    for row in rows:
        for fact in tagged.get(row.block.id, ()):
            for member in facts.members_of(fact):
                labels[member].add(terms_of(row.label))
                headers[member].add(_plain(row.block.cells[fact.cell or 0].header))
                concepts[member].update(facts.name_of(fact))
    return {
        member: [name for names in (labels[member], headers[member]) if len(names) == 1
                 for found in names if (name := found - concepts[member] - METRICS)]
        for member in labels
    }  # fmt: skip


def _tagged(
    table: Table,
    row: _Row,
    fact: Fact,
    is_percent: bool,
    aliases: Mapping[str, list[Terms]],
    context: Terms,
) -> Entry:
    value, unit, step = facts.value_of(fact, is_percent)
    members = facts.members_of(fact)
    shared = [name for member in members for name in aliases[member]]
    scope = tuple(
        (
            *facts.member_names(m),
            *(name for name in aliases[m] if _is_own(name, m, members, shared)),
        )
        for m in members
    )
    label = _plain(_REMARK.sub("", row.label))
    concept = facts.name_of(fact)
    names = (concept, label | concept & {"per_share"}) if label else (concept,)
    period = table.calendar.spanning(fact.start, fact.end)
    series = (fact.concept, fact.dimensions, fact.unit)
    title = facts.title_of(fact, row.label)
    place = (table.source, row.block.id, row.block.text, fact, step)
    return Entry(
        Origin.FACT, value, unit, period, Meaning(names, scope, context), title, series, *place
    )


def _is_own(alias: Terms, member: str, members: list[str], aliases: list[Terms]) -> bool:
    """A label that two members of a fact share names only the one that it resembles."""
    return (
        len(members) == 1
        or aliases.count(alias) == 1
        or bool(alias & facts.member_names(member)[0])
    )


def _with_unit(amount: Amount, row: _Row, at: int, above: Mapping[str, Unit]) -> Amount:
    """A percent sign is often printed only in the header, the label or a column's first row."""
    header = row.block.cells[at].header
    is_under_rates = above.get(header) is Unit.PERCENT and _RATE.search(f"{row.label} {row.group}")
    says_percent = _SHARE.search(f"{header} {row.label}") or is_under_rates
    could_be = amount.unit is Unit.NUMBER and "$" not in header and abs(amount.value) < 1000
    return replace(amount, unit=Unit.PERCENT) if could_be and says_percent else amount


def _untagged(table: Table, row: _Row, amount: Amount, column: _Column, context: Terms) -> Entry:
    label = _plain(_REMARK.sub("", row.label))
    names = (label,) if label else (_plain(row.group) or _plain(table.caption),)
    if not label & METRICS and not _COST.search(row.label):
        heading = row.block.path[-1] if row.block.path else ""
        metric = next(
            filter(None, (t & METRICS for t in (column.terms, _plain(row.group), _plain(heading)))),
            None,
        )
        names = (names[0] | metric,) if metric else names
    is_change = column.is_change or amount.unit is Unit.POINTS or bool(_CHANGE.search(row.label))
    if "decreas" in row.label.lower() and "increas" not in row.label.lower():
        amount = replace(amount, value=-abs(amount.value))
    return Entry(
        Origin.CELL,
        amount.value,
        amount.unit,
        column.period or table.calendar.current,
        Meaning(names, table.scope, context | column.terms),
        row.label or row.group,
        (table.source, row.block.id, column.terms, amount.unit is Unit.PERCENT),
        table.source,
        row.block.id,
        row.block.text,
        step=amount.step,
        is_change=is_change,
        direction=(-1 if amount.value < 0 else 1) if is_change else 0,
        base=column.base,
        is_period_assumed=column.period is None,
    )


def _confined(entry: Entry, column: Terms) -> Entry:
    """Words that set a column apart from the others, such as a segment, narrow its figures."""
    scope = (*entry.meaning.scope, (column,)) if column else entry.meaning.scope
    return replace(entry, meaning=replace(entry.meaning, scope=scope))


def _scaled(entry: Entry, scale: Decimal, has_dollars: bool) -> Iterator[Entry]:
    """A bare number may be in the table's millions, or a count that is printed in full."""
    is_per_unit = bool(_NOT_SCALED.search(entry.title)) or "per_share" in entry.meaning.names[0]
    if entry.unit in (Unit.PERCENT, Unit.POINTS) or entry.step > 1:
        yield entry
        return
    may_be_dollars = entry.unit is Unit.NUMBER and has_dollars
    if is_per_unit or entry.step == Decimal("0.01") or scale == 1:
        yield replace(entry, may_be_dollars=may_be_dollars)
        return
    value, step = entry.value * scale, entry.step * scale
    if entry.unit is Unit.NUMBER:
        yield replace(entry, series=(entry.series, "count"))
    yield replace(entry, value=value, step=step, may_be_dollars=may_be_dollars)
