"""The period of each column and cell, from the headers, the row's label and the caption."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from tieout.core.periods.mentions import periods_in
from tieout.core.periods.models import DAY, Period, Span, When
from tieout.parsing.tables.periods import period_words
from tieout.parsing.tables.periods.dates import SHORT_DATE, Dates
from tieout.parsing.tables.periods.period_words import UNSAID, filled
from tieout.parsing.tables.structure.captions import Caption
from tieout.parsing.tables.structure.footing import Parts
from tieout.parsing.tables.structure.labels import Label

Periods = list[Period | None]
"""By column."""

_EDGE = re.compile(
    r"(?P<opening>\bbeginning\b|\bopening balance|\bstart of\b)"
    r"|(?<![\w-])end of\b|^ending\b|\bending balance|[,(–—-] ?ending\b"
    r"|\b(?:period|year|quarter)[- ]end\b|\bclosing balance"
    r"|^balances?\b"
)
_MAY_BE_AN_EDGE = re.compile("beginning|balance|start|end")
_ALWAYS_A_BALANCE = re.compile(r"total (?:\w+ )?(?:assets|liabilities|equity)", re.I)
_OVER_A_SPAN = re.compile(r"\bfor (?:fiscal )?\d|during|statements? of (?:income|oper|earn)", re.I)
_OF_A_BALANCE = re.compile(r"\b(?:included in|recognized (?:from|that)|(?:held|still) at)\b", re.I)
_AT_A_DAY = re.compile(
    r"\bas (?:of|at)\b|^at\b|balance sheet|statements? of financial (?:position|cond)", re.I
)
_OPEN_ENDED = re.compile(r"^prior$|prior to (?:fiscal )?\d|thereafter", re.I)
_OTHER_DATES = re.compile(r"\b(?:maturity|issue|issuance|expiration|due) dates?$", re.I)


class Dating:
    """For one table."""

    def __init__(
        self,
        dates: Dates,
        stacks: Sequence[tuple[str, ...]],
        labels: Sequence[Label],
        caption: Caption,
        totals: Mapping[int, Parts],
    ) -> None:
        self._dates, self._labels = dates, labels
        self._context = caption.dating
        self._is_at_a_day = any(
            _AT_A_DAY.search(line) and not _OVER_A_SPAN.search(line) for line in caption.dating
        )
        lengths = {(each.when.months, each.when.is_running) for each in periods_in(caption.title)}
        self._is_trailing = lengths == {(12, True)}
        """Each quarter that heads a column only ends twelve months."""
        self._headers = [" ".join(stack) for stack in stacks]
        self._columns = [period_words.of_column(dates.spelt_out(stack)) for stack in stacks]
        self._has_dated_columns = any(when is not UNSAID for when in self._columns)
        self._is_one_span = len({when for when in self._columns if when.year}) == 1
        self._rows = [_of_row(label) for label in labels]
        self._is_schedule = False
        self._set_aside_schedules(stacks, caption)
        self._edges = [
            "" if when.day else _edge(header)
            for when, header in zip(self._columns, self._headers, strict=True)
        ]
        self._row_edges = _edges_of(labels, self._rows, totals)
        self._has_opening = "opening" in self._row_edges
        self.is_by_year_alone = False
        """Nothing says whether its years are spans, or the days that close them."""
        self.of_columns = self._rolled_across(self._under(UNSAID))

    def of_rows(self) -> Iterator[Periods]:
        heading, under = UNSAID, self.of_columns
        rolled = self._rolled_down()
        for index, (label, own) in enumerate(zip(self._labels, self._rows, strict=True)):
            if not label.block.cells and own is not UNSAID:
                heading = own if own.year else filled(own, heading)
                under = self._under(heading)
            if span := period_words.from_day_to_day(label.text):
                periods = self._beside_dated_columns(self._dates.calendar.label(span), under)
                under = under if label.block.cells else periods
            elif own.year and own.month and not own.months:
                periods = self._under(own, is_balance=True)
            elif own.year or own.quarter:
                periods = self._under(filled(own, heading))
            elif index in rolled:
                periods = self._beside_dated_columns(rolled[index], under)
            else:
                periods = under
            yield periods if own.year else self._at_an_edge(self._row_edges[index], own, periods)

    def _set_aside_schedules(self, stacks: Sequence[tuple[str, ...]], caption: Caption) -> None:
        """The years in a schedule of maturities or of vintages are not the periods of its cells."""
        to_come = self._dates.is_to_come
        across = [stack[-1] for stack in stacks if stack]
        if any(map(to_come, self._columns)) or self._runs_on(across, self._columns):
            self._is_schedule = any(map(to_come, self._columns))
            above = [period_words.of_column(stack[:-1]) for stack in stacks]
            self._columns = [when if when.date else UNSAID for when in above]
        down = [label.text for label in self._labels]
        if any(map(to_come, self._rows)) or self._runs_on(down, self._rows):
            self._is_schedule = any(to_come(when) for when in self._rows if not when.month)
            kept = zip(self._rows, self._labels, strict=True)
            self._rows = [w if w.day and not label.block.cells else UNSAID for w, label in kept]
        elif any(map(_OTHER_DATES.search, caption.lines[:1])):
            self._rows = [UNSAID] * len(down)

    def _runs_on(self, texts: list[str], whens: list[When]) -> bool:
        """Three years or more, and then "Prior" or "Thereafter"."""
        return len({when.year for when in whens}) > 3 and any(map(_OPEN_ENDED.search, texts))

    def _under(self, row: When, is_balance: bool = False) -> Periods:
        found: dict[tuple[When, bool], Period | None] = {}
        periods: Periods = []
        for column, header in zip(self._columns, self._headers, strict=True):
            if span := period_words.from_day_to_day(header):
                periods.append(self._dates.calendar.label(span))
                continue
            is_unread = not column.year and SHORT_DATE.fullmatch(header)
            if is_unread or (not (header or row.year) and self._has_dated_columns):
                periods.append(None)  # its header may have named any period
                continue
            key = column, is_balance or _is_at_a_day(header)
            if key not in found:
                if column.quarter and not column.year and row.date:
                    year = self._dates.instant(row.date).fiscal_year
                    periods.append(self._dates.period(When(year, column.quarter, column.months)))
                    continue
                is_rows = row.year and (row.day or not column.year) and not column.date
                is_rows = is_rows or (is_balance and column.months and self._is_one_span)
                when = filled(row, column) if is_rows else filled(column, row)
                found[key] = self._completed(when, is_instant=key[1])
            periods.append(found[key])
        return periods

    def _completed(self, when: When, is_instant: bool) -> Period | None:
        dates = self._dates
        if self._is_schedule and not when.year:
            return dates.latest and dates.latest.closing
        for line in self._context:
            when = filled(when, self._as_it_bears_on(when, line))
        if self._is_trailing and when.quarter:
            when = replace(when, months=12, is_running=True)
        has_length = when.months or when.quarter
        is_rolled = self._has_opening and not (has_length or is_instant)
        is_instant = is_instant or self._is_schedule or (self._is_at_a_day and not has_length)
        period = dates.period(when, is_instant)
        if period and is_rolled:
            return dates.to_date(period.closing) or period
        self.is_by_year_alone |= bool(period and period.start and not has_length)
        return period

    def _as_it_bears_on(self, when: When, line: str) -> When:
        outer = period_words.of_caption(line, when.year)
        if when.month and outer.month and when.month != outer.month:
            return UNSAID
        is_of_another_year = outer.year != when.year and not outer.months
        if when.year and outer.year and (is_of_another_year or not self._dates.is_interim):
            return When(months=outer.months)  # a fiscal year may end in the year after
        return outer

    def _beside_dated_columns(self, period: Period, under: Periods) -> Periods:
        return [
            own if when.date else period for when, own in zip(self._columns, under, strict=True)
        ]

    def _rolled_across(self, periods: Periods) -> Periods:
        """Undated columns lie between two balances, or break down the only period there is."""
        if self._runs_between_days():
            sides = zip(periods, self._columns, strict=True)
            periods = [period.closing if period and when.day else None for period, when in sides]
        dated = [(at, period) for at, period in enumerate(periods) if period]
        if len({period for _, period in dated}) == 1 and not any(w.year for w in self._rows):
            headed = zip(periods, self._headers, strict=True)
            return [period or (dated[0][1] if header else None) for period, header in headed]
        between = self._between([(at, period) for at, period in dated if period.is_instant])
        return [period or between.get(at) for at, period in enumerate(periods)]

    def _runs_between_days(self) -> bool:
        """From one day in its first column to a later in its last, whatever the caption says."""
        if len(self._columns) < 4:
            return False
        first, *movements, last = self._columns
        if first.months or last.months or any(when is not UNSAID for when in movements):
            return False
        return bool(first.date and last.date and first.date < last.date)

    def _rolled_down(self) -> dict[int, Period]:
        """By row. What follows the last balance, as "Exercisable" does, is of its day."""
        balances = [
            (index, self._dates.instant(day))
            for index, when in enumerate(self._rows)
            if when.day and not when.months and self._labels[index].block.cells
            if (day := when.date)
        ]
        found = self._between(balances)
        for first, balance in balances if found else ():
            for index in range(first + 1, len(self._rows)):
                if index in found or self._rows[index].year:
                    break
                found[index] = balance
        return found

    def _between(self, balances: list[tuple[int, Period]]) -> dict[int, Period]:
        """What lies between two balances happened between their dates."""
        found: dict[int, Period] = {}
        for (first, opening), (last, closing) in pairwise(balances):
            if opening.end < closing.end:
                span = self._dates.calendar.label(Span(opening.end + DAY, closing.end))
                found |= dict.fromkeys(range(first + 1, last), span)
        return found

    def _at_an_edge(self, edge: str, own: When, periods: Periods) -> Periods:
        """An opening or a closing balance stands in the column of the period that it bounds."""
        if edge or own.day:
            return [period and self._bound(period, edge, own) for period in periods]
        if not any(self._edges):
            return periods
        columns = zip(periods, self._edges, strict=True)
        return [self._bound(p, side, own) if p and side else p for p, side in columns]

    def _bound(self, period: Period, edge: str, own: When) -> Period | None:
        span = period if period.start else self._dates.to_date(period)
        opening = self._dates.instant(span.start - DAY) if span and span.start else None
        is_named = opening and opening.end.month == own.month != period.end.month
        return opening if edge == "opening" or is_named else period.closing


def _of_row(label: Label) -> When:
    """Its year may stand in a column of its own, just after the label."""
    when, cells = period_words.of_label(label.text), label.block.cells
    if when is UNSAID and len(cells) > 2 and not cells[0].header and len(cells[0].text) == 4:
        return period_words.of_label(cells[0].text)
    return when


def _edges_of(labels: Sequence[Label], whens: list[When], totals: Mapping[int, Parts]) -> list[str]:
    """What an opening balance and the movements after it add up to is a closing balance."""
    edges: list[str] = []
    for index, (label, when) in enumerate(zip(labels, whens, strict=True)):
        is_sum_of_one = index in totals and edges[totals[index][0][0]]
        is_closing = is_sum_of_one or _ALWAYS_A_BALANCE.fullmatch(label.text)
        edge = "opening" if when.day == 1 and not when.year else _edge(label.text)
        edges.append(edge or ("closing" if is_closing else ""))
    return edges


@lru_cache(maxsize=4096)
def _edge(label: str) -> str:
    """`opening` or `closing` for a balance, and otherwise empty."""
    label = label.lower()
    found = list(_EDGE.finditer(label)) if _MAY_BE_AN_EDGE.search(label) else []
    if found and _OF_A_BALANCE.search(label):
        return ""
    return "opening" if any(edge["opening"] for edge in found) else "closing" if found else ""


@lru_cache(maxsize=2048)
def _is_at_a_day(header: str) -> bool:
    return _AT_A_DAY.search(header) is not None
