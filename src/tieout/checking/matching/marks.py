"""Words each verdict for the reader, with its evidence."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tieout.checking.assertions.models import StatedFigure
from tieout.checking.evidence.printed import PrintedFigure, Terms
from tieout.checking.matching.candidates import Contender
from tieout.checking.matching.sources import Holdings
from tieout.checking.matching.values import corrected, has_value
from tieout.checking.models import Alternative, Evidence, Field, Mark, Verdict
from tieout.core.amounts.formatting import in_full
from tieout.core.figures import GAAP, FigureStatus, Nature, Origin
from tieout.core.ticks import TickKind
from tieout.financials.guidance.history import GuidanceHistory
from tieout.parsing.models import Fact, ParsedFiling

_KINDS = {
    Origin.TAG: TickKind.TAGGED,
    Origin.TABLE: TickKind.TABLE,
    Origin.SENTENCE: TickKind.SENTENCE,
}
_MOST_ALTERNATIVES = 5
_A_FIELD = 2.0
"""What one that differs takes from the fit of a near miss."""
_DIFFERING = frozenset({"opposed", "no_part", "whole_of_part"})
_DOUBTS = {
    Field.MEASURE: "It may measure something else",
    Field.SCOPE: "It may be for another part of the company",
    Field.PERIOD: "Its period could not be matched",
    Field.BASIS: "It is on another basis",
    Field.NATURE: "One is a change and the other is not",
    Field.STATUS: "One is a result, and the other is guidance, supposed or denied",
    Field.UNIT: "Its unit or scale differs",
    Field.SIGN: "One may be a gain and the other a loss",
    Field.DIRECTION: "It is not shown to have moved that way",
    Field.PARTY: "The company is on the other side of it",
    Field.VALUE: "It is near the value, but does not round to it",
}


@dataclass(frozen=True, slots=True)
class NearMiss:
    """A figure that has a claim's value, and does not tie."""

    contender: Contender
    fields: tuple[Field, ...]
    """Those that differ, apart from its words."""
    rival: Contender | None = None

    @property
    def doubts(self) -> tuple[Field, ...]:
        likeness = self.contender.likeness
        if self.fields and not (likeness.is_barred or likeness.lacks_scope or likeness.score < 1):
            return self.fields
        return (Field.SCOPE if likeness.lacks_scope else Field.MEASURE, *self.fields)

    def is_open(self, stated: StatedFigure) -> bool:
        """Whether the claim may be this figure in other words."""
        caption, likeness = self.contender.caption, self.contender.likeness
        is_other_metric = stated.metric and caption.metric and stated.metric != caption.metric
        is_other_thing = not _DIFFERING.isdisjoint(likeness.clues)
        adds_scope = "no_name" in likeness.clues and bool(caption.metric or stated.metric)
        is_other_thing = is_other_thing or (
            likeness.is_barred and (likeness.lacks_scope or adds_scope)
        )
        is_outdone = self.rival and self.rival.score > self.contender.score + _A_FIELD
        differs = self.fields or is_outdone or is_other_metric or is_other_thing
        return not (differs or stated.is_denied) and has_value(stated, self.contender)

    @property
    def rank(self) -> float:
        """Lower is closer."""
        differences = len(self.fields) + self.contender.likeness.is_barred
        return _A_FIELD * differences - self.contender.score


def tick(stated: StatedFigure, tied: Contender, holdings: Holdings) -> Mark:
    working, periods = tied.working, tied.printed[0].periods
    if tied.high and not stated.ends:
        working = f"The middle of {in_full(tied.amount)} to {in_full(tied.high)}"
    return replace(
        _mark(stated, Verdict.DERIVED if working else Verdict.TIES),
        evidence=_evidence(tied, holdings),
        working=working,
        kind=TickKind.DERIVED if working else _KINDS[tied.printed[0].figure.source.origin],
        span=tied.period if len(periods) == 1 and not periods[0].is_instant else None,
    )


def conflict(
    stated: StatedFigure, named: Contender, fault: Field | None, holdings: Holdings
) -> Mark:
    evidence = _evidence(named, holdings)
    is_turned = fault is Field.SIGN or (fault is not None and stated.nature is Nature.CHANGE)
    correction = corrected(stated, named, with_sign=is_turned)
    if fault is Field.DIRECTION and not is_turned and has_value(stated, named):
        correction = f"{'down' if stated.direction > 0 else 'up'} to {correction}"
    return replace(
        _mark(stated, Verdict.CONFLICTS),
        evidence=evidence,
        working=named.working,
        correction=correction,
        reason=f"{stated.text} should be {correction}. {named.working or evidence[0].description}.",
    )


