"""Periods as people name them, and where they fall in a company's fiscal calendar."""

import re
from dataclasses import dataclass, fields, replace
from datetime import date, timedelta

from tieout.parsing.models import Cover

_QUARTER_DAYS = 365.25 / 4
# Quarters of 12 and 16 weeks end up to a month from an even division of the year.
_NEAR_QUARTER_END = 24


@dataclass(frozen=True, slots=True)
class When:
    """A period as far as the words say it."""

    year: int | None = None
    quarter: int | None = None
    months: int | None = None
    month: int | None = None
    day: int | None = None
    quarters_back: int | None = None
    """4 for "a year earlier", 1 for "sequentially"."""


@dataclass(frozen=True, slots=True)
class Mention:
    start: int
    end: int
    when: When


@dataclass(frozen=True, slots=True)
class Period:
    last_quarter: int
    """Four times the fiscal year, plus 0 to 3."""
    months: int | None = None
    """None for a balance, or when the length is not said."""
    is_event: bool = False
    """A date or month inside that quarter, and not its end."""

    def __str__(self) -> str:
        year, quarter = divmod(self.last_quarter, 4)
        if quarter == 3 and self.months in (12, None) and not self.is_event:
            return f"FY{year}"
        length = f"{self.months} months to " if self.months not in (3, None) else ""
        return f"{length}Q{quarter + 1} FY{year}"

    def is_same(self, other: "Period") -> bool:
        lengths = {self.months, other.months} - {None}
        same_end = (self.last_quarter, self.is_event) == (other.last_quarter, other.is_event)
        return same_end and len(lengths) <= 1

    def contains(self, other: "Period") -> bool:
        months_after = 3 * (self.last_quarter - other.last_quarter)
        return 0 <= months_after <= (self.months or 3) - (other.months or 3)


