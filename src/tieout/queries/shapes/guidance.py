"""Guidance, its history, and the actuals against it."""

from datetime import date
from typing import Self

from tieout.core.amounts.models import Unit
from tieout.core.figures import FigureSource, Nature
from tieout.financials.guidance.company import Guidance
from tieout.financials.guidance.history import GuidanceAction, GuidanceHistory, GuidanceStep
from tieout.financials.guidance.models import Remark
from tieout.financials.guidance.outcomes import GuidanceOutcome, Landing, TrackRecord
from tieout.queries.shapes import DecimalText, Shape


class GuidanceSourceJson(Shape):
    accession: str | None
    block_id: int | None
    cell: int | None
    characters: tuple[int, int] | None

    @classmethod
    def of(cls, source: FigureSource) -> Self:
        return cls(
            accession=source.accession,
            block_id=source.block_id,
            cell=source.cell,
            characters=source.characters,
        )


class GuidanceStepJson(Shape):
    action: GuidanceAction
    day: date | None
    """Null for guidance that is known only from being quoted beside a later one."""
    low: DecimalText | None
    high: DecimalText | None
    superseded: bool
    text: str
    source: GuidanceSourceJson

    @classmethod
    def of(cls, step: GuidanceStep) -> Self:
        low, high = step.bounds.values if step.bounds else (None, None)
        return cls(
            action=step.action,
            day=step.day,
            low=low,
            high=high,
            superseded=step.is_superseded,
            text=step.text,
            source=GuidanceSourceJson.of(step.source),
        )


class GuidanceOutcomeJson(Shape):
    actual: DecimalText
    landed: Landing
    by: DecimalText
    """Past the nearer end of the range, with its sign."""
    from_midpoint: DecimalText | None
    """A fraction of the midpoint or, for a rate, a difference."""
    source: GuidanceSourceJson

    @classmethod
    def of(cls, outcome: GuidanceOutcome) -> Self:
        return cls(
            actual=outcome.actual.amount.value,
            landed=outcome.landing,
            by=outcome.by.value,
            from_midpoint=outcome.from_midpoint,
            source=GuidanceSourceJson.of(outcome.actual.source),
        )


class GuidedJson(Shape):
    """One target, as it last stood."""

    metric: str | None
    """Its key in the catalogue. Null for a measure of the company's own."""
    label: str
    scope: list[str]
    basis: str | None
    nature: Nature | None
    proviso: str | None
    """Words that redefine the measure. No actual is set against such guidance."""
    fiscal_year: int | None
    fiscal_period: str
    low: DecimalText | None
    """Null for "at most", and once it is withdrawn."""
    high: DecimalText | None
    """Null for "at least", and once it is withdrawn."""
    unit: Unit | None
    currency: str | None
    current: bool
    steps: list[GuidanceStepJson]
    """Oldest first."""
    outcome: GuidanceOutcomeJson | None
    against_first: GuidanceOutcomeJson | None

    @classmethod
    def of(cls, history: GuidanceHistory) -> Self:
        guided, figure = history.guided, history.guided.figure
        steps = [GuidanceStepJson.of(step) for step in history.steps]
        last, first = history.outcome, history.against_first
        return cls(
            metric=guided.metric,
            label=guided.label,
            scope=[part.name for part in figure.scope or ()],
            basis=figure.basis,
            nature=figure.nature,
            proviso=guided.proviso or None,
            fiscal_year=guided.period.fiscal_year,
            fiscal_period=guided.period.fiscal_period,
            low=steps[-1].low,
            high=steps[-1].high,
            unit=figure.amount.unit,
            currency=figure.amount.currency,
            current=history.current is not None,
            steps=steps,
            outcome=GuidanceOutcomeJson.of(last) if last else None,
            against_first=GuidanceOutcomeJson.of(first) if first else None,
        )

    @classmethod
    def standing(cls, guidance: Guidance) -> list[Self]:
        """What is current for the whole company."""
        return [cls.of(h) for h in guidance.open if h.current and not h.guided.figure.scope]


class RemarkJson(Shape):
    text: str
    day: date | None
    source: GuidanceSourceJson

    @classmethod
    def of(cls, remark: Remark) -> Self:
        source = remark.source
        return cls(text=remark.text, day=source.filed, source=GuidanceSourceJson.of(source))


class GuidanceJson(Shape):
    targets: list[GuidedJson]
    """Past and present, for the company and its parts. The latest period is first."""
    record: list[TrackRecord]
    in_words: list[RemarkJson]
    """The latest guidance that could not be made a number."""

    @classmethod
    def of(cls, guidance: Guidance) -> Self:
        return cls(
            targets=[GuidedJson.of(history) for history in guidance.histories],
            record=guidance.records,
            in_words=[RemarkJson.of(remark) for remark in guidance.remarks],
        )
