"""Which disputes are worth an analyst's time."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from heapq import nlargest
from itertools import pairwise

from tieout.research.facts.wording import quotation
from tieout.research.models import Claim
from tieout.research.writers.protocol import Passage
from tieout.research.writers.quoting.context import FilingContext
from tieout.research.writers.quoting.excerpts import ELLIPSIS
from tieout.research.writers.quoting.informativeness import likeness
from tieout.research.writers.quoting.legal import wording
from tieout.research.writers.quoting.legal.captions import without_captions
from tieout.research.writers.quoting.legal.disputes import Dispute, disputes, is_derivative
from tieout.research.writers.quoting.legal.sentences import LONG_AGO, LegalSentence
from tieout.research.writers.quoting.legal.telling import stakes_in, state_in, story_of, subject_of
from tieout.research.writers.quoting.sums import size_of, with_scales_marked

_OF_MANY = re.compile(
    r"class action|anti-?(?:trust|competitive)|multi-?district|\bmdl\b|securities laws?|governments"
    r"|(?:\d{3}|numerous|multiple) (?:\w+ ){0,3}(?:lawsuits|cases|claim|plaintiffs|actions)"
)
_OF_PROSECUTORS = re.compile(r"(?:antitrust|criminal) division|grand jury")
_OF_NO_LAWSUIT = re.compile(r"^(?!.*(?:legal|litigation)).*(?:environment|remediat|tax|warrant)")
_LEANS = re.compile(rf"{wording.FOLLOWS_ON.pattern}|\bthese\b|\bthe (?:order|ruling)\b")
_OF_LAWSUITS = re.compile(r"litigation|legal|lawsuit|proceeding|asbestos|product liabilit|matters")
_SURE_TO_BE_TOLD = 3
_IN_A_NOTE = re.compile(r"(?:described|discussed) (?:in \w+ detail |further )?in Note \d")
_A_PENALTY = re.compile(r"(?i)penalt|notice of violation|finding of violation")
_ENVIRONMENTAL = re.compile(r"\bEPA\b|Environmental|ENVIRONMENTAL|Ecology|Clean (?:Air|Water)")
_LEAST_WEIGHT, _SAME_MATTER = 1.75, 0.55
_NO_SUM = -0.7
"""The size that a matter is given if it names none."""
_SAME_NAME = 0.8
_A_TRIFLE = -1.5
_A_SHORT_ACCOUNT = 400
_A_LARGE_COMPANY = 10**9


@dataclass(frozen=True)
class _Matter:
    dispute: Dispute
    story: list[LegalSentence]
    weight: float


def legal_matters(passages: Sequence[Passage], context: FilingContext) -> list[Claim]:
    """The weightiest first. Item 3 may repeat a note, and one of the two tells it."""
    sections = list(disputes(passages, context.bare_sums))
    chosen: list[_Matter] = []
    for matter in sorted(_matters(sections, context), key=lambda matter: -matter.weight):
        is_told = any(_is_the_same(matter, other) for other in chosen)
        if matter.weight >= _LEAST_WEIGHT and not is_told:
            chosen.append(matter)
    told = [sentence for matter in chosen[:_SURE_TO_BE_TOLD] for sentence in matter.story]
    totals = [_claim(each) for each in _totals(sections, told, context)]
    claims = [_claim(matter) for matter in chosen]
    return [*claims[:1], *totals, *claims[1:]]


def _totals(
    sections: Sequence[Sequence[Dispute]], told: Sequence[LegalSentence], context: FilingContext
) -> Iterator[_Matter]:
    """The most that the company has provided, and that it could lose beyond that, if untold."""
    said = {sentence.sum for sentence in told}
    stated = [
        _Matter(dispute, [sentence], size_of(sentence.sum, context))
        for neighbours in sections
        for dispute in neighbours
        for sentence in dispute.sentences
        if sentence.sum and sentence.sum not in said and not sentence.has(_OF_NO_LAWSUIT)
    ]
    possible = [each for each in stated if each.story[0].is_an_estimate]
    provided = [
        each
        for each in stated
        if each.story[0].is_a_balance and each.story[0].has(_OF_LAWSUITS) and each not in possible
    ]
    largest = [
        matter
        for kind, least in ((possible, -math.inf), (provided, _NO_SUM))
        for matter in nlargest(1, kind, key=lambda each: each.weight)
        if matter.weight >= least
    ]
    for dispute in dict.fromkeys(matter.dispute for matter in largest):
        story = [s for s in dispute.sentences if any(s in matter.story for matter in largest)]
        yield _Matter(dispute, story, 0)


def _matters(sections: Sequence[Sequence[Dispute]], context: FilingContext) -> Iterator[_Matter]:
    notes = context.parsed.notes if context.parsed else ()
    in_notes = {id_ for note in notes for id_ in note.block_ids}
    has_a_note = any(each[0].sentences[0].block.id in in_notes for each in sections if each)
    for neighbours in sections:
        if has_a_note and any(_defers(each, in_notes) for each in neighbours):
            continue
        told = [(each, story) for each in neighbours if (story := story_of(each))]
        current = (
            (d, story)
            for d, story in told
            if _is_alive(story) or not _may_be_overtaken(d, neighbours)
        )
        weighed = [_Matter(d, story, _weight(d, story, context)) for d, story in current]
        # A heading's second dispute has more to prove than another heading's first.
        for rank, matter in enumerate(sorted(weighed, key=lambda matter: -matter.weight)):
            is_sized = any(sentence.sum for sentence in matter.story)
            cost = rank * (0.75 if matter.dispute.name and not is_sized else 0.25)
            yield _Matter(matter.dispute, matter.story, matter.weight - cost)


def _defers(dispute: Dispute, in_notes: set[int]) -> bool:
    """Item 3 may give part of a matter, and leave the rest to a note."""
    is_of_the_item = bool(dispute.name) and dispute.sentences[0].block.id not in in_notes
    return is_of_the_item and bool(_IN_A_NOTE.search(dispute.text))


def _is_alive(story: Sequence[LegalSentence]) -> bool:
    """It says how things are, and not only what once happened."""
    return any(sentence.day is None and sentence.has(wording.A_STANDING) for sentence in story[1:])


def _may_be_overtaken(dispute: Dispute, neighbours: Sequence[Dispute]) -> bool:
    """Its story ends long ago, and what follows it, which may be of it after all, is newer."""
    last, end = dispute.last_day, dispute.sentences[-1]
    later = neighbours[neighbours.index(dispute) + 1 :]
    beside = [each for each in later if dispute.name or each.sentences[0].block is end.block]
    beside += (each for each in later[:1] if not story_of(each))
    days = filter(None, (each.last_day for each in beside))
    return last is not None and end.today - last > LONG_AGO and max(days, default=last) > last


def _weight(dispute: Dispute, story: Sequence[LegalSentence], context: FilingContext) -> float:
    opening, told = story[0], " ".join(sentence.text for sentence in story)
    stake = max((sentence.sum for sentence in stakes_in(story)), default=Decimal(0))
    size = max(size_of(stake, context), _NO_SUM) if stake else _NO_SUM
    last = dispute.last_day
    is_an_aside = not (stake or opening.day) and "also" in opening.lowered.split()[:4]
    are_many = any(sentence.has(wording.A_MULTITUDE) for sentence in story)
    # A lone sentence with no day and no number tells of no case, whatever stands beside it.
    is_a_case = stake or (last and (opening.day or are_many or len(story) > 1))
    if not is_a_case or is_an_aside or opening.has(_LEANS):
        return 0
    is_a_cleanup = opening.day is None and "remediation" in opening.lowered
    if size <= 0 and (is_a_cleanup or _is_an_environmental_penalty(f"{opening.block.path} {told}")):
        return 0
    revenue = context.facts.of("revenue")
    is_small = revenue is None or revenue.amount.value < _A_LARGE_COMPANY
    quiet_years = (context.filing.filed - last).days / 365 if last and not _is_alive(story) else 0
    length = sum(len(sentence.text) for sentence in dispute.sentences if not sentence.is_idle)
    marks = (
        (1.5, size - _NO_SUM),
        (0.5, bool(stake) and size_of(stake, context) > _NO_SUM - 0.3),
        (-2, _cost_a_trifle(story[-1], context)),
        # A company writes the most about what it fears the most.
        (0.5, min(math.log(max(length / _A_SHORT_ACCOUNT, 1)), 2)),
        (
            1 if opening.has(wording.AN_INQUIRY) else 1.5,
            any(each.has(wording.AN_AUTHORITY) for each in story),
        ),
        # Such an inquiry is grave before it has a sum, or much is written of it.
        (1.5, opening.has(_OF_PROSECUTORS) and opening.is_of_this_year and not stake),
        (1, bool(_OF_MANY.search(dispute.text.lower()))),
        (1, are_many),
        (0.5, bool(dispute.name)),
        (1, is_small),
        (-3, is_derivative(opening)),
        (-2, opening.is_old and not stake and story == subject_of(dispute)),
        (-0.15 if opening.has(wording.AN_AUTHORITY) else -0.3, min(max(quiet_years - 1, 0), 4)),
        (-1 if size > 0 and quiet_years < 1 else -5, _has_ended(story)),
    )
    return 1 + sum(weight * mark for weight, mark in marks)


def _cost_a_trifle(last: LegalSentence, context: FilingContext) -> bool:
    return last.is_a_ruling and bool(last.sum) and size_of(last.sum, context) < _A_TRIFLE


def _has_ended(story: Sequence[LegalSentence]) -> bool:
    """One that was thrown out has, even if that is under appeal."""
    state = " ".join(sentence.lowered for sentence in state_in(story))
    return bool(wording.ENDED.search(state)) and not wording.SURVIVES.search(state)


def _is_an_environmental_penalty(told: str) -> bool:
    """One must be disclosed however small it is."""
    return bool(_A_PENALTY.search(told) and _ENVIRONMENTAL.search(told))


def _is_the_same(one: _Matter, other: _Matter) -> bool:
    ours, theirs = (" ".join(s.text for s in matter.story) for matter in (one, other))
    opens_alike = likeness(one.story[0].text, other.story[0].text) > _SAME_MATTER
    on_one_day = one.story[0].day == other.story[0].day
    is_elsewhere = one.story[0].block.item != other.story[0].block.item
    if is_elsewhere and likeness(one.dispute.name, other.dispute.name) > _SAME_NAME:
        return True
    return (opens_alike and on_one_day) or likeness(ours, theirs) > _SAME_MATTER


def _claim(matter: _Matter) -> Claim:
    citations = [sentence.citation for sentence in matter.story]
    text = without_captions(matter.story[0].text, " ".join(s.text for s in matter.story[1:]))
    for before, sentence in pairwise(matter.story):
        is_next = f"{before.citation.quote} {sentence.citation.quote}" in sentence.block.text
        text += (" " if is_next else f" {ELLIPSIS} ") + without_captions(sentence.text)
    return quotation(with_scales_marked(text, citations), citations, matter.dispute.name)
