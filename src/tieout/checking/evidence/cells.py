"""Reads a table into entries, each with its label, period, scale and part of the company."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from tieout.checking.assertions.amounts import unit_of
from tieout.checking.assertions.terms import METRICS, NOT_AS_REPORTED, Terms, terms_of
from tieout.checking.evidence import facts
from tieout.checking.evidence.entries import Entry, Meaning, Origin
from tieout.checking.evidence.table_layout import (
    CHANGE,
    SHARE,
    Column,
    Row,
    Table,
    amount_of,
    columns_of,
    heads_of,
    is_a_later_unknown,
    labelled,
    undated_terms,
)
from tieout.core.amounts.cells import stated_scale
from tieout.core.amounts.models import HUNDREDTH, Amount, Unit
from tieout.parsing.models import Fact

# What a label adds to the name of its line: what it is a share of, or net of.
_REMARK = re.compile(
    r"(?i)(?:(?:as a )?(?:percent(?:age)?|%) of|\bnet of|, including"
    r"|(?:excluding|less) current)\b.*| \d$"
)
_RATE = re.compile(r"(?i)\b(?:ratio|margin|rate|yield|return on)\b")
_STATEMENT = re.compile(
    r"(?i)(?:(?P<income>statements? of (?:\w+ )?(?:operations|income|earnings)|income statements?)"
    r"|balance sheets?|statements? of (?:\w+ )?(?:cash flows?|financial (?:position|condition)))"
    r"(?: \(\w+\))?$"
)
_COST = re.compile(r"(?i)\b(?:expense|cost|charge)s?\b")
_NOT_SCALED = re.compile(r"(?i)\bper\b|\beps\b|\bprice\b")


def entries_of(table: Table) -> Iterator[Entry]:
    rows = list(labelled(table.rows))
    heads = heads_of(table.rows)
    around = f"{table.caption} ; {' ; '.join(table.rows[0].path[-3:])} ; {table.rows[0].label}"
    aliases = _aliases(rows, table.facts)
    has_dollars = any("$" in block.text for block in table.rows) or "dollars" in heads.lower()
    statement = next(filter(None, map(_STATEMENT.search, table.rows[0].path[-2:])), None)
    units: dict[str, Unit] = {}
    for row in rows:
        tagged = table.facts.get(row.block.id, ())
        context = undated_terms(around) | undated_terms(row.group) | terms_of(row.label)
        amounts = [amount_of(cell.text) for cell in row.block.cells]
        columns = columns_of(row, table)
        shared = frozenset.intersection(*(column.terms for column in columns))
        for at, (amount, column) in enumerate(zip(amounts, columns, strict=True)):
            if amount and amount.unit is not Unit.NUMBER:
                units[row.block.cells[at].header] = unit_of(amount)
            shown = [fact for fact in tagged if fact.cell == at]
            for fact in shown:
                is_percent = _is_percent(fact, amount)
                entry = _tagged(table, row, fact, is_percent, aliases, context | column.terms)
                yield from _on_a_statement(entry, statement) if statement else [entry]
            if amount and not shown and not is_a_later_unknown(at, columns):
                amount = _with_unit(amount, row, at, units)
                entry = _untagged(table, row, amount, column, context)
                entry = _confined(entry, column.terms - shared - METRICS)
                yield from _scaled(entry, stated_scale(row.label) or table.scale, has_dollars)


def _is_percent(fact: Fact, amount: Amount | None) -> bool:
    if amount is None or not fact.value:
        return False
    return abs(fact.value) * (1 if amount.is_rate else 100) == abs(amount.value)


def _aliases(rows: list[Row], tagged: Mapping[int, Sequence[Fact]]) -> dict[str, list[Terms]]:
    """What this table calls each member: the one label or header that all its facts are under."""
    labels, headers = defaultdict(set), defaultdict(set)
    concepts: defaultdict[str, set[str]] = defaultdict(set)
    for row in rows:
        for fact in tagged.get(row.block.id, ()):
            for member in facts.members_of(fact):
                labels[member].add(terms_of(row.label))
                headers[member].add(undated_terms(row.block.cells[fact.cell or 0].header))
                concepts[member].update(facts.name_of(fact))
    return {
        member: [name for names in (labels[member], headers[member]) if len(names) == 1
                 for found in names if (name := found - concepts[member] - METRICS)]
        for member in labels
    }  # fmt: skip


def _tagged(
    table: Table,
    row: Row,
    fact: Fact,
    is_percent: bool,
    aliases: Mapping[str, list[Terms]],
    context: Terms,
) -> Entry:
    amount = facts.amount_of(fact, is_percent)
    members = facts.members_of(fact)
    shared = [name for member in members for name in aliases[member]]
    called = {
        m: (*facts.member_names(m), *(n for n in aliases[m] if _is_own(n, m, members, shared)))
        for m in members
    }
    # To name a product that one segment alone sells is to name that segment too.
    scope = tuple(
        tuple(n for m in members if part in (m, table.segment_of.get(m)) for n in called[m])
        for part in members
    )
    label = undated_terms(_REMARK.sub("", row.label))
    concept = facts.name_of(fact)
    names = (concept, label | concept & {"per_share"}) if label else (concept,)
    period = table.calendar.spanning(fact.start, fact.end)
    series = (fact.concept, fact.dimensions, fact.unit)
    title = facts.title_of(fact, row.label)
    what = (amount.value, unit_of(amount), period, Meaning(names, scope, context), title, series)
    place = (table.source, row.block.id, row.block.text, fact, amount.step or Decimal(0))
    return Entry(Origin.FACT, *what, *place, currency=amount.currency or "USD")


def _on_a_statement(entry: Entry, statement: re.Match[str]) -> Iterator[Entry]:
    """On the income statement a label stands alone: "Operating costs", though tagged as SG&A."""
    meaning = replace(entry.meaning, is_on_a_statement=True)
    yield replace(entry, meaning=meaning)
    concept, label = meaning.names[0], meaning.names[-1]
    # With a dimension it only says where a cost sits, as stock pay does within R&D.
    is_a_line = statement["income"] and not meaning.scope
    if is_a_line and label & METRICS and not label & concept & METRICS:
        yield replace(entry, meaning=replace(meaning, names=(label,)))


def _is_own(alias: Terms, member: str, members: list[str], aliases: list[Terms]) -> bool:
    """A label that two members of a fact share names only the one that it resembles."""
    return (
        len(members) == 1
        or aliases.count(alias) == 1
        or bool(alias & facts.member_names(member)[0])
    )


def _with_unit(amount: Amount, row: Row, at: int, above: Mapping[str, Unit]) -> Amount:
    """A percent sign is often printed only in the header, the label or a column's first row."""
    header = row.block.cells[at].header
    is_under_rates = above.get(header) is Unit.PERCENT and _RATE.search(f"{row.label} {row.group}")
    says_percent = SHARE.search(f"{header} {row.label}") or is_under_rates
    could_be = amount.unit is Unit.NUMBER and "$" not in header and abs(amount.value) < 1000
    is_percent = could_be and says_percent
    return replace(amount.scaled(HUNDREDTH), unit=Unit.PERCENT) if is_percent else amount


