"""Each target's guidance over time, and what then happened."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum

from tieout.core.amounts.ranges import Bounds
from tieout.core.figures import Figure, FigureSource
from tieout.core.periods.models import DAY, SLIP_DAYS, Period
from tieout.financials.guidance.models import Guided, Outlook, Withdrawal
from tieout.financials.guidance.outcomes import Actuals, GuidanceOutcome


class GuidanceAction(StrEnum):
    ISSUED = "issued"
    RAISED = "raised"
    LOWERED = "lowered"
    NARROWED = "narrowed"
    WIDENED = "widened"
    KEPT = "kept"
    WITHDRAWN = "withdrawn"
    REISSUED = "reissued"
    """After a withdrawal, or in other shares after a split."""


@dataclass(frozen=True, slots=True, kw_only=True)
class GuidanceStep:
    action: GuidanceAction
    day: date | None
    bounds: Bounds | None
    """None for a withdrawal."""
    text: str
    source: FigureSource
    also_at: tuple[FigureSource, ...] = ()
    is_superseded: bool = False
    is_quoted: bool = False
    """It is known only from being printed beside later guidance, so it has no day."""

    def __str__(self) -> str:
        """Such as "raised to $5.10 to $5.20 on 2025-07-24"."""
        joint = {
            GuidanceAction.ISSUED: " at ",
            GuidanceAction.KEPT: " at ",
            GuidanceAction.REISSUED: " at ",
        }
        said = f"{joint.get(self.action, ' to ')}{self.bounds}" if self.bounds else ""
        return f"{self.action}{said}" + (f" on {self.day}" if self.day else "")


@dataclass(frozen=True, slots=True, kw_only=True)
class GuidanceHistory:
    """One measure, of one scope, on one basis, for one period."""

    guided: Guided
    """Its newest statement in numbers."""
    steps: tuple[GuidanceStep, ...]
    """Oldest first."""
    is_over: bool = False
    """The company has reported the period."""
    outcome: GuidanceOutcome | None = None
    """The actual against the last guidance. None until there is one on the same basis."""
    against_first: GuidanceOutcome | None = None

    @property
    def first(self) -> GuidanceStep:
        """The first that is on record, which may not be the first that the company gave."""
        return self.steps[0]

    @property
    def last(self) -> GuidanceStep:
        return self.steps[-1]

    @property
    def current(self) -> Guided | None:
        """None once it is withdrawn, or its period is reported."""
        return None if self.is_over or self.last.bounds is None else self.guided

    @property
    def has_moved(self) -> bool:
        first, last = self.first.bounds, self.last.bounds
        return not (first and last and first.values == last.values)

    def __str__(self) -> str:
        """The last step, and beside it the first guidance where that was different."""
        said = f"{self.guided.label} guidance for {self.guided.period.label}: {self.last}"
        return f"{said}; first {self.first}" if self.has_moved else said


def histories_of(
    outlooks: Iterable[Outlook], actuals: Iterable[Figure] = ()
) -> list[GuidanceHistory]:
    """Of one company, the latest period first. `actuals` may be all its figures, oldest first."""
    outlooks = sorted(outlooks, key=lambda outlook: outlook.day)
    known = Actuals(actuals)
    histories: dict[tuple[object, ...], GuidanceHistory] = {}
    for outlook in outlooks:
        for withdrawal in outlook.withdrawals:
            for target, history in histories.items():
                if _is_withdrawn(history, withdrawal, outlook.reported):
                    histories[target] = _with(history, _withdrawn(withdrawal))
        for guided in outlook.targets:
            histories[guided.target] = _continued(histories.get(guided.target), guided, known)
    reported = max((o.reported.end for o in outlooks if o.reported), default=date.min)
    closed = (_closed(history, reported, known) for history in histories.values())
    return sorted(
        closed,
        key=lambda h: (
            -h.guided.period.end.toordinal(),
            h.guided.period.months,
            bool(h.guided.figure.scope),
        ),
    )


def superseded(
    histories: Iterable[GuidanceHistory],
) -> Iterator[tuple[GuidanceStep, GuidanceHistory]]:
    """Each statement whose numbers no longer stand. Its `source` says where it is printed."""
    for history in histories:
        standing = history.last.bounds.values if history.last.bounds else None
        for step in history.steps:
            if step.bounds and not step.is_quoted and step.bounds.values != standing:
                yield step, history


def action(before: Bounds, after: Bounds) -> GuidanceAction:
    """A range inside the last is narrowed. Otherwise its midpoint says which way it went."""
    if before.values == after.values:
        return GuidanceAction.KEPT
    (low, high), (new_low, new_high) = before.values, after.values
    if low is not None and new_low is not None:
        if high is None or new_high is None:
            # A floor has no midpoint, so floors are compared.
            same = GuidanceAction.WIDENED if new_high is None else GuidanceAction.NARROWED
            return (
                same
                if new_low == low
                else GuidanceAction.RAISED
                if new_low > low
                else GuidanceAction.LOWERED
            )
        if low <= new_low and new_high <= high:
            return GuidanceAction.NARROWED
    if after.middle == before.middle:
        return GuidanceAction.WIDENED
    return GuidanceAction.RAISED if after.middle > before.middle else GuidanceAction.LOWERED


def _continued(history: GuidanceHistory | None, guided: Guided, known: Actuals) -> GuidanceHistory:
    source = guided.figure.source
    step = GuidanceStep(
        action=GuidanceAction.ISSUED,
        day=source.filed,
        bounds=guided.bounds,
        text=guided.text,
        source=source,
        also_at=guided.also_at,
    )
    if history is None and guided.prior is None:
        return GuidanceHistory(guided=guided, steps=(step,))
    if history is None:
        history = GuidanceHistory(
            guided=guided, steps=(replace(step, day=None, bounds=guided.prior, is_quoted=True),)
        )
    last = None if known.is_split_between(history.guided, source.filed) else history.last.bounds
    step = replace(step, action=action(last, guided.bounds) if last else GuidanceAction.REISSUED)
    proviso = guided.proviso or history.guided.proviso
    return replace(_with(history, step), guided=replace(guided, proviso=proviso))


def _with(history: GuidanceHistory, step: GuidanceStep) -> GuidanceHistory:
    earlier = (replace(old, is_superseded=True) for old in history.steps)
    return replace(history, steps=(*earlier, step))


def _withdrawn(withdrawal: Withdrawal) -> GuidanceStep:
    return GuidanceStep(
        action=GuidanceAction.WITHDRAWN,
        day=withdrawal.day,
        bounds=None,
        text=withdrawal.text,
        source=withdrawal.source,
    )


def _is_withdrawn(
    history: GuidanceHistory, withdrawal: Withdrawal, reported: Period | None
) -> bool:
    guided, last = history.guided, history.last
    # A later filing may tell again of a withdrawal that newer guidance has since replaced.
    if last.bounds is None or (last.day and withdrawal.day and withdrawal.day < last.day):
        return False
    if withdrawal.periods:
        is_covered = any(guided.period.is_same(period) for period in withdrawal.periods)
    else:
        is_covered = guided.period.end > (
            reported.end + SLIP_DAYS * DAY if reported else withdrawal.day or date.max
        )
    key = (guided.figure.measure.metric if guided.figure.measure else None) or ""
    names = {key, key.removesuffix("_adjusted")}
    return is_covered and (not withdrawal.metrics or not names.isdisjoint(withdrawal.metrics))


def _closed(history: GuidanceHistory, reported: date, actuals: Actuals) -> GuidanceHistory:
    actual = actuals.of(history.guided)
    is_over = actual is not None or history.guided.period.end <= reported + SLIP_DAYS * DAY
    first, last = history.first.bounds, history.last.bounds
    if actuals.is_split_between(history.guided, history.first.day):
        first = None
    return replace(
        history,
        is_over=is_over,
        outcome=GuidanceOutcome(actual, last) if actual and last else None,
        against_first=GuidanceOutcome(actual, first) if actual and first else None,
    )
