"""Which passages of a section tell an analyst the most."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tieout.research.models import Subject
from tieout.research.writers.quoting.business import segments_described, what_it_sells
from tieout.research.writers.quoting.context import FilingContext
from tieout.research.writers.quoting.excerpts import Excerpt
from tieout.research.writers.quoting.informativeness import (
    gives_a_reason,
    likeness,
    names_in,
    says_the_same,
    substantive,
    worth,
)
from tieout.research.writers.quoting.questions import QUESTIONS, AnalystQuestion
from tieout.research.writers.quoting.results.choosing import why_it_moved

_LONGEST_LEAD = 220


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
    if subject is Subject.BUSINESS:
        told = what_it_sells(candidates, context)
        described = segments_described(candidates, context).values()
        told += (excerpt for excerpt in described if not _repeats(excerpt, told))
    else:
        told = why_it_moved(candidates, context)
    rest = [e for e in candidates if not e.text.endswith(":") and not _repeats(e, told)]
    return [*told, *answers_to(QUESTIONS[subject], rest, context)]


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
                answer.score -= _redundancy(answer, best)
        chosen += picked
    return chosen


def _scored(
    question: AnalystQuestion, candidates: Sequence[Excerpt], context: FilingContext
) -> Iterator[_Answer]:
    for excerpt in candidates:
        depth = excerpt.position - candidates[0].position
        nearest = "".join(excerpt.block.path[-1:]).lower()
        subject = f"{nearest} " if excerpt.needs_heading else ""
        if not question.fits(subject + excerpt.lowered):
            continue
        if question.wants_a_reason and not gives_a_reason(excerpt.text):
            continue
        part = _part(excerpt, context) if question.by_part or question.of_the_whole else None
        if part and question.of_the_whole:
            continue
        is_placed = bool(
            question.under and re.search(question.under, " ".join(excerpt.block.path).lower())
        )
        marks = len(re.findall(question.prefers, excerpt.lowered)) if question.prefers else 0
        if question.only_under and not re.search(question.under, nearest):
            continue
        if question.least_names and len(names_in(excerpt.text)) < question.least_names:
            continue
        size = context.materiality(excerpt.text, most=question.by_size)
        if size < question.least_size:
            continue
        score = worth(excerpt.text) + question.by_size * size + question.head_start
        score += 1.5 * is_placed + 0.5 * excerpt.opens_block + question.early * 8 / (8 + depth)
        staleness = math.sqrt(min(context.age(excerpt), 4))
        yield _Answer(excerpt, part, score + 2 * min(marks, 2) - 1.5 * staleness)


def _part(excerpt: Excerpt, context: FilingContext) -> str | None:
    return context.parts.named(excerpt.text) or context.parts.around(excerpt)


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


def _redundancy(answer: _Answer, picked: _Answer) -> float:
    """What one answer takes from the worth of the next, so that they cover different ground."""
    ours, theirs = answer.excerpt, picked.excerpt
    cost = 3 * likeness(ours.text, theirs.text) ** 2
    if ours.block.path and ours.block.path == theirs.block.path:
        cost += 2 if ours.position == theirs.position else 1
    return cost + 20 * (answer.part is not None and answer.part == picked.part)
