"""A figure that tied in a lower tier stays tied, as long as it is said of the same thing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tieout.financials.figures.sentences.models import StatedFigure
from tieout.financials.figures.sentences.reader import stated_in
from tieout.financials.figures.sentences.words import Word, WordUse
from tieout.research.models import Claim, Tick
from tieout.research.writers.protocol import Passage
from tieout.text.clauses import terms_of


def carried_ticks(claim: Claim, sources: Sequence[Passage], company: str) -> Iterator[Tick]:
    """For the claim's figures that have no tick yet. The checker takes those that get none."""
    tied = [
        (figure, tick, source)
        for source in sources
        if source.claim and source.claim.ticks
        for figure in stated_in(source.claim.text)
        for tick in source.claim.ticks
        if _overlap(figure, tick)
    ]
    for ours in stated_in(claim.text) if tied else ():
        if any(_overlap(ours, tick) for tick in claim.ticks):
            continue
        for theirs, tick, source in tied:
            if _has_same_fields(ours, theirs) and _has_same_subject(ours, theirs, source, company):
                yield replace(tick, start=ours.start, end=ours.end)
                break


def _overlap(figure: StatedFigure, tick: Tick) -> bool:
    return tick.start < figure.end and figure.start < tick.end


def _has_same_fields(ours: StatedFigure, theirs: StatedFigure) -> bool:
    def fields(figure: StatedFigure) -> tuple[object, ...]:
        kind = (figure.nature, figure.status, figure.basis, figure.is_earlier)
        return figure.text, figure.amount.hedge, _measure(figure), kind

    return (
        fields(ours) == fields(theirs)
        and ours.direction * theirs.direction >= 0
        and ours.sign * theirs.sign >= 0
        and ours.when in (None, theirs.when)
        and ours.base in (None, theirs.base)
    )


def _has_same_subject(
    ours: StatedFigure, theirs: StatedFigure, source: Passage, company: str
) -> bool:
    """Neither narrows the measure with a word that the other lacks."""
    # Beside a period, a claim's topic is its segment.
    segment = terms_of(source.claim.topic if source.claim and source.claim.period else "")
    our_words, their_words = (_terms((*f.words, *f.inherited)) for f in (ours, theirs))
    filer = terms_of(company)
    return (
        _narrowing(ours) - filer <= their_words | segment
        and (_narrowing(theirs) | segment) - filer <= our_words
    )


def _measure(figure: StatedFigure) -> list[str]:
    for words in (figure.words, figure.inherited):
        if found := [word.term for word in words if word.use is WordUse.METRIC]:
            return found
    return []


def _narrowing(figure: StatedFigure) -> frozenset[str]:
    """Its names, and the nouns before its metric. Those after it mostly give a reason."""
    words = figure.words
    if not any(word.use is WordUse.METRIC for word in words):
        words = (*words, *figure.inherited)
    metrics = [at for at, word in enumerate(words) if word.use is WordUse.METRIC]
    before = words[: metrics[-1]] if metrics else words
    nouns = [word for word in before if word.use in (WordUse.NOUN, WordUse.OTHER)]
    return _terms([*nouns, *(word for word in words if word.use is WordUse.NAME)])


def _terms(words: Sequence[Word]) -> frozenset[str]:
    return terms_of(" ".join(word.text for word in words))
