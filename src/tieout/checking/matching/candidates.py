"""The figures that a claim's words could mean, as printed or over spans that are not."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal

from tieout.checking.evidence.printed import FigureWords, PrintedFigure
from tieout.checking.matching.fields import Sought, is_of
from tieout.checking.matching.likeness import Likeness
from tieout.checking.matching.sources import Named
from tieout.checking.matching.weights import FIT, Clues, weighed
from tieout.core.amounts.formatting import in_full
from tieout.core.amounts.models import Amount, Unit
from tieout.core.figures import FigureStatus, Nature, Origin
from tieout.core.periods.fiscal import FiscalCalendar
from tieout.core.periods.models import PARTS_OF_A_YEAR, Period

_IN_BRACKETS = re.compile(r"\(\W*(\d[\d,]*\.?\d*)")
_TO_DATE = {1: "Q1", 2: "H1", 3: "9M", 4: "FY"}


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Contender:
    """A figure that the claim may mean."""

    amount: Amount
    high: Amount | None = None
    sign: int
    """As `PrintedFigure.sign`."""
    caption: FigureWords
    likeness: Likeness
    period: Period | None
    printed: tuple[PrintedFigure, ...]
    """Itself, or what it is worked out from."""
    working: str = ""
    error: Decimal = Decimal(0)
    """How far out it may be, through the rounding of what it is worked out from."""
    is_conjecture: bool = False
    """The company may work it out another way, so it corrects nothing."""
    is_standard: bool = False
    """It is what `tieout financials` gives for its metric."""
    own_clues: Clues = field(default_factory=dict)
    """Those that its words do not give."""

    @property
    def score(self) -> float:
        return self.likeness.score + weighed(self.own_clues, FIT)

    @property
    def is_own_line(self) -> bool:
        """Whether it is a metric's line, and the claim says just that."""
        return self.caption.metric is not None and self.likeness.is_exact

    @property
    def is_named_outright(self) -> bool:
        """By the metric's own name, and not by a loose one such as "profit"."""
        return self.is_own_line and "metric_named" in self.likeness.clues

    @property
    def is_the_metric(self) -> bool:
        """Whether it is the tagged or standard value of just what the claim names."""
        is_sure = self.is_standard or (self.is_tagged and not self.working)
        return is_sure and self.is_named_outright

    @property
    def is_plainly_named(self) -> bool:
        """Whether it is a table's line, and the claim has its name and no other word."""
        is_whole = self.likeness.is_exact and not self.caption.is_prose
        return self.is_named_outright or (is_whole and not self.caption.scope)

    @property
    def is_tagged(self) -> bool:
        return all(printed.figure.source.origin is Origin.TAG for printed in self.printed)

    @property
    def is_in_brackets(self) -> bool:
        """Whether its row prints it so, whatever the sign of its tag."""
        amount = self.printed[0].figure.amount
        cells = _IN_BRACKETS.findall(self.printed[0].quote)
        sizes = {Decimal(cell.replace(",", "")) for cell in cells}
        is_a_cell = not (self.caption.is_prose or self.working)
        return is_a_cell and abs(amount.value) / amount.scale in sizes

    def with_clues(self, **clues: bool) -> "Contender":
        found = {clue: 1 for clue, holds in clues.items() if holds}
        return replace(self, own_clues={**self.own_clues, **found}) if found else self

    def is_beside(self, other: "Contender") -> bool:
        """Whether they are printed in one paragraph or one table."""
        own, theirs = self.printed[0], other.printed[0]
        return own.source == theirs.source and own.place == theirs.place and own.place is not None

    def is_of_the_period_of(self, other: "Contender") -> bool:
        if self.period is None and other.period is None:
            return self.printed[0].periods == other.printed[0].periods
        return self.period == other.period


def best_first(contenders: Iterable[Contender]) -> list[Contender]:
    """Among those that fit alike, what is printed comes first, and a tag before a cell."""

    def rank(each: Contender) -> tuple[float, bool, bool, int]:
        origin = max(printed.figure.source.origin.rank for printed in each.printed)
        is_placeless = any(printed.figure.source.block_id is None for printed in each.printed)
        return -round(each.score, 6), bool(each.working), is_placeless, origin

    return sorted(contenders, key=rank)


def as_printed(sought: Sought, named: Named) -> Iterator[Contender]:
    for caption, likeness in named:
        for printed in caption.figures:
            if next(sought.differences(caption, printed), None) is None:
                found = contender(caption, likeness, printed, sought.period_of(printed))
                is_alike = sought.has_nature(printed.figure)
                found = found.with_clues(
                    period_assumed=not printed.is_dated,
                    period_unlikely=found.period not in sought.periods[:1] and bool(sought.periods),
                )
                if not is_alike:
                    found = replace(found, sign=0, is_conjecture=True)
                elif found.amount.is_rate and found.amount.unit is not sought.stated.amount.unit:
                    found = replace(found, is_conjecture=True)
                yield found