def superseded(stated: StatedFigure, old: Contender, new: Contender, holdings: Holdings) -> Mark:
    """The claim was right once."""
    now, then = _evidence(new, holdings), _evidence(old, holdings)
    word = "superseded" if stated.status is FigureStatus.GUIDANCE else "restated"
    reason = (
        f"{stated.text} was {word}: it is in {then[0].source}, but {now[0].source} has"
        f" {corrected(stated, new, with_sign=False)}."
    )
    return replace(
        _mark(stated, Verdict.UNCONFIRMED),
        evidence=then + now,
        working=new.working,
        reason=reason,
        doubts=(Field.DATE,),
    )


def withdrawn(
    stated: StatedFigure, old: Contender, history: GuidanceHistory, holdings: Holdings
) -> Mark:
    step, then = history.last, _evidence(old, holdings)
    now = Evidence(step.source.accession, step.source.block_id, step.text)
    return replace(
        _mark(stated, Verdict.UNCONFIRMED),
        evidence=(*then, now),
        reason=f"{stated.text} is in {then[0].source}, but that guidance was {step}.",
        doubts=(Field.DATE,),
    )


def unconfirmed(
    stated: StatedFigure,
    misses: Sequence[NearMiss],
    holdings: Holdings,
    rivals: Sequence[Contender] = (),
) -> Mark:
    distinct = {miss.contender.printed: miss for miss in reversed(misses)}
    closest = sorted(distinct.values(), key=lambda miss: miss.rank)[:_MOST_ALTERNATIVES]
    alternatives = tuple(
        Alternative(
            _evidence(miss.contender, holdings),
            miss.doubts,
            miss.contender.working,
            is_open=miss.is_open(stated),
        )
        for miss in closest
    )
    fits = {
        each: miss.contender.score
        for each, miss in zip(alternatives, closest, strict=True)
        if each.is_open
    }
    for rival in rivals[:_MOST_ALTERNATIVES] if fits else ():
        fits[Alternative(_evidence(rival, holdings), (Field.VALUE,), rival.working)] = rival.score
    first, miss = alternatives[0], closest[0]
    where = first.working or first.evidence[0].description
    doubt = _DOUBTS[first.doubts[0]]
    words = _written(stated, miss.contender.likeness.unexplained)
    if miss.rival:
        doubt += f": the words fit this better: {_evidence(miss.rival, holdings)[0].description}"
    elif words and first.doubts[0] in (Field.MEASURE, Field.SCOPE):
        doubt += f": nothing there says “{words}”"
    return replace(
        _mark(stated, Verdict.UNCONFIRMED),
        evidence=first.evidence,
        working=first.working,
        reason=f"{stated.text} is the figure for {where}. {doubt}.",
        doubts=first.doubts,
        alternatives=alternatives,
        choices=tuple(sorted(fits, key=lambda each: -fits[each])),
    )


def not_found(stated: StatedFigure) -> Mark:
    reason = f"The sources do not give {stated.text}, and it does not follow from their figures."
    return replace(_mark(stated, Verdict.NOT_FOUND), reason=reason)


def _mark(stated: StatedFigure, verdict: Verdict) -> Mark:
    return Mark(stated.start, stated.end, stated.text, verdict)


def _written(stated: StatedFigure, terms: Terms) -> str:
    words = (word.text for word in stated.words + stated.share_of if word.term in terms)
    return " ".join(dict.fromkeys(words))


def _evidence(found: Contender, holdings: Holdings) -> tuple[Evidence, ...]:
    filings = {ledger.source: ledger.filing for ledger in holdings.ledgers}
    return tuple(
        Evidence(
            source=each.source,
            block_id=each.figure.source.block_id,
            quote=each.quote,
            description=_described(each),
            fact=_fact(each, filings.get(each.source or "")),
            cell=each.figure.source.cell,
            characters=each.figure.source.characters,
            header=each.header,
        )
        for each in dict.fromkeys(found.printed)
    )


def _fact(printed: PrintedFigure, filing: ParsedFiling | None) -> Fact | None:
    figure, at = printed.figure, printed.figure.source
    if filing is None or at.origin is not Origin.TAG:
        return None
    there = (f for f in filing.facts if f.block_id == at.block_id and f.cell == at.cell)
    return next((fact for fact in there if abs(fact.value) == abs(figure.amount.value)), None)


def _described(printed: PrintedFigure) -> str:
    """Such as "Net sales, iPhone, FY2025: $209,586 million"."""
    figure = printed.figure
    measure = figure.measure
    is_bare = measure and not measure.metric and len(measure.parents) > 1
    said = [
        measure.parents[-1] if measure and is_bare else "",
        measure.label if measure else "",
        *(part.name for part in figure.scope or ()),
        figure.basis if figure.basis != GAAP else "",
        figure.status if figure.status is not FigureStatus.ACTUAL else "",
        "change" if figure.nature is Nature.CHANGE else "",
        " or ".join(period.label for period in printed.periods),
    ]
    name = ", ".join(dict.fromkeys(filter(None, said))).replace("\0", "")
    value = " to ".join(map(in_full, filter(None, (figure.amount, figure.high))))
    return f"{name[:1].upper()}{name[1:]}: {value}" if name else value
