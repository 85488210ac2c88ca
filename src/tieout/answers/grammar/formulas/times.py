"""The periods that a question names, in one company's calendar."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from decimal import Decimal
from itertools import pairwise

from tieout.answers.grammar.tokens import Lexeme, UnreadError, less, of_kind, quantities
from tieout.answers.grammar.tokens import TokenKind as K
from tieout.core.expressions.parser import MOST_PERIODS
from tieout.core.periods.fiscal import FiscalCalendar
from tieout.core.periods.models import PARTS_OF_A_YEAR, Period, When

KINDS = (K.TIME, K.COUNT, K.EACH, K.LATEST, K.SINCE)
_LAST = {
    "year": When(months=12, is_last=True),
    "quarter": When(months=3, is_last=True),
    "12 month": When(months=12, is_running=True),
    "3 month": When(months=3, is_last=True),
}
_RUNNING = {"twelve months": _LAST["12 month"], "year to date": When(is_running=True)}
_A_RATE = re.compile(r"/|[- ]o(?:ver|n)[- ]|^[yq]o[yq]$|sequential", re.I)
_HALF_A_QUARTER = timedelta(days=45)
_USUAL_RUN = {"year": 5, "quarter": 8}
_JOINTS = (K.AND, K.COMMA, K.TO, K.MINUS, K.VERSUS, K.STOP)
_LEADS = (K.FROM, K.VERSUS, K.TO, K.BETWEEN)


@dataclass(frozen=True, kw_only=True)
class Times:
    periods: tuple[Period, ...] = ()
    """Oldest first. Empty when none is said."""
    is_run: bool = False
    """They are all the periods from one to another, and not a list."""
    is_counted: bool = False
    """They were given as "three years", whose growth starts from the year before the first."""
    is_each: bool = False
    back: int = 0
    """In quarters, how far back the comparison is: 4 for "year over year"."""
    is_a_rate: bool = False
    """The comparison was said as "y/y" is, which asks for a change by itself."""
    is_earliest_first: bool = False
    """In the order in which they were said."""

    def before(self, expression: str) -> str:
        """It in the period that is compared with, which is a year back unless another is said."""
        if self.back == 1:
            return f"previous({expression})"
        return f"prior({expression}, {self.back // 4})" if self.back > 4 else f"prior({expression})"


def in_context(tokens: list[Lexeme]) -> list[Lexeme]:
    """Reads each time that says too little by itself, such as "year end", by the others."""
    year = max((token.when.year or 0 for token in tokens if token.when), default=0)
    found = []
    for at, token in enumerate(tokens):
        before = less(tokens[:at], K.FILLER)[-1:]
        others = [t.when.year for t in tokens if t.when and t.when.year and t is not token]
        is_of_a_report = of_kind(tokens[at + 1 : at + 2], K.STATEMENT)
        if token.when and others and is_of_a_report and not of_kind(before, K.AND, K.TO, K.MINUS):
            # It dates the report, and what one year's report says of another is not kept apart.
            is_its_own = token.when.year == max(others)
            token = replace(token, kind=K.FILLER if is_its_own else K.UNKNOWN, when=None)
        elif token.when:
            token = _in_context(token, token.when, before, year, tokens)
        elif token.says("only", "alone") and of_kind(before, K.TIME):
            token = replace(token, kind=K.FILLER)
        found.append(token)
    return found


def _in_context(
    time: Lexeme, when: When, before: list[Lexeme], year: int, tokens: list[Lexeme]
) -> Lexeme:
    has_a_quarter = any(token.when and token.when.quarter for token in tokens)
    says_it_again = when == When() or (when == When(months=3) and has_a_quarter)
    is_a_year_end = when == When(quarter=4) and (year or of_kind(before, K.USING))
    if is_a_year_end or (says_it_again and year and not of_kind(before, K.VERSUS)):
        return replace(time, kind=K.CLOSING, when=None)
    if when.month and not (when.day or when.months):
        # "The end of March" closes a quarter, where "sales in March" are a month's.
        is_of_flows = any(quantity.adds_up for quantity in quantities(tokens))
        if of_kind(before, K.CLOSING) or not is_of_flows:
            time = replace(time, sense="closing")
    is_of_some_year = when.quarter or (when.months or 0) > 3 or (when.month and not has_a_quarter)
    is_relative = when.quarters_back is not None or when.is_last or when.is_running
    if year and is_of_some_year and not (when.year or is_relative):
        return replace(time, when=replace(when, year=year))
    return time


def taken_from(tokens: list[Lexeme], calendar: FiscalCalendar) -> tuple[Times, list[Lexeme]]:
    """The times, and the tokens that are left without them and their joining words."""
    tokens = _with_ends_joined(_with_short_years(tokens))
    places = {at for at, token in enumerate(tokens) if token.kind in (K.TIME, K.COUNT)}
    joints = {
        at
        for at, token in enumerate(tokens)
        if at + 1 in places
        if token.kind in _LEADS
        or token.says("over")
        or (token.kind in _JOINTS and at - 1 in places)
    }
    joints |= {at - 1 for at in joints if at - 2 in places and tokens[at - 1].kind is K.COMMA}
    if of_kind(tokens, K.GAP, K.RATIO) and len(places) < 2:  # "between 2024 sales and costs"
        joints -= {at for at in joints if tokens[at].kind is K.BETWEEN}
    own = [at in joints or token.kind in KINDS for at, token in enumerate(tokens)]
    said = [token for token, is_own in zip(tokens, own, strict=True) if is_own]
    rest = [token for token, is_own in zip(tokens, own, strict=True) if not is_own]
    return _times(said, calendar), rest


def dated(expression: str, period: Period, calendar: FiscalCalendar) -> str:
    if period.fiscal_period == "LTM" and (last := calendar.last_ended(period.end)):
        return f"ltm({expression})[{last.label}]"
    return f"{expression}[{period.label}]"


def period_of(
    when: When, calendar: FiscalCalendar, now: Period | None = None, *, ahead: bool = False
) -> Period | None:
    """A day stands for the year that it closes, or else the quarter."""
    period = calendar.resolve(when, now, ahead=ahead)
    if period and period.is_instant and period.fiscal_year and period.fiscal_period:
        part = "FY" if period.fiscal_period == "Q4" else period.fiscal_period
        return calendar.period(period.fiscal_year, part)
    return period if period and period.fiscal_period in (*PARTS_OF_A_YEAR, "LTM") else None


def earlier(period: Period, quarters: int, calendar: FiscalCalendar) -> Period:
    if (quarters % 4 and not period.is_quarter) or not (found := calendar.shift(period, -quarters)):
        raise UnreadError(reason=f"No earlier period compares so with {period.label}.")
    return found


def _with_short_years(tokens: list[Lexeme]) -> list[Lexeme]:
    """The 24 of "FY22-24"."""
    tokens = list(tokens)
    for at, (first, dash, last) in enumerate(zip(tokens, tokens[1:], tokens[2:], strict=False)):
        is_joined = dash.kind is K.MINUS and first.end == dash.start and len(last.text) == 2
        if is_joined and first.when and first.when.year and last.kind is K.NUMBER:
            when = replace(first.when, year=first.when.year // 100 * 100 + int(last.number))
            tokens[at + 2] = replace(last, kind=K.TIME, when=when)
    return tokens


def _with_ends_joined(tokens: list[Lexeme]) -> list[Lexeme]:
    """ "Year to date through Q3" and "the twelve months to Q3" are each one period."""
    dates = of_kind(tokens, K.TIME)
    running = [token for token in dates if token.when and token.when.is_running]
    if len(dates) != 2 or len(running) != 1 or of_kind(tokens, K.VERSUS, K.AND):
        return tokens
    (end,) = (token for token in dates if token not in running)
    if not (end.when and running[0].when) or end.when.quarters_back:
        return tokens
    whole = replace(end, sense="twelve months" if running[0].when.months else "year to date")
    at = tokens.index(end)
    gone = [*running, *of_kind(tokens[max(at - 1, 0) : at], K.TO)]
    return [whole if token is end else token for token in tokens if token not in gone]


def _times(said: list[Lexeme], calendar: FiscalCalendar) -> Times:
    bases = _bases(said)
    named = [token for token in of_kind(said, K.TIME) if token not in bases]
    counts, eaches = of_kind(said, K.COUNT), of_kind(said, K.EACH)
    backs = {token.when.quarters_back or 4 for token in bases if token.when}
    if len(counts) > 1 or len(backs) > 1:
        raise UnreadError([*counts, *bases])
    is_a_rate = any(_A_RATE.search(token.text) for token in bases)
    times = Times(is_each=bool(eaches), back=max(backs, default=0), is_a_rate=is_a_rate)
    periods = _periods(named, calendar)
    times = replace(times, is_earliest_first=periods[:1] == _periods(named, calendar, 1))
    is_a_stretch = not counts and any(token.says("across", "over") for token in said[:1])
    step = next((token.sense for token in [*eaches, *counts] if token.sense in _USUAL_RUN), "year")
    if of_kind(said, K.SINCE) and len(periods) == 1 and not counts:
        periods.append(_last("quarter" if periods[0].is_quarter else "year", calendar, said))
    if len(periods) == 2 and (of_kind(said, K.TO, K.MINUS, K.BETWEEN, K.SINCE)):
        periods, times = _run(periods[0], periods[1], calendar), replace(times, is_run=True)
        if counts and len(periods) - int(counts[0].number) not in (0, 1):
            raise UnreadError(counts)
    elif len(periods) > 1 and (is_a_stretch or (counts and len(periods) == counts[0].number)):
        times = replace(times, is_run=len(_run(periods[0], periods[-1], calendar)) == len(periods))
    elif of_kind(said, K.TO, K.MINUS, K.SINCE) and len(periods) != 1 and not bases:
        raise UnreadError(of_kind(said, K.TO, K.MINUS, K.SINCE))
    elif counts:
        return _counted(counts[0], periods, times, calendar)
    if not periods and any(token.sense != "annual" for token in eaches):
        usual = replace(eaches[0], sense=step, number=Decimal(_USUAL_RUN[step]))
        return _counted(usual, periods, times, calendar)
    if step == "quarter" and eaches:
        periods = [quarter for period in periods for quarter in _quarters(period, calendar)]
        times = replace(times, is_run=True)
    if not periods and times.back == 1:
        periods = [_last("quarter", calendar, said)]
    return replace(times, periods=tuple(periods))


def _bases(said: list[Lexeme]) -> list[Lexeme]:
    """The times that are only what another is compared with: "from a year ago"."""
    found = []
    for before, token in pairwise([Lexeme(K.FILLER, ""), *said]):
        when = token.when
        if when is None or when.year or when.quarter:
            continue
        is_earlier = (when.quarters_back or 0) > 0
        is_compared = before.kind is K.VERSUS or (before.kind is K.FROM and token is said[-1])
        if is_earlier and (is_compared or not when.is_last):
            found.append(token)
    return found


def _periods(
    named: Sequence[Lexeme], calendar: FiscalCalendar, most: int | None = None
) -> list[Period]:
    whens = [token.when for token in named if token.when]
    periods = set()
    for token, when in zip(named[:most], whens, strict=False):
        if when.year and any(other.is_calendar for other in whens) and token.text.isdecimal():
            when = replace(when, is_calendar=True)
        if token.sense == "closing" and (quarter := calendar.resolve(replace(when, months=3))):
            when = When(quarter.end.year, month=quarter.end.month, day=quarter.end.day)
        if when.quarter and when.month and not when.day:  # "the December quarter, Q1 2025"
            when = replace(when, month=None, year=when.fiscal_year or when.year)
        if (period := period_of(when, calendar)) is None:
            raise UnreadError(reason=_no_such_period(token.text, calendar.resolve(when), calendar))
        if token.sense in _RUNNING:
            period = calendar.resolve(_RUNNING[token.sense], period) or period
        periods.add(period)
    return sorted(periods, key=lambda period: period.end)


def _no_such_period(words: str, dates: Period | None, calendar: FiscalCalendar) -> str:
    reason = f"The company’s quarters do not begin and end with “{words}”."
    nearest = dates and calendar.last_ended(dates.end + _HALF_A_QUARTER)
    if not (dates and nearest):
        return f"“{words}” names no one period."
    asked = f"the twelve months ended {nearest.end}" if dates.months == 12 else nearest.label
    return f"{reason} The nearest is {asked}."


def _last(unit: str, calendar: FiscalCalendar, said: Sequence[Lexeme]) -> Period:
    if unit not in _LAST or (period := calendar.resolve(_LAST[unit])) is None:
        raise UnreadError(said)
    return period


def _counted(count: Lexeme, ends: list[Period], times: Times, calendar: FiscalCalendar) -> Times:
    number = int(count.number)
    if len(ends) > 1 or not number or (ends and count.sense == "month" and number != 12):
        raise UnreadError([count])
    if count.sense == "month":
        last = _last(f"{number} month", calendar, [count])
        twelve = calendar.resolve(_LAST["12 month"], ends[0]) if ends else None
        return replace(times, periods=(twelve or last,))
    last = ends[0] if ends else _last(count.sense, calendar, [count])
    if count.sense == "quarter":
        last = _quarters(last, calendar)[-1]
    step = 1 if count.sense == "quarter" else 4
    periods = (earlier(last, back * step, calendar) for back in reversed(range(number)))
    return replace(times, periods=tuple(periods), is_run=True, is_counted=True)


def _run(first: Period, last: Period, calendar: FiscalCalendar) -> list[Period]:
    periods = [last]
    while periods[0].end > first.end and len(periods) <= MOST_PERIODS:
        periods.insert(0, earlier(periods[0], 1 if last.is_quarter else 4, calendar))
    if not periods[0].is_same(first):
        raise UnreadError(reason=f"No run of like periods goes from {first.label} to {last.label}.")
    return periods


def _quarters(period: Period, calendar: FiscalCalendar) -> list[Period]:
    last = calendar.last_ended(period.end) or period
    return [earlier(last, back, calendar) for back in reversed(range(period.months // 3))]