def contender(
    caption: FigureWords, likeness: Likeness, printed: PrintedFigure, period: Period | None
) -> Contender:
    figure = printed.figure
    return Contender(
        amount=figure.amount,
        high=figure.high,
        sign=printed.sign,
        caption=caption,
        likeness=likeness,
        period=period,
        printed=(printed,),
    )


def levels(named: Named, period: Period, calendar: FiscalCalendar) -> list[Contender]:
    """What each line came to in the period, worked out from other spans if it is not printed."""
    found = _printed_levels(named, period)
    printed = {each.caption.line for each in found}
    rest = [(c, like) for c, like in named if not c.is_prose and c.line not in printed]
    for spans in _spans_that_make(period, calendar) if rest else ():
        made = list(_combined(rest, spans, period))
        found += (each for each in made if each.caption.line not in printed)
        printed |= {each.caption.line for each in made}
    return found


def by_line(contenders: Iterable[Contender]) -> dict[object, list[Contender]]:
    lines: defaultdict[object, list[Contender]] = defaultdict(list)
    for each in contenders:
        lines[each.caption.line, each.amount.is_rate, each.amount.currency].append(each)
    return lines


def beside(one: Contender, others: list[Contender]) -> Contender:
    """Of a line's figures for another period: that in the same row, or else the same filing."""
    source = one.printed[0].source
    return max(
        others, key=lambda other: (other.caption is one.caption, other.printed[0].source == source)
    )


def half_step(each: Contender) -> Decimal:
    return each.error or (each.amount.step or Decimal(0)) / 2


def _printed_levels(named: Named, period: Period) -> list[Contender]:
    return [
        contender(caption, likeness, printed, period)
        for caption, likeness in named
        for printed in caption.figures
        if len(printed.periods) == 1 and is_of(printed.periods[0], period) and _is_level(printed)
    ]


def _is_level(printed: PrintedFigure) -> bool:
    figure = printed.figure
    is_actual = figure.status in (FigureStatus.ACTUAL, FigureStatus.PRELIMINARY)
    is_sure = not (printed.is_supposed or printed.is_unclear or figure.high)
    return is_actual and is_sure and figure.nature in (Nature.LEVEL, Nature.SHARE)


def _spans_that_make(
    period: Period, calendar: FiscalCalendar
) -> Iterator[list[tuple[int, Period | None]]]:
    """Each way to add and subtract other periods to get it."""
    if period.is_instant or period.fiscal_year is None:
        return
    year = period.fiscal_year

    def to_date(quarters: int, years_back: int = 0) -> Period | None:
        return calendar.period(year - years_back, _TO_DATE[quarters])

    if period.fiscal_period == "LTM":
        last = PARTS_OF_A_YEAR.get((calendar.last_ended(period.end) or period).fiscal_period)
        if last:
            yield [(1, to_date(4, 1)), (1, to_date(last[0])), (-1, to_date(last[0], 1))]
    elif part := PARTS_OF_A_YEAR.get(period.fiscal_period):
        last_quarter, length = part
        if length < last_quarter:
            yield [(1, to_date(last_quarter)), (-1, to_date(last_quarter - length))]
        elif last_quarter < 4:
            following = calendar.period(year, f"Q{last_quarter + 1}")
            yield [(1, to_date(last_quarter + 1)), (-1, following)]


def _combined(
    named: Named, spans: list[tuple[int, Period | None]], period: Period
) -> Iterator[Contender]:
    columns = [by_line(_printed_levels(named, span) if span else []) for _, span in spans]
    for line, firsts in columns[0].items():
        first = firsts[0]
        is_flow = (
            first.amount.currency
            and first.amount.unit is not Unit.PER_SHARE
            and not first.printed[0].periods[0].is_instant
        )
        if not is_flow or not all(line in column for column in columns):
            continue
        terms = [beside(first, column[line]) for column in columns]
        value = sum(
            (sign * t.amount.value for (sign, _), t in zip(spans, terms, strict=True)), Decimal(0)
        )
        amount = replace(first.amount, value=value)
        sum_shown = " ".join(
            f"{'+' if sign > 0 else '−'} {in_full(term.amount)}"
            for (sign, _), term in zip(spans, terms, strict=True)
        )
        yield replace(
            first,
            amount=amount,
            sign=first.sign and (1 if value > 0 else -1),
            period=period,
            printed=tuple(each for term in terms for each in term.printed),
            working=f"{sum_shown[2:]} = {in_full(amount)}",
            error=sum(map(half_step, terms), Decimal(0)),
        ).with_clues(derived=True)
