"""Figures that a claim takes over from its sources, as long as it says them of the same thing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from tieout.checking import Mark
from tieout.checking.assertions.models import StatedFigure
from tieout.checking.assertions.reader import stated_in
from tieout.checking.assertions.words import Word, WordUse
from tieout.research.models import Claim, Tick
from tieout.research.writers.protocol import Passage
from tieout.text.clauses import terms_of
from tieout.text.modality import CAUSE

_REASON = re.compile(rf"\bon\b|{CAUSE}")


def carried_ticks(claim: Claim, sources: Sequence[Passage], company: str) -> Iterator[Tick]:
    """A figure that tied in a lower tier stays tied. The checker takes those that get no tick."""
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
            if _has_same_fields(ours, theirs) and _has_same_subject(
                ours, claim.text, theirs, source, company
            ):
                yield replace(tick, start=ours.start, end=ours.end)
                break


def keeps_to_its_sentence(text: str, sources: Sequence[Passage], company: str, mark: Mark) -> bool:
    """Whether a figure is copied with no name or noun that its own sentence lacks.

    Even a judge that approves everything then cannot move it to another measure.
    """
    figure = mark.text.casefold()
    holding = [source for source in sources if source.block and figure in source.text.casefold()]
    for source in holding:
        written = (f for f in stated_in(source.text) if f.text.casefold() == figure)
        for theirs, ours in product(written, (f for f in stated_in(text) if f.start == mark.start)):
            named = [w for w in ours.words if w.use not in (WordUse.LIGHT, WordUse.VERB)]
            names = _terms([w for w in theirs.words if w.use is WordUse.NAME])
            is_own = _terms(named) <= terms_of(f"{source.text} {company}")
            is_alike = not _measure(ours) or set(_measure(ours)) <= set(_measure(theirs))
            if named and is_own and is_alike and (not names or names & _terms(ours.words)):
                return True
    return False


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
    ours: StatedFigure, text: str, theirs: StatedFigure, source: Passage, company: str
) -> bool:
    """Neither narrows the measure with a word that the other lacks."""
    # Beside a period, a claim's topic is its segment.
    segment = terms_of(source.claim.topic if source.claim and source.claim.period else "")
    our_words, their_words = (_terms((*f.words, *f.inherited)) for f in (ours, theirs))
    filer = terms_of(company)
    added = _narrowing(ours) - _only_in_reason(ours, text) - their_words - segment
    left_out = (_narrowing(theirs) - _only_in_reason(theirs, source.text) | segment) - our_words
    return added | left_out <= filer


def _only_in_reason(figure: StatedFigure, text: str) -> frozenset[str]:
    """In "rose to $5 million on Blackwell", the name is a cause and no part of the measure."""
    reason = _REASON.search(text, figure.end)
    at = reason.start() if reason else len(text)
    return terms_of(text[at:]) - terms_of(text[:at])


def _measure(figure: StatedFigure) -> list[str]:
    for words in (figure.words, figure.inherited):
        if found := [word.term for word in words if word.use is WordUse.METRIC]:
            return found
    return []


def _narrowing(figure: StatedFigure) -> frozenset[str]:
    """Its names, and the nouns before its metric."""
    words = figure.words
    if not any(word.use is WordUse.METRIC for word in words):
        words = (*words, *figure.inherited)
    metrics = [at for at, word in enumerate(words) if word.use is WordUse.METRIC]
    before = words[: metrics[-1]] if metrics else words
    nouns = [word for word in before if word.use in (WordUse.NOUN, WordUse.OTHER)]
    return _terms([*nouns, *(word for word in words if word.use is WordUse.NAME)])


def _terms(words: Sequence[Word]) -> frozenset[str]:
    return terms_of(" ".join(word.text for word in words))
