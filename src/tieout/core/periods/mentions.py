"""Finds periods as people name them: "FY24", "2Q23", "the six months ended June 30, 2023"."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from datetime import date
from functools import lru_cache
from itertools import pairwise

from tieout.core.periods.models import When


@dataclass(frozen=True, slots=True)
class Mention:
    start: int
    end: int
    when: When


MONTH_NAMES = (
    "January", "February", "March", "April", "May", "June", "July", "August", "September",
    "October", "November", "December",
)  # fmt: skip
_MONTH_NUMBERS = {name[:3].lower(): number for number, name in enumerate(MONTH_NAMES, 1)}
_ANY_MONTH = "|".join(MONTH_NAMES) + r"|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b\.?"
MONTH = rf"(?:(?-i:{_ANY_MONTH})|(?i:{_ANY_MONTH})(?=,?\s?\d))"
"""A pattern. In other cases of letter a number must follow, since "may" and "march" are verbs."""
_YEAR = r"(?:19[6-9]\d|20[0-7]\d)"
_ORDINALS = ("first", "second", "third", "fourth", "1st", "2nd", "3rd", "4th")
_WEEKS = {
    "twelve": 12, "thirteen": 13, "fourteen": 14, "sixteen": 16, "seventeen": 17,
    "twenty-four": 24, "twenty-six": 26, "twenty-seven": 27, "twenty-eight": 28, "thirty-six": 36,
    "thirty-nine": 39, "forty": 40, "fifty-two": 52, "fifty-three": 53,
}  # fmt: skip
_WEEK_COUNTS = "|".join([*_WEEKS, *map(str, _WEEKS.values())])
_LATEST = r"(?:latest|most recent(?:ly (?:completed|reported))?)(?: reported)?"
_FIXED = {
    r"(?:three|six|nine)-? and (?:six|nine|twelve)[- ]months?(?: periods?)?": When(),
    r"(?:the )?same (?:period|quarter)|(?:comparable|corresponding) (?:period|quarter)s?": When(),
    r"(?:prior|previous|preceding|last) (?:fiscal )?year[- ]end": When(quarter=4),
    r"two years (?:ago|earlier|before)": When(quarters_back=8),
    r"(?:a |one )?year[- ](?:ago|earlier|before)(?: quarter| period)?"
    r"|(?:prior|previous|preceding)[- ](?:fiscal )?year(?: quarter| period)?"
    r"|year[- ](?:over|on|to)[- ]year|y/y|yoy": When(quarters_back=4),
    r"last[- ](?:fiscal |full )?year": When(quarters_back=4, is_last=True),
    r"(?:prior|previous|preceding|linked)[- ]quarter|sequential(?:ly)?"
    r"|quarter[- ](?:over|on)[- ]quarter|q/q|qoq": When(quarters_back=1),
    r"(?:last|final) (?:fiscal )?quarter(?= of)": When(quarter=4, months=3),
    r"last (?:fiscal )?quarter": When(months=3, quarters_back=1, is_last=True),
    rf"{_LATEST} (?:fiscal )?quarter": When(months=3, is_last=True),
    rf"{_LATEST} (?:fiscal |full )?year": When(months=12, is_last=True),
    r"(?:next|coming|upcoming) (?:fiscal )?quarter": When(months=3, quarters_back=-1),
    r"(?:next|coming|upcoming) (?:fiscal )?year": When(quarters_back=-4),
    r"(?:fiscal )?year[- ]end|(?:end|close) of the (?:fiscal )?year": When(quarter=4),
    r"(?:trailing|last|past)[- ](?:(?:twelve|12)[- ]months?(?: period)?|(?:four|4)[- ]quarters)"
    r"|ttm|ltm": When(months=12, is_running=True),
    r"year[- ]to[- ]date|ytd|so far this year": When(is_running=True),
    r"(?:this|current) (?:fiscal )?year": When(quarters_back=0),
    r"(?:second|back)[- ]half": When(quarter=4, months=6),
    r"(?:first )?(?:three|3)[- ]months?(?: periods?)?": When(months=3),
    r"(?:first )?(?:six|6)[- ]months?(?: periods?)?|first[- ]half|half[- ]year"
    r"|two (?:fiscal )?quarters(?= end)": When(months=6),
    r"(?:first )?(?:nine|9)[- ]months?(?: periods?)?|first three quarters|9m"
    r"|three (?:fiscal )?quarters(?= end)": When(months=9),
    r"(?:twelve|12)[- ]months?(?: periods?)?(?= end)|(?:fiscal )?years?(?= end(?:ed|ing))"
    r"|full[- ](?:fiscal )?year(?! ?['’]?\d\d\b)": When(months=12),
    r"quarter[- ]end": When(),
    r"(?<!\ba )(?<!one-)(?<!three[- ])quarter(?:s|ly period)?(?! of (?:a|all|its|total)\b)": When(
        months=3
    ),
}
_PART = re.compile(
    rf"""(?<![\w$€£¥.,])(?=\w)(?:
    (?P<iso>{_YEAR}-\d\d-\d\d)
    |(?P<slashed>\d\d?/\d\d?/(?:{_YEAR}|\d\d)|\d\d?\.\d\d?\.{_YEAR})
    |(?:(?P<day_first>[0-3]?\d)(?:\ ?(?:st|nd|rd|th))?[-\ ](?:day\ of\ )?)?(?P<month>{MONTH})
        (?:\ ?(?P<day>[0-3]?\d)(?:\ ?(?:st|nd|rd|th))?\b)?(?:\ ?[-,]?\ ?(?P<month_year>{_YEAR}))?
        (?(day_first)(?:-(?P<short_year>\d\d))?)
    |(?:f?q(?P<q>[1-4])|(?P<q_first>[1-4])f?q|(?P<half>h[12]|[12]h)|(?P<nine>9m)(?=-?\d))
        (?:[-\ ]?(?:fy)?['’]?(?P<part_year>{_YEAR})
        |(?:[-\ ]?fy\ ?['’]?|\ ?['’]|-)?(?P<part_short>\d\d))?(?<!\bh[12]\d\d)
    |(?P<ordinal>{"|".join(_ORDINALS)})[-\ ](?:fiscal\ )?(?:quarters?|qtr\b\.?)
    |(?:fy|fiscal(?:[-\ ]years?)?)[-\ ]?['’]?(?P<fiscal>{_YEAR}|\d\d)[ae]?(?:q(?P<q_last>[1-4]))?
    |(?:cy|calendar(?:[-\ ]years?)?)[-\ ]?['’]?(?P<calendar>{_YEAR}|\d\d)[ae]?
    |(?P<weeks>{_WEEK_COUNTS})[-\ ]weeks?(?:\ periods?)?(?!\ (?:high|low))
    |(?<!due\ )(?<!act\ of\ )(?P<year>{_YEAR})(?-i:[AE])?
        (?!\ (?:stores|employees|units|shares|[mb]illion|plan|notes))
    |{"|".join(f"(?P<fixed{n}>(?-x:{pattern}))" for n, pattern in enumerate(_FIXED))}
    )(?![\w%]|[.,]\d{{1,3}}\b)""",
    re.VERBOSE | re.IGNORECASE,
)
_FIXED_BY_GROUP = {f"fixed{n}": when for n, when in enumerate(_FIXED.values())}
_JOINED = re.compile(
    r"(?i)(?:['’]s|[ ,-]|\b(?:of|in|the|ended|ending|end|on|that|which|fiscal|period)\b)*"
)
_PAIRED = re.compile(r"(?i) (?:and|&) (?:the )?")
_TWO_DIGITS = re.compile(r"\d\d")
# In a sentence, the number after "Q2" may be an amount. At the end of a heading it is the year.
_YEAR_APART = re.compile(r"(?i)\b(q[1-4]|h[12]|9m)[/ ](\d\d)\W*$")
_LISTED = re.compile(r",? (?:and )?")


@lru_cache(maxsize=4096)
def periods_in(text: str) -> tuple[Mention, ...]:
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
            when = replace(last.when, year=when.year, fiscal_year=None)
        found.append(Mention(*match.span(), when))
    # "The third quarter and first nine months of 2023" are both of 2023.
    for at, (first, second) in enumerate(pairwise(found)):
        is_a_part = first.when.quarter and not first.when.year and not first.when.quarters_back
        if is_a_part and not second.when.month and _PAIRED.fullmatch(text, first.end, second.start):
            found[at] = replace(first, when=replace(first.when, year=second.when.year))
    return tuple(found)


@lru_cache(maxsize=4096)
def read_heading(text: str) -> When | None:
    """The one period of a column's stacked heads, whatever stands between its parts.

    None when they name no period, or two, as "2025 vs. 2024" does.
    """
    whole: When | None = None
    for match in _PART.finditer(_YEAR_APART.sub(r"\1-\2", " ".join(text.split()))):
        whole = _merged(whole, _read(match)) if whole else _read(match)
        if whole is None:
            return None
    return whole


def dates_in(text: str) -> list[date]:
    """Each day that is written out whole."""
    return [day for match in _PART.finditer(text) if (day := _read(match).date)]


def months_in(text: str) -> list[tuple[int, int]]:
    """Each month that is named with its year, as (year, month)."""
    said = (mention.when for mention in periods_in(text))
    return [(when.year, when.month) for when in said if when.year and when.month]


def years_in(text: str) -> list[int]:
    """Each year named, fiscal or of a date: "FY25" and "March 2025" are both 2025."""
    whens = (mention.when for mention in periods_in(text)) if _TWO_DIGITS.search(text) else ()
    return [year for when in whens for year in (when.fiscal_year, when.year) if year]


def without(mentions: Iterable[Mention], text: str) -> str:
    """The text with each mention blanked out, and every position kept."""
    for mention in mentions:
        text = text[: mention.start] + "\0" * (mention.end - mention.start) + text[mention.end :]
    return text


def _joined(first: When, second: When, gap: str) -> When | None:
    # "Year over year in 2025" names two periods, and "the prior-year second quarter" one.
    if second.quarters_back is not None:
        is_its_year = second.is_last or second.quarters_back <= 0
        is_a_part = (first.quarter or first.months) and not first.year and not second.months
        return _merged(first, second) if is_its_year and is_a_part and "of" in gap else None
    if first.quarters_back is not None and (second.year or gap not in (" ", "'s ", "’s ")):
        return None
    # "Results for the second quarter - July 31, 2025" has a dateline, and not the quarter's end.
    is_named_then_dated = (first.year or first.quarter) and not first.month and second.day
    is_told_on = first.months and second.day and gap.strip()
    if (is_named_then_dated or is_told_on) and "end" not in gap.lower():
        return None
    if first.year and not first.month and second.month and not second.year and "end" in gap.lower():
        first = replace(first, fiscal_year=first.year)  # It may end in the year before its name.
    return _merged(first, second)


def _merged(first: When, second: When) -> When | None:
    """What the two say together, or None if they disagree."""
    if first.year and not first.month and second.year and second.month:
        first = replace(first, year=None, fiscal_year=first.year)
    said = {}
    for field in fields(When):
        values = {getattr(first, field.name), getattr(second, field.name)} - {None}
        if len(values) > 1:
            return None
        said[field.name] = next(iter(values), None)
    return When(**said)


def _read(match: re.Match[str]) -> When:
    if fixed := _FIXED_BY_GROUP.get(match.lastgroup or ""):
        return fixed
    if match["iso"] or match["slashed"]:
        parts = [int(part) for part in re.split("[-/.]", match[0])]
        year, month, day = parts if match["iso"] else (parts[2], *parts[:2])
        if month > 12:
            month, day = day, month
        return When(_year(str(year)), month=min(month, 12), day=day)
    if match["month"]:
        day = int(match["day"] or match["day_first"] or 0)
        month = _MONTH_NUMBERS[match["month"][:3].lower()]
        return When(_year(match["month_year"] or match["short_year"]), month=month, day=day or None)
    if counted := match["weeks"]:
        weeks = _WEEKS.get(counted.lower()) or int(counted)
        return When(months=3 * round(weeks / 13), weeks=weeks)
    if match["calendar"]:
        return When(_year(match["calendar"]), is_calendar=True)
    return _part_of_a_year(match)


def _part_of_a_year(match: re.Match[str]) -> When:
    year = _year(match["part_year"] or match["part_short"] or match["fiscal"] or match["year"])
    if quarter := match["q"] or match["q_first"] or match["q_last"]:
        return When(year, quarter=int(quarter), months=3)
    if match["ordinal"]:
        return When(quarter=_ORDINALS.index(match["ordinal"].lower()) % 4 + 1, months=3)
    if match["half"]:
        return When(year, quarter=4 if "2" in match["half"] else None, months=6)
    return When(year, months=9 if match["nine"] else None)


def _year(written: str | None) -> int | None:
    if written is None:
        return None
    year = int(written)
    return year if year > 99 else year + (2000 if year < 80 else 1900)