def _untagged(table: Table, row: Row, amount: Amount, column: Column, context: Terms) -> Entry:
    label = undated_terms(_REMARK.sub("", row.label))
    names = (label,) if label else (undated_terms(row.group) or undated_terms(table.caption),)
    if not label & METRICS and not _COST.search(row.label):
        heading = row.block.path[-1] if row.block.path else ""
        metric = next(
            filter(
                None,
                (
                    t & METRICS
                    for t in (column.terms, undated_terms(row.group), undated_terms(heading))
                ),
            ),
            None,
        )
        names = (names[0] | metric,) if metric else names
    names = (names[0] | (column.terms | undated_terms(row.group)) & NOT_AS_REPORTED,)
    is_change = column.is_change or amount.unit is Unit.POINTS or bool(CHANGE.search(row.label))
    if "decreas" in row.label.lower() and "increas" not in row.label.lower():
        amount = replace(amount, value=-abs(amount.value))
    part = table.parts.get(label) if not label & METRICS else None
    scope = (*table.scope, part) if part and part not in table.scope else table.scope
    return Entry(
        Origin.CELL,
        amount.value,
        unit_of(amount),
        column.period or table.calendar.current,
        Meaning(names, scope, context | column.terms),
        row.label or row.group,
        (table.source, row.block.id, column.terms, amount.unit is Unit.PERCENT),
        table.source,
        row.block.id,
        row.block.text,
        step=amount.step or Decimal(0),
        currency=amount.currency or "USD",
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