@dataclass(frozen=True, slots=True)
class Calendar:
    """A company's fiscal quarters, counted from the end of one filing's period."""

    end: date
    now: int
    is_interim: bool = False

    @classmethod
    def of(cls, cover: Cover) -> "Calendar":
        end = cover.period_end or cover.filed or cover.signed or date.max
        year = cover.fiscal_year or (end - timedelta(days=10)).year
        is_interim = not cover.form.upper().startswith(("10-K", "10K", "20-F"))
        quarter = {"Q1": 0, "Q2": 1, "Q3": 2}.get(cover.fiscal_period or "", 3)
        if is_interim and cover.fiscal_period is None:
            quarter = ((end - timedelta(days=10)).month - 1) // 3
        return cls(end, 4 * year + quarter, is_interim)

    @property
    def current(self) -> Period:
        return Period(self.now, None if self.is_interim else 12)

    def spanning(self, start: date | None, end: date) -> Period:
        quarters = (end - self.end).days / _QUARTER_DAYS
        months = 3 * round((end - start).days / _QUARTER_DAYS) if start else None
        if abs(quarters - round(quarters)) * _QUARTER_DAYS > _NEAR_QUARTER_END or months == 0:
            return Period(self.now - int(-quarters // 1), is_event=True)
        return Period(self.now + round(quarters), months)

    def resolve(self, when: When, latest: int | None = None) -> Period:
        """With no year said, the last such period that ends by the quarter `latest`."""
        latest = self.now if latest is None else latest
        if when.month:
            return self._dated(when, latest)
        quarter = when.quarter or {6: 2, 9: 3, 12: 4}.get(when.months or 0)
        if when.year and not quarter and not when.months:
            return Period(4 * when.year + 3, 12)
        if when.year:
            return Period(4 * when.year + (quarter - 1 if quarter else self.now % 4), when.months)
        last = latest - (latest - quarter + 1) % 4 if quarter else latest
        return Period(last - (when.quarters_back or 0), when.months or self.current.months)

    def earlier(self, period: Period, base: When | None) -> list[Period]:
        """What a figure for `period` is compared with, the likeliest first."""
        last = period.last_quarter
        if base is None:
            year_end = [Period(last - last % 4 - 1)] if period.months is None else []
            return [*year_end, replace(period, last_quarter=last - 4)]
        if base.year and base == When(base.year):
            same_part = replace(period, last_quarter=4 * base.year + last % 4)
            return [same_part, *([Period(4 * base.year + 3)] if period.months is None else [])]
        if base.year or base.month or base.quarter:
            found = self.resolve(replace(base, quarters_back=None), last - 1)
            return [replace(found, months=base.months or period.months)]
        return [replace(period, last_quarter=last - (base.quarters_back or 4))]

    def _dated(self, when: When, latest: int) -> Period:
        def in_year(year: int) -> Period:
            day = date(year, when.month or 1, 1) + timedelta(days=(when.day or 22) - 1)
            period = self.spanning(None, min(day, date.max))
            return period if period.is_event else replace(period, months=when.months)

        if when.year:
            return in_year(when.year)
        newest = min(self.end.year, date.max.year - 1)
        periods = [in_year(newest - back) for back in range(3)]
        return next((period for period in periods if period.last_quarter <= latest), periods[0])


_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_MONTH = (
    r"(?-i:January|February|March|April|May|June|July|August|September|October|November|December"
    r"|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b\.?|JANUARY|FEBRUARY|MARCH|APRIL|JUNE"
    r"|JULY|AUGUST|SEPTEMBER|OCTOBER|NOVEMBER|DECEMBER)"
)
_YEAR = r"(?:19[6-9]\d|20[0-7]\d)"
_ORDINALS = {
    "first": 1,
    "second": 2,
    "third": 3,
    "fourth": 4,
    "1st": 1,
    "2nd": 2,
    "3rd": 3,
    "4th": 4,
}
_FIXED = {
    r"(?:three|six|nine)-? and (?:six|nine|twelve)[- ]months?(?: periods?)?": When(),
    r"(?:the )?same (?:period|quarter)|(?:comparable|corresponding) (?:period|quarter)s?": When(),
    r"(?:prior|previous|preceding|last) (?:fiscal )?year[- ]end": When(quarter=4),
    r"(?:a |one )?year[- ](?:ago|earlier|before)(?: quarter| period)?"
    r"|(?:prior|previous|preceding|last)[- ](?:fiscal )?year(?: quarter| period)?"
    r"|year[- ](?:over|on|to)[- ]year|y/y|yoy": When(quarters_back=4),
    r"(?:prior|previous|preceding) quarter|sequential(?:ly)?|quarter[- ](?:over|on)[- ]quarter"
    r"|q/q|qoq": When(quarters_back=1),
    r"(?:fiscal )?year[- ]end|(?:end|close) of the (?:fiscal )?year": When(quarter=4),
    r"(?:first )?(?:three|3)[- ]months?(?: periods?)?|(?:13|thirteen)[- ]weeks?": When(months=3),
    r"(?:first )?(?:six|6)[- ]months?(?: periods?)?|(?:26|twenty-six)[- ]weeks?"
    r"|first[- ]half|half[- ]year|h1|1h": When(months=6),
    r"(?:first )?(?:nine|9)[- ]months?(?: periods?)?|(?:39|thirty-nine)[- ]weeks?"
    r"|first three quarters|9m": When(months=9),
    r"(?:twelve|12)[- ]months(?= end)|(?:fiscal )?years?(?= end(?:ed|ing))|full[- ]year"
    r"|5[23][- ]weeks?(?= end)": When(months=12),
    r"quarter[- ]end|year[- ]to[- ]date|ytd": When(),
    r"quarters?(?! of (?:a|all|its|total)\b)": When(months=3),
}
_PART = re.compile(
    rf"""(?<![\w$.,])(?:
    (?P<iso>{_YEAR}-\d\d-\d\d)
    |(?P<slashed>\d\d?/\d\d?/(?:{_YEAR}|\d\d))
    |(?:(?P<day_first>[0-3]?\d)\ )?(?P<month>{_MONTH})(?:\ (?P<day>[0-3]?\d)(?:st|nd|rd|th)?\b)?
        (?:,?\ ?(?P<month_year>{_YEAR}))?
    |(?:f?q(?P<q>[1-4])|(?P<q_first>[1-4])q)(?:[-\ ]?(?:fy)?['’]?(?P<q_year>{_YEAR})
        |(?:[-\ ]?fy\ ?['’]?|\ ?['’])?(?P<q_short>\d\d))?
    |(?P<ordinal>{"|".join(_ORDINALS)})[-\ ](?:fiscal\ )?quarters?
    |(?:fy|fiscal(?:[-\ ]years?)?)[-\ ]?['’]?(?P<fiscal>{_YEAR}|\d\d)[ae]?
    |(?<!due\ )(?<!act\ of\ )(?P<year>{_YEAR})(?!\ (?:stores|employees|units|million|plan|notes))
    |{"|".join(f"(?P<fixed{n}>(?-x:{pattern}))" for n, pattern in enumerate(_FIXED))}
    )(?![\w%]|[.,]\d{{1,3}}\b)""",
    re.VERBOSE | re.IGNORECASE,
)
_JOINED = re.compile(
    r"(?i)(?:['’]s|[ ,-]|\b(?:of|in|the|ended|ending|end|on|that|fiscal|period)\b)*"
)
_LISTED = re.compile(r",? (?:and )?")


def mentions_in(text: str) -> list[Mention]:
    """Each period named, with its parts joined: "the second quarter of fiscal 2024" is one."""
    found: list[Mention] = []
    for match in _PART.finditer(text):
        when = _read(match)
        last = found[-1] if found else None
        gap = text[last.end : match.start()] if last else ""
        if last and _JOINED.fullmatch(gap) and (joined := _joined(last.when, when, gap)):
            found[-1] = Mention(last.start, match.end(), joined)
            continue
        if last and match["year"] and _LISTED.fullmatch(gap):
            when = replace(last.when, year=when.year)
        found.append(Mention(*match.span(), when))
    return found


def without(mentions: list[Mention], text: str) -> str:
    """The text with each mention blanked out, and every position kept."""
    for mention in mentions:
        text = text[: mention.start] + "\0" * (mention.end - mention.start) + text[mention.end :]
    return text


def _joined(first: When, second: When, gap: str) -> When | None:
    # "Year over year in 2025" names two periods, and "the prior-year second quarter" one.
    if second.quarters_back or (first.quarters_back and (second.year or gap != " ")):
        return None
    said = {}
    for field in fields(When):
        values = {getattr(first, field.name), getattr(second, field.name)} - {None}
        if len(values) > 1:
            return None
        said[field.name] = next(iter(values), None)
    return When(**said)


def _read(match: re.Match[str]) -> When:
    if match["iso"] or match["slashed"]:
        parts = [int(part) for part in re.split("[-/]", match[0])]
        year, month, day = parts if match["iso"] else (parts[2], *parts[:2])
        if month > 12:
            month, day = day, month
        return When(_year(str(year)), month=min(month, 12), day=day)
    if match["month"]:
        month = _MONTHS.index(match["month"][:3].lower()) + 1
        day = int(match["day"] or match["day_first"] or 0)
        return When(_year(match["month_year"]), month=month, day=day or None)
    if quarter := match["q"] or match["q_first"]:
        return When(_year(match["q_year"] or match["q_short"]), int(quarter), 3)
    if match["ordinal"]:
        return When(quarter=_ORDINALS[match["ordinal"].lower()], months=3)
    if written := match["fiscal"] or match["year"]:
        return When(_year(written))
    return next(when for n, when in enumerate(_FIXED.values()) if match[f"fixed{n}"])


def _year(written: str | None) -> int | None:
    if written is None:
        return None
    year = int(written)
    return year if year > 99 else year + (2000 if year < 80 else 1900)
