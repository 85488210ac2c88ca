"""From a parsed filing to its figures. Nothing here needs a database."""

from collections.abc import Iterator
from dataclasses import replace

from tieout.collector import collector_paused
from tieout.core.amounts.models import Amount
from tieout.core.figures import (
    GAAP,
    Figure,
    FigureSource,
    FigureStatus,
    LineItem,
    Nature,
    Origin,
    Scope,
)
from tieout.core.forms import form_spec
from tieout.core.periods.models import Period, Span
from tieout.financials.calendars import calendar_of_filing
from tieout.financials.figures import tags
from tieout.financials.figures.agreement import Candidate, Trust, settle
from tieout.financials.figures.cells import Meaning, TableReader
from tieout.financials.figures.names import concept_in_words
from tieout.financials.figures.parts import Parts
from tieout.financials.figures.pay import pay_figures
from tieout.financials.figures.signs import signed
from tieout.financials.figures.terms import Terms
from tieout.financials.figures.wholes import other_industries
from tieout.financials.sources import source_on
from tieout.parsing.models import Fact, ParsedFiling
from tieout.parsing.tables.models import Table

READER_VERSION = 6
"""Raise it when the same parse would give other figures; stored ones are then read again."""
_WORDLESS = Meaning(
    measure=None,
    metric=None,
    scope=None,
    basis=GAAP,
    nature=Nature.LEVEL,
    share_of=None,
    is_guidance=False,
    names_scope=False,
)
"""Of a tag outside any table."""


@collector_paused()
def figures_of(filing: ParsedFiling, source: FigureSource | None = None) -> tuple[Figure, ...]:
    """One for each table cell that has an amount, then one for each tag outside those cells.

    `source` says which stored filing it is. Without it, the cover does.
    """
    reader = _Reader(filing, source)
    candidates = [candidate for table in filing.tables for candidate in reader.cells(table)]
    candidates += reader.other_tags()
    if form_spec(filing.cover.form).is_secondhand:
        pay = pay_figures(filing, reader.source)
        cells = {(figure.source.block_id, figure.source.cell) for figure in pay}
        others = (candidate.figure for candidate in candidates)
        return *pay, *(
            _unclaimed(f) for f in others if (f.source.block_id, f.source.cell) not in cells
        )
    settle(candidates)
    return tuple(candidate.figure for candidate in candidates)


def _unclaimed(figure: Figure) -> Figure:
    """A proxy's or a letter's number keeps its words, and is not taken for a company's result."""
    measure = figure.measure and replace(figure.measure, metric=None, concept=None)
    return replace(figure, measure=measure, scope=None)


class _Reader:
    def __init__(self, filing: ParsedFiling, source: FigureSource | None) -> None:
        cover = filing.cover
        self._filing = filing
        self.source = source or source_on(cover)
        self._terms = Terms(cover.company, Parts(filing))
        self._calendar = calendar_of_filing(filing)
        self._concepts = frozenset(fact.concept for fact in filing.facts)
        self._alien = other_industries(filing)
        self._scopes: dict[object, Scope] = {}
        self._shown: set[Fact] = set()
        self._reported_to = None
        if not form_spec(cover.form).is_periodic:
            latest = self._calendar.latest
            self._reported_to = latest.end if latest else cover.filed or cover.signed

    def cells(self, table: Table) -> Iterator[Candidate]:
        if not table.has_figures:
            return
        reader = TableReader(table, self._terms, self._reported_to, self._alien)
        for row, cell, meaning in reader.meanings():
            assert cell.amount
            is_change = meaning.nature is Nature.CHANGE
            changed_from = table.columns[cell.column].changed_from if is_change else None
            fact = cell.fact
            if fact and abs(fact.value) == abs(cell.amount.value):
                self._shown.add(fact)
                yield self._tagged(fact, cell.amount, meaning, table.id, cell.period, changed_from)
                continue
            level_of = meaning.metric if meaning.nature is Nature.LEVEL else None
            figure = Figure(
                amount=signed(cell.amount, level_of, row, table),
                high=cell.high,
                source=self._at(Origin.TABLE, cell.block_id, cell.index),
                measure=meaning.measure,
                scope=meaning.scope,
                period=cell.period,
                basis=meaning.basis,
                nature=meaning.nature,
                changed_from=changed_from,
                share_of=meaning.share_of,
                status=reader.status(cell, meaning),
            )
            trust = Trust(
                says_whose="attributable" in row.label.lower(),
                is_statement=reader.is_statement,
                names_scope=meaning.names_scope,
            )
            yield Candidate(figure, table.id, trust)

    def other_tags(self) -> Iterator[Candidate]:
        for fact in self._filing.facts:
            if fact not in self._shown:
                amount = Amount.tagged(fact.value, fact.unit, fact.decimals)
                period = self._calendar.label(Span(fact.start, fact.end))
                yield self._tagged(fact, amount, _WORDLESS, None, period)

    def _tagged(
        self,
        fact: Fact,
        amount: Amount,
        words: Meaning,
        table: int | None,
        period: Period | None,
        changed_from: Period | None = None,
    ) -> Candidate:
        """The tag decides the measure, the scope and the sign. The row keeps its words."""
        metric = tags.metric_of(fact, words.metric, self._concepts)
        is_gaap = metric is not None and not metric.adjusts
        named = words.measure or LineItem(label=concept_in_words(fact.concept))
        if fact.dimensions not in self._scopes:
            self._scopes[fact.dimensions] = tags.scope_of(fact, self._terms.parts.printed)
        figure = Figure(
            amount=Amount(fact.value, amount.unit, amount.currency, amount.step, amount.scale),
            source=self._at(Origin.TAG, fact.block_id, fact.cell),
            measure=LineItem(
                metric.key if metric else None, named.label, named.parents, fact.concept
            ),
            scope=self._scopes[fact.dimensions],
            period=period,
            basis=GAAP if is_gaap else words.basis,
            nature=Nature.LEVEL if is_gaap else words.nature,
            changed_from=changed_from,
            share_of=words.share_of,
            status=FigureStatus.GUIDANCE if tags.is_forecast(fact) else FigureStatus.ACTUAL,
        )
        trust = Trust(
            is_tagged=True,
            is_as_reported=tags.is_as_reported(fact),
            concept_rank=-tags.preference(metric, fact.concept) if metric else 0,
            is_statement=table is not None,
            names_scope=True,
        )
        return Candidate(figure, table, trust)

    def _at(self, origin: Origin, block_id: int | None, cell: int | None) -> FigureSource:
        filing = self.source
        return FigureSource(
            origin=origin,
            accession=filing.accession,
            form=filing.form,
            filed=filing.filed,
            parse_id=filing.parse_id,
            block_id=block_id,
            cell=cell,
        )
