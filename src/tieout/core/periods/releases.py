"""Learns the fiscal calendar of a document without tags, from its words and column heads."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from itertools import islice

from tieout.core.periods.fiscal import FiscalCalendar, ending_year
from tieout.core.periods.mentions import periods_in, read_heading
from tieout.core.periods.models import DAY, SLIP_DAYS, When, month_end, months_on

_LONGEST_WAIT = 120 * DAY
"""From a quarter's end to the release of its results."""
_USUAL_WAIT = 45 * DAY
_ENDED = re.compile(r"(?i)\bended(?: on)? $")
_DATELINE = re.compile(r"(?:^|[,(–—/-] ?)$")
_OPENING_LINES = 20
_ENOUGH_MENTIONS = 300
_EARLY_YEAR_ENDS = (1, 2, 3)
"""A year that ends in these months may be named for the year before, as most retailers' are."""


def calendar_of_release(
    prose: Sequence[str], headings: Iterable[str], issued: date | None = None
) -> FiscalCalendar:
    """Its `latest` is the quarter reported. It is empty when the document does not settle that.

    `prose` is in reading order, since the headline and the lead name the quarter before any
    comparison or outlook does. `headings` are the heads of the tables' columns.
    """
    said = [mention.when for text in prose for mention in periods_in(text)]
    heads = [when for text in headings if (when := read_heading(text))]
    issued = issued or _dateline(prose)
    end = _close_reported(said, heads, _days_after(_ENDED, prose), issued)
    end = end or _close_supposed(prose, [*said, *heads], issued)
    quarter = end and _quarter_closed(end, said, heads)
    year = end and quarter and _year_announced(end, quarter, [*said, *heads])
    if not (end and quarter and year):
        return FiscalCalendar()
    return FiscalCalendar.ending(end, year, quarter)


def calendar_of_report(
    prose: Iterable[str], headings: Iterable[str], end: date, *, is_annual: bool
) -> FiscalCalendar:
    """For an annual or interim report from before tags, whose cover gives the `end`."""
    heads = [when for text in set(headings) if (when := read_heading(text))]
    said = (mention.when for text in prose for mention in periods_in(text))
    whens = [*heads, *islice(said, _ENOUGH_MENTIONS)]
    quarter = 4 if is_annual else _quarters_to_date(end, whens) or 1
    possible = _possible_years(end, quarter)
    return FiscalCalendar.ending(end, _year_most_named(possible, whens) or possible[0], quarter)


def _days_after(opening: re.Pattern[str], prose: Sequence[str]) -> list[When]:
    return [
        mention.when
        for text in prose
        for mention in periods_in(text)
        if mention.when.date and opening.search(text, 0, mention.start)
    ]


def _dateline(prose: Sequence[str]) -> date | None:
    """As in "DALLAS (July 22, 2025)", for an exhibit that has no cover to date it."""
    days = _days_after(_DATELINE, prose[:_OPENING_LINES])
    return next((when.date for when in days if not when.months), None)


def _close_reported(
    said: Sequence[When], heads: Sequence[When], ended: Sequence[When], issued: date | None
) -> date | None:
    """The latest day that ends a period of results. An outlook's periods end later."""
    spans = [when for when in (*heads, *said) if when.months]
    close = None
    for whens in (spans, ended, heads):
        ends = Counter(day for when in whens if (day := when.date))
        if issued:
            recent = [day for day in ends if issued - _LONGEST_WAIT <= day < issued]
        else:
            # Results fill many columns, and an outlook few.
            recent = [day for day in ends if ends[day] * 3 >= max(ends.values())]
        # The surer kind of date may be only a mention of the quarter before.
        if recent and (close is None or (issued and _is_a_quarter(max(recent) - close))):
            close = max(recent)
    return close


def _is_a_quarter(time: timedelta) -> bool:
    return abs(time.days - 91) <= SLIP_DAYS


def _close_supposed(prose: Sequence[str], whens: list[When], issued: date | None) -> date | None:
    """With no date, a quarter is the calendar's if that has just ended, and none is "fiscal"."""
    named = [(when.quarter, when.year) for when in whens if when.quarter and when.months == 3]
    year = next((year for quarter, year in named if year and quarter == named[0][0]), None)
    if not (issued and year):
        return None
    end = month_end(year, 3 * named[0][0])
    is_fiscal = any(re.search(r"(?i)\bfiscal\b", text) for text in prose[:_OPENING_LINES])
    return end if end < issued <= end + _USUAL_WAIT and not is_fiscal else None


def _quarter_closed(end: date, said: Sequence[When], heads: Sequence[When]) -> int | None:
    at_the_close = [when for when in (*heads, *said) if when.date == end]
    if named := next((when.quarter for when in at_the_close if when.quarter), None):
        return named
    # Some companies print the last twelve months in every quarter, beside the year to date.
    if to_date := _quarters_to_date(end, at_the_close):
        return to_date
    leading = next((when.quarter for when in said if when.quarter and when.months == 3), None)
    return leading or (4 if any(when.months == 12 for when in at_the_close) else None)


def _quarters_to_date(end: date, whens: Sequence[When]) -> int | None:
    lengths = {when.months for when in whens if (when.month, when.day) == (end.month, end.day)}
    return next((months // 3 for months in (9, 6) if months in lengths), None)


def _possible_years(end: date, quarter: int) -> tuple[int, ...]:
    """What the fiscal year of this close may be called, the usual name first."""
    year_end = months_on(end, 12 - 3 * quarter)
    usual = ending_year(year_end)
    is_early = year_end.year == usual and year_end.month in _EARLY_YEAR_ENDS
    return (usual, usual - 1) if is_early else (usual,)


def _year_announced(end: date, quarter: int, whens: Sequence[When]) -> int | None:
    possible = _possible_years(end, quarter)
    for when in whens:
        is_this_period = when.quarter == quarter or (quarter == 4 and when.months in (None, 12))
        year = when.fiscal_year if when.date == end else None if when.month else when.year
        if is_this_period and year in possible:
            return year
    # A March year is seldom named for its start, unless the release has said so.
    is_open = possible[1:] and months_on(end, 12 - 3 * quarter).month != 3
    return _year_most_named(possible, whens) if is_open else possible[0]


def _year_most_named(possible: Sequence[int], whens: Sequence[When]) -> int | None:
    named = Counter(when.year for when in whens if not when.month)
    return max((year for year in possible if named[year]), key=named.__getitem__, default=None)
