"""Where a summary moves an event: to another stage, to another order, or out of its condition."""

import re
from collections.abc import Iterator, Sequence

from tieout.text.clauses import clauses_of, terms_of
from tieout.text.modality import FORECAST, NEGATION, NOT_AS_FACT, POSSIBILITY


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})\b", re.IGNORECASE)


_STAGES = (
    (
        _any_of(r"pending|a?wait(?:s|ing)|yet to|under ?way|to be (?:\w+ )?(?:completed|closed)"),
        _any_of("completed|closed|consummated|finali[sz]ed|finished"),
    ),
    (
        _any_of("suspen(?:ded|sion)|paused?|halt(?:ed)?|on hold"),
        _any_of("resum(?:ed|ption)|reinstated|restarted"),
    ),
)
"""The words for a matter that is open, and for the same matter once it is over."""
_BEFORE = _any_of("before|ahead of|prior to|in (?:anticipation|advance) of")
_AFTER = _any_of("after|(?<!the )following|subsequent to|once|upon|when")
_CONDITION = _any_of("(?:contingent|conditional|conditioned|dependent) (?:up)?on|subject to|if")
_NO_CONDITION = _any_of("whether or not|regardless|irrespective|unconditional(?:ly)?")
_CERTAINTY = _any_of("(?:is|are) (?:certain|sure|bound|guaranteed) to|certainly|definitely")


def moved_events(claim: str, cited: Sequence[str]) -> Iterator[str]:
    source = " ".join(cited)
    yield from _stages(claim, source, cited)
    yield from _order(claim, cited)
    if (free := _NO_CONDITION.search(claim)) and not _NO_CONDITION.search(source):
        for condition in _CONDITION.finditer(source):
            if _following(free) & _following(condition):
                yield f'It says "{free[0]}" of a condition. Keep the passage\'s "{condition[0]}".'
    is_asserted = not NEGATION.search(claim) and not _CERTAINTY.search(source)
    if is_asserted and _CERTAINTY.search(claim) and (hedge := POSSIBILITY.search(source)):
        yield f'It is certain where the passage is not. Keep its "{hedge[0]}".'


def _stages(claim: str, source: str, cited: Sequence[str]) -> Iterator[str]:
    for still_open, over in _STAGES:
        ours, theirs = still_open.search(claim), still_open.search(source)
        happened = [word for sentence in cited for word in _as_fact(over, sentence)]
        claimed = [] if NOT_AS_FACT.search(claim) else _as_fact(over, claim)
        if theirs and claimed and not happened:
            yield _another_stage(claimed[0], theirs[0])
        is_all_over = happened and not theirs and not NOT_AS_FACT.search(source)
        if ours and is_all_over and not over.search(claim):
            yield _another_stage(ours[0], happened[0])


def _another_stage(ours: str, theirs: str) -> str:
    return f'It says "{ours}" where the passage says "{theirs}". Say how far the matter has come.'


def _as_fact(words: re.Pattern[str], sentence: str) -> list[str]:
    """Those that no denial, hedge or forecast comes before in their clause."""
    return [
        found[0]
        for clause in clauses_of(sentence)
        for found in words.finditer(clause.text)
        if not any(
            doubt.search(clause.text, 0, found.start())
            for doubt in (NEGATION, POSSIBILITY, FORECAST)
        )
    ]


def _order(claim: str, cited: Sequence[str]) -> Iterator[str]:
    # "Not before delivery" is "after delivery".
    if any(map(NEGATION.search, (claim, *cited))):
        return
    for one, other in ((_BEFORE, _AFTER), (_AFTER, _BEFORE)):
        for ours in one.finditer(claim):
            event = _following(ours)
            opposed = _placing(event, other, cited)
            if opposed and not _placing(event, one, cited):
                yield f'It says "{ours[0]}" where the passage says "{opposed[0]}". Keep its order.'


def _placing(event: frozenset[str], words: re.Pattern[str], cited: Sequence[str]) -> list[str]:
    """Those that bring in this event. "A before B" is "B after A", so its side of them counts."""
    return [
        found[0]
        for sentence in cited
        for found in words.finditer(sentence)
        if len(event & _following(found)) > len(event & terms_of(sentence[: found.start()]))
        and 2 * len(event & _following(found)) >= len(event)
    ]


def _following(found: re.Match[str]) -> frozenset[str]:
    return terms_of(re.split(r"[,;(]|\. ", found.string[found.end() :])[0])
