"""A table's cells as figures, from the words over and beside each.

The nearest words win: the row, the rows above it, the column, the title, and then the headings.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache

from tieout.core import metrics
from tieout.core.amounts.models import Unit
from tieout.core.figures import GAAP, FigureStatus, LineItem, Nature, Scope, ScopeKind, ScopePart
from tieout.core.metrics import Metric, Statement
from tieout.core.periods.models import DAY, SLIP_DAYS, Period
from tieout.financials.figures.names import tidy, undated
from tieout.financials.figures.parts import is_leftover
from tieout.financials.figures.terms import Term, Terms, basis_over
from tieout.financials.figures.wholes import Wholes
from tieout.parsing.tables.models import Table, TableCell, TableRow

_NOT_OWN = re.compile(
    r"equity.method|investees?\b|unconsolidated|joint ventures?\b|pro.?forma|variable interest"
    r"|\bvies?\b|purchase (?:price|consideration)|assets acquired|held.for.sale"
    r"|parent.(?:company|only)|discontinued operations|guarantor|obligor"
    r"|summarized (?:\w+ )?(?:financial|balance|income)"
    r"|fair.value (?:measurements?|hierarchy)|at fair value on|fair values? of|previously reported"
    r"|reclassifi\w+ (?:out of|from)|deferred tax (?:assets|liabilities)|plan assets"
    r"|statutory (?:\w+ ){0,3}rate",
    re.I,
)
_PARENT_ONLY = re.compile(
    r"parent.company.only|\(parent|\bschedule i\b|financial information of (?:the )?registrant",
    re.I,
)
_ROLLS_FORWARD = re.compile(r"(?:.*\bbalances?,? (?:at|as of)|(?:beginning|opening) balance)", re.I)
_NOT_THE_AMOUNT = re.compile(r"\baverage\b(?!.*\bshares\b)|^(?:net )?changes? in\b|\bimpact", re.I)
STATEMENT_TITLE = re.compile(
    r"statements? of (?:\w+ )?(?:income|operations|earnings|cash flows?|financial)"
    r"|balance sheets?|(?:income|cash flows?) statements?",
    re.I,
)
_AS_SHARE = re.compile(r"(?:%|percent(?:age)?) of (?:total )?((?:net )?(?:revenues?|sales))", re.I)
_AS_CHANGE = re.compile(r"\b(?:change|growth|increase)", re.I)


@dataclass(frozen=True, slots=True)
class Meaning:
    """What the words say of a cell, before the filing's other figures are consulted."""

    measure: LineItem | None
    metric: Metric | None
    scope: Scope | None
    basis: str
    nature: Nature | None
    share_of: LineItem | None
    is_guidance: bool
    names_scope: bool
    """Its row or column names its scope, which is then not supposed from a heading."""


