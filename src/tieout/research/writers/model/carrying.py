"""Figures that a claim takes over from its sources, as long as it says them of the same thing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tieout.checking import Alternative, Field, Mark
from tieout.checking.assertions.models import StatedFigure
from tieout.checking.assertions.reader import stated_in
from tieout.checking.assertions.words import Word, WordUse
from tieout.core.periods.mentions import periods_in
from tieout.research.models import Claim, Tick
from tieout.research.writers.protocol import Passage
from tieout.text.clauses import terms_of
from tieout.text.modality import CAUSE
from tieout.text.words import stems

_REASON = re.compile(rf"\bon\b|{CAUSE}")
_NEXT_PHRASE = re.compile(rf"[,;(]|\b(?:and|from|compared|during|in|for)\b|{CAUSE}")
_NAMING_WORDS = 2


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


def left_to_the_judge(text: str, sources: Sequence[Passage], company: str, mark: Mark) -> Mark:
    """Ticks an unconfirmed figure that is plainly copied from one place in a cited passage."""
    ours = next((figure for figure in stated_in(text) if figure.start == mark.start), None)
    known = terms_of(" ".join([company, *(source.text for source in sources)]))
    if ours is None or not _nouns(ours) <= known:
        return mark
    copied = [
        each
        for each in mark.alternatives
        if not each.working and any(_is_copied(ours, text, each, s, company) for s in sources)
    ]
    return mark.settled_as(copied[0]) if len(copied) == 1 else mark


def _is_copied(
    ours: StatedFigure, text: str, found: Alternative, source: Passage, company: str
) -> bool:
    evidence, block = found.evidence[0], source.block
    if block is None or evidence.block_id != block.id or evidence.quote not in source.text:
        return False
    doubts = set(found.doubts)
    if evidence.characters is None:
        label = set(block.label.casefold().split())
        is_named = bool(label) and label <= set(text[: ours.start].casefold().split())
        return is_named and doubts == {Field.MEASURE}
    written = (f for f in stated_in(source.text) if f.text.casefold() == ours.text.casefold())
    theirs = next(written, None)
    if theirs is None or not set(_measure(ours)) <= set(_measure(theirs)):
        return False
    names = _terms([word for word in theirs.words if word.use is WordUse.NAME])
    if names and not names & _terms(ours.words):
        return False
    if found.is_open and _nouns(ours) and _nouns(ours) <= terms_of(f"{source.text} {company}"):
        return True
    if _has_its_periods(text, source.text):
        doubts.discard(Field.PERIOD)
    return doubts <= {Field.MEASURE} and _following(ours, text) == _following(theirs, source.text)


def _nouns(figure: StatedFigure) -> frozenset[str]:
    return _terms([word for word in figure.words if word.use not in (WordUse.LIGHT, WordUse.VERB)])


def _following(figure: StatedFigure, text: str) -> tuple[str, ...]:
    """The words that say what it is an amount of. Where it has too few, it equals no other's."""
    after = stems(_NEXT_PHRASE.split(text[figure.end :])[0])[:_NAMING_WORDS]
    return after if len(after) == _NAMING_WORDS else (text,)


def _has_its_periods(text: str, source: str) -> bool:
    """Each with the words that bring it in: a debt "due on" a day was not "repaid on" it."""

    def dated(sentence: str) -> set[tuple[str, ...]]:
        return {
            (*sentence[: found.start].split()[-2:], sentence[found.start : found.end])
            for found in periods_in(sentence)
        }

    return dated(text) <= dated(source)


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
