"""The period of each column and cell, from the headers, the row's label and the caption."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from functools import lru_cache
from itertools import pairwise

from tieout.core.periods.fiscal import FiscalCalendar
from tieout.core.periods.mentions import periods_in, read_heading
from tieout.core.periods.models import DAY, Period, Span, When
from tieout.parsing.tables.captions import Caption
from tieout.parsing.tables.labels import Label

_MAY_BE_DATED = re.compile(r"\d\d|\b(?:q[1-4]|quarter|months|y 1)\b", re.I)
_BEFORE_A_DATE = re.compile(
    r"(?:^|\b(?:balances?|at|of|on|ended|for|the|in|fiscal)|[,:(–—-])\W*$", re.I
)
_NOT_ITS_DATE = re.compile(
    r"\b(?:due|matur|expir|issued (?:in|on)|notes|through|after|prior to)", re.I
)
_OPENING = re.compile(r"\bbeginning\b|\bopening\b|\bstart of\b", re.I)
_CLOSING = re.compile(r"\bend(?:ing)?\b(?! (?:user|market))|\bclosing balance|^balances?\b", re.I)
_AT_A_DAY = re.compile(
    r"\bas (?:of|at)\b|^at\b|balance sheet|financial (?:position|condition)", re.I
)
_VINTAGE = re.compile(
    r"^(?:prior|thereafter)\b(?! (?:year|period|quarter|guid|outlook))|thereafter", re.I
)
_UNSAID = When()


class Dates:
    """Settles words into periods, by the calendar of one filing."""

    def __init__(self, calendar: FiscalCalendar, looks_ahead: bool) -> None:
        self.calendar = calendar
        self.latest = calendar.latest
        self.looks_ahead = looks_ahead
        """Years to come are guidance, as in a release, and not a schedule of what falls due."""
        self._known: dict[tuple[When, bool], Period | None] = {}

    @property
    def is_interim(self) -> bool:
        return self.latest is not None and self.latest.fiscal_period != "Q4"

    def period(self, when: When, is_instant: bool = False) -> Period | None:
        key = when, is_instant
        if key not in self._known:
            found = self._resolved(when)
            self._known[key] = found.closing if found and is_instant else found
        return self._known[key]

    def opening(self, period: Period) -> Period | None:
        if period.start:
            return self.instant(period.start - DAY)
        year = self.calendar.period(period.fiscal_year - 1) if period.fiscal_year else None
        return year.closing if year and period.fiscal_period == "Q4" else None

    def instant(self, day: date) -> Period:
        return self.calendar.label(Span(None, day))

    def is_to_come(self, when: When) -> bool:
        year = self.latest and self.latest.fiscal_year
        return bool(year and when.year and not when.month and when.year > year)

    def _resolved(self, when: When) -> Period | None:
        if not when.year:
            is_current = when.months and self.latest and not when.quarters_back and when.month
            return self.calendar.resolve(when) if is_current else None
        if self.latest and when.months == 3 and not (when.month or when.quarter):
            when = replace(when, quarter=int(self.latest.fiscal_period[1]))
        is_open = self.is_interim and self.latest and when == When(self.latest.fiscal_year)
        return None if is_open and not self.looks_ahead else self.calendar.resolve(when)


class Dating:
    """For one table."""

    def __init__(
        self, dates: Dates, headers: Sequence[str], labels: Sequence[Label], caption: Caption
    ) -> None:
        self._dates = dates
        self._context = [when for line in caption.lines if (when := _agreed(line)) != _UNSAID]
        self._is_at_a_day = any(map(_AT_A_DAY.search, caption.lines))
        self._headers = headers
        said = [read_heading(header) or _latest(header) for header in headers]
        self._columns = self._without_schedule(said, headers)
        named = [_own(label.text) for label in labels]
        self._rows = self._without_schedule(named, [label.text for label in labels])
        self._labels = labels
        self.of_columns = self._under(_UNSAID)

    def of_rows(self) -> Iterable[list[Period | None]]:
        """For each row, the period in each column."""
        heading, under = _UNSAID, self.of_columns
        rolled = self._rolled_forward()
        for index, (label, own) in enumerate(zip(self._labels, self._rows, strict=True)):
            if not label.block.cells and own != _UNSAID:
                heading = own if own.year else _filled(own, heading)
                under = self._under(heading)
            if own.year or own.quarter:
                is_balance = own.month and not own.months
                periods = self._under(
                    own if is_balance else _filled(own, heading), bool(is_balance)
                )
            elif index in rolled:
                columns = zip(self._columns, under, strict=True)
                periods = [period if when.year else rolled[index] for when, period in columns]
            else:
                periods = under
            yield periods if own.year else self._at_an_edge(label.text, own, periods)

    def _without_schedule(self, said: list[When], texts: Sequence[str]) -> list[When]:
        """The years in a schedule of maturities or of vintages are not the periods of its cells."""
        is_schedule = any(map(_VINTAGE.search, texts)) or (
            not self._dates.looks_ahead and any(map(self._dates.is_to_come, said))
        )
        return [when if when.day else _UNSAID for when in said] if is_schedule else said

    def _under(self, row: When, is_balance: bool = False) -> list[Period | None]:
        found: dict[tuple[When, bool], Period | None] = {}
        keys = [
            (when, is_balance or _AT_A_DAY.search(header) is not None)
            for when, header in zip(self._columns, self._headers, strict=True)
        ]
        for column, is_instant in set(keys):
            is_rows = row.year and (row.day or not column.year) and not column.date
            when = _filled(row, column) if is_rows else _filled(column, row)
            found[column, is_instant] = self._completed(when, is_instant)
        return [found[key] for key in keys]

    def _completed(self, when: When, is_instant: bool) -> Period | None:
        for outer in self._context:
            if when.year and outer.year and not when.month and not self._dates.is_interim:
                outer = When(months=outer.months)  # a fiscal year may end in the year after
            if when.month and outer.month and when.month != outer.month:
                continue
            when = _filled(when, outer)
        if is_instant and when.day:
            when = replace(when, months=None, weeks=None)
        is_instant = is_instant or (self._is_at_a_day and not (when.months or when.quarter))
        period = self._dates.period(when, is_instant)
        return period and self._as_a_close(period)

    def _as_a_close(self, period: Period) -> Period:
        """The balance at the start of January 1 is that at the end of December 31."""
        if period.start or (period.end.day != 1 and period.fiscal_period):
            return period
        before = self._dates.instant(period.end - DAY)
        is_opening = before.fiscal_period and self._dates.calendar.place(before.span)
        return before if is_opening and not self._dates.calendar.place(period.span) else period

    def _rolled_forward(self) -> dict[int, Period]:
        """By row: what lies between two dated balances happened between their dates."""
        balances = [
            (index, self._as_a_close(self._dates.instant(day)))
            for index, when in enumerate(self._rows)
            if (day := when.date) and not when.months and self._labels[index].block.cells
        ]
        found: dict[int, Period] = {}
        for (first, opening), (last, closing) in pairwise(balances):
            if opening.end < closing.end:
                between = self._dates.calendar.label(Span(opening.end + DAY, closing.end))
                found |= dict.fromkeys(range(first + 1, last), between)
        for first, balance in balances if found else ():
            index = first + 1
            while index not in found and self._is_undated_data(index):
                found[index] = balance
                index += 1
        return found

    def _is_undated_data(self, index: int) -> bool:
        return index < len(self._rows) and not self._rows[index].year

    def _at_an_edge(
        self, label: str, own: When, periods: list[Period | None]
    ) -> list[Period | None]:
        """An opening or a closing balance stands in the column of the period that it bounds."""
        if _OPENING.search(label) or own.day == 1:
            return [period and self._dates.opening(period) for period in periods]
        if own.day:
            return [period and self._edge_on(own, period) for period in periods]
        if _CLOSING.search(label):
            return [period and period.closing for period in periods]
        return periods

    def _edge_on(self, day: When, period: Period) -> Period | None:
        """For "Balance at March 31", with no year."""
        opening = self._dates.opening(period)
        is_opening = opening and opening.end.month == day.month != period.end.month
        return opening if is_opening else period.closing


def _filled(when: When, outer: When) -> When:
    """With what it leaves unsaid taken from the words further out."""
    if outer == _UNSAID or when == _UNSAID:
        return outer if when == _UNSAID else when
    takes_day = not (when.month or when.quarter)
    return replace(
        when,
        year=when.year or outer.year,
        month=outer.month if takes_day else when.month,
        day=outer.day if takes_day else when.day,
        quarter=outer.quarter if takes_day and not outer.month else when.quarter,
        months=when.months or outer.months,
        weeks=when.weeks if when.months else outer.weeks,
    )


@lru_cache(maxsize=2048)
def _agreed(text: str) -> When:
    """What all the periods in a caption share: "as of December 31" in "2024 and 2023"."""
    if not _MAY_BE_DATED.search(text) and "ended" not in text.lower():
        return _UNSAID
    whens = [found.when for found in periods_in(text) if found.when.quarters_back is None]

    def only(name: str) -> int | None:
        values = {getattr(when, name) for when in whens} - {None}
        return values.pop() if len(values) == 1 else None

    is_one_day = only("month") and only("day")
    has_years = any(when.year for when in whens)
    return When(
        year=only("year") if is_one_day or not any(when.month for when in whens) else None,
        quarter=only("quarter"),
        months=only("months"),
        month=only("month") if is_one_day else None,
        day=only("day") if is_one_day else None,
        weeks=None if has_years else only("weeks"),
    )


def _latest(header: str) -> When:
    """A header that names two periods, as "2025 vs. 2024" does, is for the later."""
    whens = [found.when for found in periods_in(header) if found.when.year]
    return max(whens, key=lambda when: (when.year, when.month or 0), default=_UNSAID)


@lru_cache(maxsize=4096)
def _own(label: str) -> When:
    """The period that a label gives its row. One in a name, as in "Notes due 2028", is none."""
    if not _MAY_BE_DATED.search(label) or _NOT_ITS_DATE.search(label):
        return _UNSAID
    found = periods_in(label)
    if len(found) != 1:
        return _UNSAID
    before, after = label[: found[0].start], label[found[0].end :]
    when = found[0].when
    if when.day:
        return when if "$" not in before else _UNSAID
    is_alone = len(before) + len(after) < 4 or (not before and after.endswith(":"))
    return when if is_alone or (before and not after and _BEFORE_A_DATE.search(before)) else _UNSAID