class TableReader:
    def __init__(
        self, table: Table, terms: Terms, reported_to: date | None, alien: frozenset[Metric]
    ) -> None:
        """`reported_to` is the end of the last period that a release reports. `alien` are the
        lines of industries that are not the company's."""
        self._table, self._terms, self._reported_to = table, terms, reported_to
        self._alien = alien
        self._title = terms.read(undated(table.title))
        self._heading = terms.read(undated(table.path[-1]) if table.path else "")
        self._name = undated(table.title) or self._heading.text
        self.is_statement = bool(STATEMENT_TITLE.search(table.title or self._heading.text))
        around = " ".join((table.title, table.introduction, *table.path[-1:]))
        self._is_own = self.is_statement and not _NOT_OWN.search(table.title)
        self._is_own |= not _NOT_OWN.search(around)
        self._is_own &= not _PARENT_ONLY.search(" ".join((*table.path, table.introduction)))
        self._said = f"{table.title} {table.introduction}"
        self._columns = self._column_terms()
        labels = [terms.read(row.label) for row in table.rows]
        self._has_parts = any(
            term.part and not is_leftover(term.part.name) for term in (*labels, *self._columns)
        )
        titled = basis_over(undated(table.title)) if self._title.words else self._title.basis
        # Rows that state their own basis are a bridge, whatever stands over them.
        self._is_bridge = len({term.basis for term in labels} - {None}) > 1
        self._basis = None if self._is_bridge else titled
        self._rolls_forward = not self.is_statement and any(
            _ROLLS_FORWARD.match(row.label) for row in table.rows
        )
        self._wholes = Wholes(table, terms)
        self._scope = self._scope_of_table()

    def meanings(self) -> Iterator[tuple[TableRow, TableCell, Meaning]]:
        last: TableRow | None = None
        for row in self._table.rows:
            term = self._term(row.label)
            subject = last if term.nature and last else row
            known: dict[object, Meaning] = {}
            for cell in row.cells:
                if cell.amount:
                    column = self._table.columns[cell.column]
                    is_instant = cell.period and cell.period.is_instant
                    key = self._columns[cell.column], column.is_change, cell.unit, is_instant
                    if key not in known:
                        known[key] = self._meaning(subject, term, cell)
                    yield row, cell, known[key]
            if row.cells and not term.nature:
                last = row

    def status(self, cell: TableCell, meaning: Meaning) -> FigureStatus | None:
        if self._reported_to is None:
            return FigureStatus.ACTUAL
        is_past = cell.period and cell.period.end <= self._reported_to + SLIP_DAYS * DAY
        if re.search(r"\bpreliminary\b", f"{self._said} {self._heading.text}", re.I) and is_past:
            return FigureStatus.PRELIMINARY
        if self._columns[cell.column].is_guidance or cell.high:
            return FigureStatus.GUIDANCE
        if is_past:
            return FigureStatus.ACTUAL
        is_guided = meaning.is_guidance or self._title.is_guidance or self._heading.is_guidance
        is_ahead = cell.period and not cell.period.is_instant
        return FigureStatus.GUIDANCE if is_guided or is_ahead else None

    def _term(self, text: str) -> Term:
        term = self._terms.read(text)
        if term.part and is_leftover(term.part.name) and not self._has_parts:
            return Term(text, tidy(text))
        if not term.part and term.words and self._has_parts and is_leftover(term.words):
            is_short = term.words.count(" ") < 3 and not metrics.mentions(term.words)
            if is_short and "eliminat" in term.words.lower():
                return Term(text, part=ScopePart(term.words, ScopeKind.OTHER))
        return term

    def _column_terms(self) -> list[Term]:
        """A name that sets no column apart from another of the same period says no more than a
        title does, unless it is a measure's or a part's."""
        names: defaultdict[Period | None, set[str]] = defaultdict(set)
        terms = [self._terms.read(column.name) for column in self._table.columns]
        for column, term in zip(self._table.columns, terms, strict=True):
            if not column.is_change and not term.nature:
                names[column.period].add(term.words)
        telling = {words for group in names.values() if len(group) > 1 for words in group}
        read = []
        for column, term in zip(self._table.columns, terms, strict=True):
            if column.is_change:
                named = [t for t in terms if t.text and column.name.startswith(t.text)]
                term = min(named, key=lambda t: len(t.text), default=term)
            is_telling = term.words in telling or metrics.of_label(term.words)
            read.append(term if is_telling else replace(term, words=""))
        return read

    def _scope_of_table(self) -> Scope:
        if self._title.part:
            return (self._title.part,)
        if self.is_statement and self._title.is_whole:
            return ()
        above = () if self.is_statement else self._table.path[::-1][:3]
        headings = (self._terms.parts.heading_in_force(text, self._table) for text in above)
        for text in (self._table.title, *headings):
            named = self._terms.parts.segments_in(text)
            if len(named) == 1:
                return (named[0],)
            if named or self._terms.read(text).is_whole:
                break
        return ()

    def _meaning(self, row: TableRow, own: Term, cell: TableCell) -> Meaning:
        """`own` is the cell's label. `row` is the one above where that is only "% of revenue"."""
        label, column = self._term(row.label), self._columns[cell.column]
        above = [self._term(text) for text in reversed(row.path)]
        # Where no heading names a part's measure, the total that it goes into does.
        totals = self._wholes.totals_over(row) if label.part else ()
        summed = [self._term(total.label) for total in totals]
        naming = next((t for t in (label, column, *above, *summed) if t.words), self._title)
        outer = [term for term in above if term.words and term is not naming]
        metric, nature = self._metric(naming, outer, cell)
        if label.part and self.is_statement and naming is not label and not _is_split(metric):
            label = naming = Term(label.text, tidy(label.text))  # "Other", among current assets.
            outer, metric = [term for term in above if term.words], None
        is_change = self._table.columns[cell.column].is_change
        nature = Nature.CHANGE if is_change else own.nature or column.nature or nature
        scope: Scope | None = self._scope_of(label, above, column)
        parents = [term.text for term in reversed(outer)]
        if column.words and column is not naming:
            # "Level 2" or "Retained earnings": some part of what the row names.
            metric = None
            parents.append(column.text)
        if self._is_bridge and row.path and not (label.basis or column.basis or row.is_total):
            metric = None  # An adjustment, which is only some of the cost that it names.
        if self._rolls_forward and metric and metric.statement is Statement.CASH_FLOW:
            metric = None  # "Acquisitions" between two balances of goodwill is no payment.
        if metric and (metric in self._alien or self._wholes.is_other(row, metric)):
            metric = None
        if not self._is_own or _is_anothers(" ".join((*row.path, column.text))):
            metric, scope = None, scope or None
        is_heading = row.parent is not None and self._table.rows[row.parent].is_heading
        stating = (label, column, naming, *(above if is_heading else ()))
        basis = next((term.basis for term in stating if term.basis), self._basis or GAAP)
        if metric and basis != GAAP:
            metric = None if basis.startswith("pro") else metrics.adjusted(metric)
        if not label.basis and not label.part:
            parents += self._bridged_to(row)
        if naming is not self._title and self._name:
            parents.insert(0, self._name)
        name = tidy(naming.text) if naming.words or naming.basis else ""
        if naming is self._title and label.text and not (label.part or metric):
            parents, name = [name] if name else [], tidy(label.text)
        return Meaning(
            measure=LineItem(metric.key if metric else None, name, tuple(parents))
            if name
            else None,
            metric=metric,
            scope=scope,
            basis=basis,
            nature=nature,
            share_of=self._share_of(own, column) if nature is Nature.SHARE else None,
            is_guidance=any(term.is_guidance for term in (label, *above)),
            names_scope=any(term.part or term.is_whole for term in (label, column, *above)),
        )

    def _bridged_to(self, row: TableRow) -> list[str]:
        """The adjusted measure that it is a step to, which tells it from its namesakes."""
        ends = (self._term(total.label) for total in self._wholes.totals_over(row))
        return [tidy(end.text) for end in ends if end.basis not in (None, GAAP)][:1]

    def _metric(
        self, naming: Term, outer: list[Term], cell: TableCell
    ) -> tuple[Metric | None, Nature | None]:
        heading = outer[0].words if outer else ""
        if any(_NOT_THE_AMOUNT.search(term.words) for term in outer) and cell.unit is Unit.MONEY:
            return None, Nature.LEVEL
        metric = _named(naming.words, heading, cell.unit)
        is_rate = cell.unit in (Unit.PERCENT, Unit.POINTS)
        if metric is None and is_rate and (of_amount := _named(naming.words, heading, None)):
            said = " ".join((self._said, *(term.text for term in outer)))
            if _AS_SHARE.search(said):
                return of_amount, Nature.SHARE
            return of_amount, Nature.CHANGE if _AS_CHANGE.search(said) else None
        if metric and cell.period and metric.statement.has_amounts:
            # "Inventories" over a period is their change, in the cash flow statement.
            metric = metric if metric.is_instant == cell.period.is_instant else None
        return metric, Nature.LEVEL

    def _scope_of(self, label: Term, above: list[Term], column: Term) -> Scope:
        """Of each kind, the nearest part. A row's part is within those of the rows above it."""
        in_rows = next((term for term in (label, *above) if term.part or term.is_whole), Term())
        parts = [term.part for term in (in_rows, column) if term.part]
        if not (in_rows.is_whole or column.is_whole):
            parts += self._scope
        nearest = {part.kind: part for part in reversed(parts)}
        return tuple(sorted(nearest.values(), key=lambda part: part.name))

    def _share_of(self, own: Term, column: Term) -> LineItem | None:
        said = _AS_SHARE.search(self._said)
        label = own.share_of or column.share_of or (said[1] if said else "")
        metric = metrics.of_label(label)
        return LineItem(metric.key if metric else None, label) if label else None


def _is_split(metric: Metric | None) -> bool:
    """Whether a statement may give it for each part of the company."""
    return metric is None or metric.key in ("revenue", "cost_of_revenue", "operating_income")


@lru_cache(maxsize=2048)
def _is_anothers(place: str) -> bool:
    return _NOT_OWN.search(place) is not None


@lru_cache(maxsize=20_000)
def _named(words: str, heading: str, unit: Unit | None) -> Metric | None:
    if unit is Unit.PER_SHARE:
        words, heading = (
            text.replace(" attributable to the company", "") for text in (words, heading)
        )
    return metrics.of_label(words, heading, metrics.MEASURES_IN[unit] if unit else ())
