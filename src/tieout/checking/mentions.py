"""Finds periods as people name them: "FY24", "2Q23", "the six months ended June 30, 2023"."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from itertools import pairwise

from tieout.checking.periods import When


@dataclass(frozen=True, slots=True)
class Mention:
    start: int
    end: int
    when: When


_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?-i:January|February|March|April|May|June|July|August|September|October|November|December"
    r"|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b\.?|JANUARY|FEBRUARY|MARCH|APRIL|JUNE"
    r"|JULY|AUGUST|SEPTEMBER|OCTOBER|NOVEMBER|DECEMBER)"
)
_YEAR = r"(?:19[6-9]\d|20[0-7]\d)"
_ORDINALS = ("first", "second", "third", "fourth", "1st", "2nd", "3rd", "4th")
_FIXED = {
    r"(?:three|six|nine)-? and (?:six|nine|twelve)[- ]months?(?: periods?)?": When(),
    r"(?:the )?same (?:period|quarter)|(?:comparable|corresponding) (?:period|quarter)s?": When(),
    r"(?:prior|previous|preceding|last) (?:fiscal )?year[- ]end": When(quarter=4),
    r"(?:a |one )?year[- ](?:ago|earlier|before)(?: quarter| period)?"
    r"|(?:prior|previous|preceding|last)[- ](?:fiscal )?year(?: quarter| period)?"
    r"|year[- ](?:over|on|to)[- ]year|y/y|yoy": When(quarters_back=4),
    r"(?:prior|previous|preceding|linked)[- ]quarter|sequential(?:ly)?"
    r"|quarter[- ](?:over|on)[- ]quarter|q/q|qoq": When(quarters_back=1),
    r"(?:fiscal )?year[- ]end|(?:end|close) of the (?:fiscal )?year": When(quarter=4),
    r"(?:trailing|last|past)[- ](?:twelve|12)[- ]months?(?: period)?|ttm|ltm": When(
        months=12, is_running=True
    ),
    r"year[- ]to[- ]date|ytd|so far this year": When(is_running=True),
    r"(?:second|back)[- ]half|h2|2h": When(quarter=4, months=6),
    r"(?:first )?(?:three|3)[- ]months?(?: periods?)?|(?:13|thirteen)[- ]weeks?": When(months=3),
    r"(?:first )?(?:six|6)[- ]months?(?: periods?)?|(?:26|twenty-six)[- ]weeks?"
    r"|first[- ]half|half[- ]year|h1|1h": When(months=6),
    r"(?:first )?(?:nine|9)[- ]months?(?: periods?)?|(?:39|thirty-nine)[- ]weeks?"
    r"|first three quarters|9m": When(months=9),
    r"(?:twelve|12)[- ]months(?= end)|(?:fiscal )?years?(?= end(?:ed|ing))|full[- ]year"
    r"|5[23][- ]weeks?(?= end)": When(months=12),
    r"quarter[- ]end": When(),
    r"(?<!\ba )(?<!one-)(?<!three[- ])quarters?(?! of (?:a|all|its|total)\b)": When(months=3),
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
_PAIRED = re.compile(r" and (?:the )?")
_LISTED = re.compile(r",? (?:and )?")


@lru_cache(maxsize=4096)
def mentions_in(text: str) -> tuple[Mention, ...]:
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
    # "The third quarter and first nine months of 2023" are both of 2023.
    for at, (first, second) in enumerate(pairwise(found)):
        is_a_part = first.when.quarter and not first.when.year and not first.when.quarters_back
        if is_a_part and not second.when.month and _PAIRED.fullmatch(text, first.end, second.start):
            found[at] = replace(first, when=replace(first.when, year=second.when.year))
    return tuple(found)


def without(mentions: Iterable[Mention], text: str) -> str:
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
        return When(quarter=_ORDINALS.index(match["ordinal"].lower()) % 4 + 1, months=3)
    if written := match["fiscal"] or match["year"]:
        return When(_year(written))
    return next(when for n, when in enumerate(_FIXED.values()) if match[f"fixed{n}"])


def _year(written: str | None) -> int | None:
    if written is None:
        return None
    year = int(written)
    return year if year > 99 else year + (2000 if year < 80 else 1900)
