"""Every printing of one kind of statement, with its lines aligned."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from tieout.core.amounts.models import Unit
from tieout.core.metrics import Measure
from tieout.core.metrics.recipes import Recipe
from tieout.core.periods.fiscal import FiscalCalendar
from tieout.core.periods.models import Period, Span
from tieout.financials.models import Split
from tieout.financials.reported.alignment import FollowedLine, aligned
from tieout.financials.reported.evidence import MEASURES, fact_of
from tieout.financials.reported.models import (
    FilingStatements,
    Parts,
    ReportedStatement,
    ReportedValue,
    StatementKind,
)
from tieout.financials.standard import splits
from tieout.financials.standard.readings import Reading, in_todays_shares

_LINE = Recipe(("line",))
"""Alignment has already settled which printed lines are the same one."""
_WHOLE_COMPANY = re.compile(r"^$|consolidated|total|restated|successor", re.I)


class Printings:
    """A filing is known by its index in `filings`, which are oldest first."""

    def __init__(
        self,
        printed: Sequence[tuple[FilingStatements, ReportedStatement]],
        calendar: FiscalCalendar,
        found_splits: Sequence[Split],
    ) -> None:
        self.filings = [filing for filing, _ in printed]
        self.calendar = calendar
        self._statements = [statement for _, statement in printed]
        self.kind, self.title = self._statements[-1].kind, self._statements[-1].title
        self._factors = [splits.factor(found_splits, filing.filed) for filing in self.filings]
        self._alignment = aligned(self._statements)
        self.lines = self._alignment.lines
        self._index = {line: index for index, line in enumerate(self.lines)}
        self._columns = [self._columns_of(statement) for statement in self._statements]
        self.filings_by_span: dict[Span, list[int]] = {}
        for filing, columns in enumerate(self._columns):
            for span in columns:
                self.filings_by_span.setdefault(span, []).append(filing)

    def span_of(self, period: Period) -> Span:
        return Span(None, period.end) if self.kind is StatementKind.BALANCE else period.span

    def sources(self, periods: Sequence[Period]) -> set[int]:
        """The filings that give these columns, or the years to date that they end."""
        ends = {period.end for period in periods}
        return {filings[-1] for span, filings in self.filings_by_span.items() if span.end in ends}

    def gaps(self, periods: Sequence[Period]) -> Iterator[str]:
        for at in sorted(self.sources(periods)):
            filing = self.filings[at]
            for gap in self._statements[at].gaps:
                yield f"{filing.form} filed {filing.filed}: {gap}"

    def layouts(self, line: FollowedLine) -> set[Parts]:
        """The lines that add up to it, in each filing."""
        return {
            self._renumbered(parts, line, filing)
            for filing, printed in line.printed.items()
            for parts in {value.parts for value in printed.values if value and value.parts}
        }

    def latest(self, line: FollowedLine, span: Span) -> ReportedValue | None:
        """As last printed, in today's shares, with what it first was if that was different."""
        filings = self.filings_by_span.get(span)
        value = self._printed(line, span, filings[-1]) if filings else None
        if not (filings and value):
            return None
        earlier = [(each, at) for at in filings[:-1] if (each := self._printed(line, span, at))]
        is_split = value.amount.unit in MEASURES and self._factors[filings[0]] != 1
        if not is_split and all(each.value == value.value for each, _ in earlier):
            return value
        readings = [self._reading(each, span, at) for each, at in (*earlier, (value, filings[-1]))]
        first, last = readings[0], readings[-1]
        if not last.agrees_with(first):
            changed = next(reading for reading in readings if last.agrees_with(reading))
            value = replace(value, original=first.amount, restated_on=changed.filed)
        adjusted = replace(value.amount, value=last.amount)
        return replace(value, amount=adjusted, split_factor=last.split_factor)

    def readings(self, line: FollowedLine) -> Iterator[tuple[Span, Reading, ReportedValue]]:
        """Each value that it was ever printed with, oldest filing first."""
        for filing in reversed(line.printed):
            for span in self._columns[filing]:
                if value := self._printed(line, span, filing):
                    yield span, self._reading(value, span, filing), value

    def _columns_of(self, statement: ReportedStatement) -> dict[Span, int]:
        """Of several for one period, as for a parent and its finance arm, the whole company's."""
        columns: dict[Span, int] = {}
        is_a_part = [not _WHOLE_COMPANY.search(column.name) for column in statement.columns]
        for at in sorted(range(len(is_a_part)), key=is_a_part.__getitem__):
            period = statement.columns[at].period
            if period and (span := self.calendar.place(period.span)):
                columns.setdefault(span, at)
        return columns

    def _printed(self, line: FollowedLine, span: Span, filing: int) -> ReportedValue | None:
        """In the newest filing's signs, with its parts as lines of the stitched statement."""
        printed = line.printed.get(filing)
        value = printed.values[self._columns[filing][span]] if printed else None
        if value and value.parts:
            value = replace(value, parts=self._renumbered(value.parts, line, filing))
        if value and line.signs[filing] < 0:
            value = replace(value, amount=replace(value.amount, value=-value.value))
        return value

    def _renumbered(self, parts: Parts, total: FollowedLine, filing: int) -> Parts:
        own, of_total = self._alignment.by_filing[filing], total.signs[filing]
        return tuple(
            sorted((self._index[own[at]], s * of_total * own[at].signs[filing]) for at, s in parts)
        )

    def _reading(self, value: ReportedValue, span: Span, filing: int) -> Reading:
        measure = MEASURES.get(value.amount.unit or Unit.MONEY)
        factor = self._factors[filing] if measure else Decimal(1)
        amount = in_todays_shares(value.value, measure or Measure.FLOW, factor)
        fact = fact_of(value, span, _LINE.added[0], self.filings[filing])
        return Reading(amount, _LINE, (fact,), factor, is_aside=False, filed=fact.filed)
