"""Which passages of a section tell an analyst the most."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tieout.core.amounts.prose import measured_in
from tieout.financials.figures.parts import is_leftover
from tieout.research.models import Subject
from tieout.research.writers.quoting.context import FilingContext
from tieout.research.writers.quoting.excerpts import Excerpt
from tieout.research.writers.quoting.informativeness import (
    gives_a_reason,
    likeness,
    says_the_same,
    substantive,
    worth,
)
from tieout.research.writers.quoting.questions import OF_ALL_SALES, QUESTIONS, AnalystQuestion

_WHOLE = "the company as a whole"
_BEFORE_TAX = ("operating_income", "pretax_income")
_AFTER_TAX = re.compile(r".{0,40}\bnet (?:earnings|income)\b")
_OF_A_SEGMENT = re.compile(r"\bsegment (?:revenues?|sales|profit) (?:was|were)\b")
_ONE_FACTOR = re.compile(r"(?:in|de)creased (?:net )?(?:sales|revenues?) by \d")
_LONGEST_LEAD, _SUBJECT_LENGTH = 220, 60


@dataclass
class _Answer:
    excerpt: Excerpt
    part: str | None
    score: float
    """Below zero, silence is better."""


def answers(
    subject: Subject, candidates: Sequence[Excerpt], context: FilingContext
) -> list[Excerpt]:
    """The answers to each of the subject's questions in turn, the best first."""
    candidates = substantive(candidates)
    if subject is Subject.RESULTS:
        candidates = [excerpt for excerpt in candidates if not context.age(excerpt)]
        candidates = [e for e in candidates if not context.is_of_another_span(e)] or candidates
    return answers_to(QUESTIONS[subject], candidates, context)


def answers_to(
    questions: Sequence[AnalystQuestion], candidates: Sequence[Excerpt], context: FilingContext
) -> list[Excerpt]:
    chosen: list[Excerpt] = []
    for question in questions:
        open_answers = list(_scored(question, candidates, context))
        picked: list[Excerpt] = []
        while len(picked) < question.most:
            open_answers = [a for a in open_answers if not _repeats(a.excerpt, chosen + picked)]
            best = max(open_answers, key=lambda answer: answer.score, default=None)
            if best is None or best.score < 0:
                break
            led = _with_lead(best.excerpt, candidates) if question.with_lead else best.excerpt
            picked.append(best.excerpt if _repeats(led, chosen + picked) else led)
            for answer in open_answers:
                answer.score -= _redundancy(answer, best, question)
        chosen += sorted(picked, key=lambda e: (e.position, e.start)) if question.within else picked
    return chosen


def _scored(
    question: AnalystQuestion, candidates: Sequence[Excerpt], context: FilingContext
) -> Iterator[_Answer]:
    for excerpt in candidates:
        depth = excerpt.position - candidates[0].position
        nearest = "".join(excerpt.block.path[-1:]).lower()
        subject = f"{nearest} " if excerpt.needs_heading else ""
        if depth > (question.within or depth) or not question.fits(subject + excerpt.lowered):
            continue
        if question.wants_a_reason and not gives_a_reason(excerpt.text):
            continue
        if _is_a_detail(question, excerpt, context):
            continue
        part, weight = _part(excerpt, context) if question.by_part else (None, 0)
        is_placed = bool(
            question.under and re.search(question.under, " ".join(excerpt.block.path).lower())
        )
        marks = len(re.findall(question.prefers, excerpt.lowered)) if question.prefers else 0
        if question.only_under and not re.search(question.under, nearest):
            continue
        if question.describes_a_part and not _opens_with_a_part(excerpt, context):
            continue
        size = context.materiality(excerpt.text, most=question.by_size)
        if size < question.least_size:
            continue
        score = worth(excerpt.text) + question.by_size * size + weight + question.head_start
        score += 1.5 * is_placed + 0.5 * excerpt.opens_block + question.early * 8 / (8 + depth)
        staleness = math.sqrt(min(context.age(excerpt), 4))
        yield _Answer(excerpt, part, score + 2 * min(marks, 2) - 1.5 * staleness)


def _is_a_detail(question: AnalystQuestion, excerpt: Excerpt, context: FilingContext) -> bool:
    """It is about one part of the business, and too slight or too partial to be told of it."""
    part = context.part_named(excerpt.text) or context.part_around(excerpt)
    if part is None:
        heading = "".join(excerpt.block.path[-1:]).strip(" .:")
        # With no name to give its segment, it would be taken for the whole company's.
        is_unnamed = _OF_A_SEGMENT.search(heading) is not None
        return context.by_movement and (is_unnamed or (question.by_part and is_leftover(heading)))
    if question.of_the_whole:
        return part in context.facts.segments
    if not context.by_movement:
        return False
    # A segment's tax is allotted to it, and can hide how its business did.
    has_pretax = any(f.part and f.metric in _BEFORE_TAX for f in context.facts.facts)
    if has_pretax and _AFTER_TAX.match(excerpt.lowered):
        return True
    is_vague = not measured_in(excerpt.text) and context.is_minor(part)
    return is_vague or _ONE_FACTOR.search(excerpt.lowered) is not None


def _opens_with_a_part(excerpt: Excerpt, context: FilingContext) -> bool:
    subject = excerpt.text[:_SUBJECT_LENGTH]
    return bool(context.part_named(subject)) or " segment " in subject


def _part(excerpt: Excerpt, context: FilingContext) -> tuple[str | None, float]:
    """Which part of the business it is about, and what that adds to its score."""
    if named := context.part_named(excerpt.text):
        return named, 2 + 6 * context.parts[named]
    if around := context.part_around(excerpt):
        return around, 1 + 6 * context.parts[around]
    return (_WHOLE, 11) if OF_ALL_SALES.match(excerpt.lowered) else (None, 0)


def _with_lead(excerpt: Excerpt, candidates: Sequence[Excerpt]) -> Excerpt:
    """Joined to its paragraph's first sentence, if that is short and comes just before it."""
    for lead in candidates:
        is_adjacent = lead.position == excerpt.position and lead.end + 1 == excerpt.start
        if is_adjacent and lead.opens_block and len(lead.text) <= _LONGEST_LEAD:
            text, citations = f"{lead.text} {excerpt.text}", lead.citations + excerpt.citations
            return replace(lead, text=text, citations=citations, end=excerpt.end)
    return excerpt


def _repeats(excerpt: Excerpt, chosen: Sequence[Excerpt]) -> bool:
    def is_parallel(other: Excerpt) -> bool:
        """Under two headings, "X sales rose on Y" and "Z sales rose on Y" are two facts."""
        return excerpt.block.path != other.block.path and excerpt.text[:12] != other.text[:12]

    return any(
        excerpt.overlaps(other)
        or (not is_parallel(other) and says_the_same(excerpt.text, other.text))
        for other in chosen
    )


def _redundancy(answer: _Answer, picked: _Answer, question: AnalystQuestion) -> float:
    """What one answer takes from the worth of the next, so that they cover different ground."""
    ours, theirs = answer.excerpt, picked.excerpt
    cost = 3 * likeness(ours.text, theirs.text) ** 2
    if not question.within and ours.block.path and ours.block.path == theirs.block.path:
        cost += 2 if ours.position == theirs.position else 1
    return cost + 20 * (answer.part is not None and answer.part == picked.part)
