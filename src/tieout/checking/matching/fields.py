"""Compares a claim with a printed figure in each field but its words and its value."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from tieout.checking.assertions.dating import bases_meant, periods_meant
from tieout.checking.assertions.models import StatedFigure
from tieout.checking.assertions.tokens import ADJUSTED
from tieout.checking.assertions.words import Word, WordUse
from tieout.checking.evidence.printed import (
    PROFITS,
    FigureWords,
    PrintedFigure,
    kind_of_basis,
    terms,
)
from tieout.checking.evidence.prose import movement_of
from tieout.checking.models import Field
from tieout.core.amounts.models import Amount, Unit
from tieout.core.figures import GAAP, Figure, FigureStatus, Nature, Origin
from tieout.core.periods.fiscal import FiscalCalendar
from tieout.core.periods.models import DAY, SLIP_DAYS, Period, When

_COUNTS = (Unit.NUMBER, Unit.SHARES, Unit.MULTIPLE, None)
_ALIKE = {
    Unit.MONEY: (Unit.MONEY, Unit.PER_SHARE, None),
    Unit.PER_SHARE: (Unit.MONEY, Unit.PER_SHARE, None),
    Unit.NUMBER: _COUNTS,
    Unit.SHARES: _COUNTS,
    Unit.MULTIPLE: _COUNTS,
    Unit.PERCENT: (Unit.PERCENT,),
    Unit.POINTS: (Unit.POINTS,),
}
_EXCLUDING = terms("excluding")
_CONTRIBUTING = terms("impact contribution")


@dataclass(frozen=True)
class Sought:
    """A claim's figure on the company's calendar."""

    stated: StatedFigure
    calendar: FiscalCalendar
    reported: Sequence[Period]
    others: Sequence[Amount] = ()
    """The other amounts of its sentence."""
    sentence: str = ""

    @cached_property
    def periods(self) -> list[Period]:
        unsaid = () if self.is_guidance else self.reported
        return periods_meant(self.stated, self.calendar, unsaid)

    @property
    def asides(self) -> tuple[Word, ...]:
        """With its year, which may be the name of a schedule's row."""
        years = (str(period.fiscal_year) for period in self.periods[:1] if self.is_dated)
        return (*self.stated.asides, *(Word(year, year, WordUse.NAME) for year in years))

    def bases(self, period: Period) -> list[Period]:
        return bases_meant(self.stated, self.calendar, period)

    @property
    def is_guidance(self) -> bool:
        return self.stated.status is FigureStatus.GUIDANCE

    @cached_property
    def is_ahead(self) -> bool:
        """Whether it is of a period that is still to come, and is not said to have happened."""
        latest = max((period.end for period in self.reported), default=None)
        if latest is None or not self.periods or (self.stated.is_past and not self.is_guidance):
            return False
        return all(p.fiscal_period and p.end > latest + SLIP_DAYS * DAY for p in self.periods)

    @property
    def is_dated(self) -> bool:
        return self.stated.when not in (None, When()) or self.stated.is_earlier

    @cached_property
    def bases_of_measure(self) -> set[str]:
        """One, unless that of an earlier figure may carry over."""
        stated = self.stated
        said = [stated.basis] if stated.basis else [GAAP, stated.inherited_basis]
        return set(map(kind_of_basis, said))

    @cached_property
    def is_excluding(self) -> bool:
        return any(word.term in _EXCLUDING for word in self.stated.words)

    def differences(self, caption: FigureWords, printed: PrintedFigure) -> Iterator[Field]:
        figure = printed.figure
        is_contribution = self._is_a_contribution(caption, printed)
        if not (
            has_unit(figure.amount, self.stated.amount, figure.source.origin) or is_contribution
        ):
            yield Field.UNIT
        if not (
            self.has_nature(figure) or is_contribution or self._is_the_effect(caption, printed)
        ) or (self.stated.share_of and self._is_of_another_whole(caption, printed)):
            yield Field.NATURE
        if not self.has_status(printed):
            yield Field.STATUS
        if not self.has_basis(caption):
            yield Field.BASIS
        if self.period_of(printed) is None and not self._is_timeless(printed):
            yield Field.PERIOD

    def _is_of_another_whole(self, caption: FigureWords, printed: PrintedFigure) -> bool:
        """A share of volume is no share of sales, and a share of the profit is not a margin."""
        whole = {word.term for word in self.stated.share_of if word.use is WordUse.METRIC}
        if (caption.metric or "").endswith("margin"):
            return not whole.isdisjoint(PROFITS)
        is_spelt_out = caption.is_prose and printed.figure.share_of is not None
        return is_spelt_out and bool(whole) and whole.isdisjoint(caption.near)

    def _is_a_contribution(self, caption: FigureWords, printed: PrintedFigure) -> bool:
        """What price or currency added to growth is printed as "5%", and said as "5 points"."""
        units = self.stated.amount.unit, printed.figure.amount.unit
        return units == (Unit.POINTS, Unit.PERCENT) and bool(caption.near & _CONTRIBUTING)

    def has_nature(self, figure: Figure) -> bool:
        is_change = self.stated.nature is Nature.CHANGE
        return figure.nature is not None and (figure.nature is Nature.CHANGE) == is_change

    def _is_the_effect(self, caption: FigureWords, printed: PrintedFigure) -> bool:
        """ "Rates cut sales by $5 million" is a change, and "a $5 million drag" the same thing."""
        is_effect = self.stated.is_effect and caption.is_prose
        is_effect = is_effect or (printed.is_effect and len(caption.names[0]) > 1)
        return is_effect and movement_of(self.stated) * printed.sign >= 0

    def has_basis(self, caption: FigureWords) -> bool:
        """What a figure excludes is compared as words, whatever either side calls its basis."""
        is_spelt_out = self.is_excluding and self.stated.basis is None
        kinds = {caption.basis, caption.basis.removeprefix(f"{ADJUSTED} ")}
        return not kinds.isdisjoint(self.bases_of_measure) or is_spelt_out

    def has_status(self, printed: PrintedFigure) -> bool:
        """What is supposed may be put as a forecast, and the other way, but neither as a fact."""
        status = printed.figure.status
        is_unreal = status is FigureStatus.GUIDANCE or printed.is_supposed
        if status is None or self.is_excluding:
            return status is not None and (status is FigureStatus.GUIDANCE) == self.is_guidance
        if self.stated.is_supposed:
            return is_unreal or printed.is_estimate
        if self.is_ahead:
            return self.is_guidance or not printed.is_supposed
        return is_unreal == self.is_guidance

    def period_of(self, printed: PrintedFigure) -> Period | None:
        """The claim's period that the figure is of."""
        for period in self.periods:
            is_own = any(is_of(own, period) or _befell(own, period) for own in printed.periods)
            is_compared = self.stated.nature is Nature.CHANGE and self.has_nature(printed.figure)
            if is_own and (not is_compared or self._has_base(printed, period)):
                return period
        return None

    def _has_base(self, printed: PrintedFigure, period: Period) -> bool:
        wanted = self.bases(period)
        own = printed.bases or list(filter(None, [self.calendar.shift(period, -4)]))
        own = own[:1] if len(printed.periods) == 1 and self.stated.base else own
        if not own and not wanted:  # A month has no place on the fiscal calendar.
            return self.stated.base in (None, When(quarters_back=4))
        return any(abs((a.end - b.end).days) <= SLIP_DAYS for a in own for b in wanted)

    def _is_timeless(self, printed: PrintedFigure) -> bool:
        """Whether a figure that is of no reported period may answer for the claim."""
        is_change = self.stated.nature is Nature.CHANGE
        if is_change and self.stated.base and printed.periods:
            return False
        if self.is_dated:
            return False
        if self.is_guidance and all(period.is_instant for period in printed.periods):
            return True  # It is the day on which the forecast was made.
        latest = max((period.end for period in self.reported), default=None)
        return latest is None or (
            all(
                not period.fiscal_period or period.end > latest + SLIP_DAYS * DAY
                for period in printed.periods
            )
            and bool(printed.periods or not printed.is_dated)
        )


def has_unit(printed: Amount, written: Amount, origin: Origin | None = None) -> bool:
    if printed.currency and written.currency and printed.currency != written.currency:
        return False
    is_pure_tag = origin is Origin.TAG and printed.unit is None
    if is_pure_tag and written.unit is Unit.PERCENT:
        return True
    return written.unit is None or printed.unit in _ALIKE[written.unit]


def is_of(own: Period, period: Period) -> bool:
    """A balance is of any period that it closes, and a day stands for the periods that it ends."""
    if own.is_instant and own.fiscal_period and own.is_same(period.closing):
        return True
    if own.is_instant or period.is_instant:
        return abs((own.end - period.end).days) <= (
            SLIP_DAYS if own.fiscal_period or period.fiscal_period else 0
        )
    return own.is_same(period)


def _befell(own: Period, period: Period) -> bool:
    """Whether it is of a day or a month within the period, as an event is."""
    is_within = period.start is not None and period.start <= own.end <= period.end
    return is_within and not own.fiscal_period and own.months <= 1
