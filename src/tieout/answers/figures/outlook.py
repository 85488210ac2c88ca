"""Guidance as it last stood, and how results came in against it."""

from dataclasses import dataclass, replace

from tieout.answers.figures.terms import Term, TermError, TermSource, only, spots_of
from tieout.core.amounts.formatting import in_full
from tieout.core.expressions import TermRef, TermValue
from tieout.core.metrics import Measure
from tieout.core.periods.models import Period
from tieout.financials.figures.names import folded
from tieout.financials.guidance.company import Guidance
from tieout.financials.guidance.history import GuidanceHistory


@dataclass(frozen=True, kw_only=True)
class GuidanceQuestion:
    metrics: tuple[str, ...] = ()
    """Empty for all that is guided."""
    part: str = ""
    period: Period | None = None
    is_about_outcome: bool = False
    """Whether results beat it or missed."""
    is_about_revisions: bool = False


def term(guidance: Guidance, asked: TermRef, period: Period) -> Term | None:
    """The midpoint or one end of the last guidance for the period."""
    found = []
    for history in guidance.histories:
        guided = history.guided
        if guided.metric == asked.arguments[0] and _is_of(history, "", period):
            if (bounds := history.last.bounds) is None:
                raise TermError(f"{history}.")
            middle = replace(bounds.ends[0], value=bounds.middle)
            ends = {"guidance_low": bounds.low, "guidance_high": bounds.high}
            if amount := ends.get(asked.name, middle if len(bounds.ends) == 2 else None):
                which = asked.name.partition("_")[2] or "midpoint"
                label, source = f"{guided.label} guidance ({which})", source_of(history)
                found.append(
                    TermValue(label=label, amount=amount, measure=Measure.RATIO, source=source)
                )
    return only(found, asked.arguments[0])


def asked_for(guidance: Guidance, asked: GuidanceQuestion) -> list[GuidanceHistory]:
    """With no period named: those still open or, for outcomes, those last settled."""
    if asked.is_about_outcome:
        among = guidance.settled if asked.period else guidance.just_settled
    else:
        among = list(guidance.histories) if asked.period else guidance.open
    return [
        history
        for history in among
        if _is_of(history, asked.part, asked.period) and _measures(history, asked.metrics)
    ]


def sentence(history: GuidanceHistory, *, step_by_step: bool = False) -> str:
    guided, steps = history.guided, "; ".join(map(str, history.steps))
    said = (
        f"{guided.label} guidance for {guided.period.label}: {steps}" if step_by_step else history
    )
    if outcome := history.outcome:
        return f"{said}. The result was {in_full(outcome.actual.amount)}: {outcome}."
    return f"{said}."


def source_of(history: GuidanceHistory, *, step_by_step: bool = False) -> TermSource:
    steps = history.steps if step_by_step else (history.last,)
    sources = [step.source for step in reversed(steps)]
    sources += [history.outcome.actual.source] if history.outcome else []
    return TermSource(
        provenance=f"{history}.", accession=sources[0].accession or "", places=spots_of(sources)
    )


def _is_of(history: GuidanceHistory, part: str, period: Period | None) -> bool:
    guided = history.guided
    scope = [folded(each.name) for each in guided.figure.scope or ()]
    is_in_period = period is None or guided.period.is_same(period)
    return is_in_period and scope == ([folded(part)] if part else [])


def _measures(history: GuidanceHistory, keys: tuple[str, ...]) -> bool:
    """Guidance for EPS may be given as adjusted, or as growth. Its label says which."""
    measure = history.guided.figure.measure
    key = (measure.metric if measure else None) or ""
    return not keys or key in keys or key.removesuffix("_adjusted") in keys
