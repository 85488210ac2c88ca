"""What a table's header, label or caption says of a period, and how the three are put together."""

import re
from dataclasses import replace
from datetime import date
from functools import lru_cache

from tieout.core.periods.mentions import Mention, periods_in, read_heading
from tieout.core.periods.models import Span, When

UNSAID = When()

_MAY_BE_DATED = re.compile(r"\d\d|q[1-4]|uarter|UARTER|onths|ONTHS|y 1\b|nded|NDED|Q[1-4]")
_BEFORE_A_YEAR = re.compile(
    r"(?:\b(?:balances?|at|of|on|ended|for|the|in|fiscal)|[,:(–—-])\W*$", re.I
)
_NOT_ITS_DATE = re.compile(
    r"\b(?:due|matur|expir|(?:issued|into) (?:in|on)|notes|after|prior to)", re.I
)
_THROUGH = re.compile(r",? ?(?:to|through|thru|[-–—]) ?", re.I)
_SPACED_YEAR = re.compile(r"(?:(?<=Q[1-4])|(?<=[1-4]Q)) (?=\d\d\b)")
_YEAR = re.compile(r"(?:19|20)\d\d")
_NAMED_FOR_A_YEAR = re.compile(
    r"(?: [A-Z][\w-]+){0,4} (?:Plan|Program|Initiative|Notes)\b| acquisitions?\b"
)


@lru_cache(maxsize=2048)
def of_column(stack: tuple[str, ...]) -> When:
    """A header that names two periods, as "2025 vs. 2024" does, is for the later."""
    header = _SPACED_YEAR.sub("'", " ".join(stack))
    if not _MAY_BE_DATED.search(header):
        return UNSAID
    when = read_heading(header)
    if when is None:
        dated = [found.when for found in periods_in(header) if found.when.year]
        when = max(
            dated, key=lambda when: (when.year, when.month or 0, when.quarter or 0), default=UNSAID
        )
    # "2024" above "Shares" is a year, though "2024 shares" is not.
    year = next(map(int, filter(_YEAR.fullmatch, stack)), None)
    return replace(when, year=year) if year and not when.year else when


@lru_cache(maxsize=4096)
def of_label(label: str) -> When:
    """The period that a label gives its row. One in a name, as in "Notes due 2028", is none."""
    if not _MAY_BE_DATED.search(label) or _NOT_ITS_DATE.search(label):
        return UNSAID
    found = periods_in(label)
    if len(found) != 1:
        return UNSAID
    when, before, after = found[0].when, label[: found[0].start], label[found[0].end :]
    if when.day:
        return UNSAID if "$" in before else when
    is_alone = len(before) + len(after) < 4 or (not before and after.endswith(":"))
    return when if is_alone or (not after and _BEFORE_A_YEAR.search(before)) else UNSAID


@lru_cache(maxsize=2048)
def of_caption(text: str, year: int | None = None) -> When:
    """What all its periods share, or all those of one year if it names that year."""
    if not _MAY_BE_DATED.search(text):
        return UNSAID
    whens = [
        found.when
        for found in periods_in(text)
        if found.when.quarters_back is None and not _is_in_a_name(found, text)
    ]
    if year and any(when.year == year for when in whens):
        whens = [when for when in whens if when.year in (year, None)]

    def only(name: str) -> int | None:
        values = {getattr(when, name) for when in whens} - {None}
        return values.pop() if len(values) == 1 else None

    is_one_day = only("month") and only("day")
    return When(
        year=only("year") if is_one_day or not any(when.month for when in whens) else None,
        quarter=only("quarter"),
        months=only("months"),
        month=only("month") if is_one_day else None,
        day=only("day") if is_one_day else None,
        weeks=None if any(when.year for when in whens) else only("weeks"),
    )


def _is_in_a_name(found: Mention, text: str) -> bool:
    """As the year is in "the 2022 Restructuring Plan", and in "our 2021 acquisitions"."""
    is_bare_year = _YEAR.fullmatch(text, found.start, found.end)
    return bool(is_bare_year and _NAMED_FOR_A_YEAR.match(text, found.end))


@lru_cache(maxsize=4096)
def from_day_to_day(text: str) -> Span | None:
    """Such as "July 1 to July 21, 2023"."""
    if not _MAY_BE_DATED.search(text):
        return None
    found = periods_in(text)
    years = {mention.when.year for mention in found} - {None}
    for first, last in zip(found[-2:-1], found[-1:], strict=False):
        if _THROUGH.fullmatch(text, first.end, last.start) and years:
            end = _day(last.when, years.pop() if len(years) == 1 else None)
            start = end and _day(first.when, end.year - ((first.when.month or 0) > end.month))
            if start and end and start <= end:
                return Span(start, end)
    return None


def _day(when: When, year: int | None) -> date | None:
    return replace(when, year=when.year or year).date


def filled(when: When, outer: When) -> When:
    """With what it leaves unsaid taken from the words further out."""
    if outer is UNSAID or when is UNSAID:
        return outer if when is UNSAID else when
    takes_day = not (when.month or when.quarter)
    return When(
        year=when.year or outer.year,
        month=outer.month if takes_day else when.month,
        day=outer.day if takes_day else when.day,
        quarter=outer.quarter if takes_day and not outer.month else when.quarter,
        months=when.months or outer.months,
        weeks=when.weeks if when.months else outer.weeks,
        is_running=when.is_running,
        is_calendar=when.is_calendar,
        quarters_back=when.quarters_back,
    )
