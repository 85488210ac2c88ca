"""The quoting writer's summary of one Item."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tieout.research.facts.editing import inserted
from tieout.research.facts.sheets import HEADLINE
from tieout.research.facts.wording import claim_of, quotation
from tieout.research.models import Claim, Subject
from tieout.research.report.headings import in_ordinary_case, is_telling
from tieout.research.writers.protocol import Assignment
from tieout.research.writers.quoting.context import FilingContext
from tieout.research.writers.quoting.excerpts import Excerpt, excerpts
from tieout.research.writers.quoting.informativeness import substantive, worth
from tieout.research.writers.quoting.legal.choosing import legal_matters
from tieout.research.writers.quoting.ranking import answers
from tieout.research.writers.quoting.results.factors import table_leads
from tieout.research.writers.quoting.risks import risk_factors
from tieout.research.writers.quoting.sums import with_scales_marked

_OF_RESULTS = (Subject.RESULTS, Subject.EARNINGS)
# These are never a segment's doing, although a heading's depth, which is a guess, may say so.
_OF_THE_TREASURY = re.compile(r".{0,40}\bwe (?:invested|repurchased|returned|paid|issued|repaid)")


def summary(assignment: Assignment) -> Iterator[Claim]:
    filing, subject = assignment.filing, assignment.subject
    assert filing is not None
    assert filing.parse_id is not None
    parsed = assignment.parse(filing.parse_id)
    context = FilingContext(filing, assignment.facts, parsed, by_movement=subject in _OF_RESULTS)
    if subject in _OF_RESULTS:
        yield from assignment.facts.sentence(HEADLINE)
    if subject is Subject.LEGAL:
        yield from legal_matters(assignment.passages, context)
        return
    for excerpt in _chosen(assignment, context):
        yield placed(excerpt, subject, context)


def placed(excerpt: Excerpt, subject: Subject, context: FilingContext) -> Claim:
    """The quotation, with the segment and the period that its surroundings gave it."""

    def as_shown(text: str) -> str:
        in_full = context.bare_sums.in_full(text, excerpt.block.id)
        return with_scales_marked(in_full, excerpt.citations)

    claim = quotation(as_shown(excerpt.text), excerpt.citations, _topic(subject, excerpt, context))
    for place, words in sorted(excerpt.supplied, key=lambda pair: -pair[0]):
        claim = inserted(claim, len(as_shown(excerpt.text[:place])), claim_of(words))
    return replace(claim, period=context.period_of(excerpt)) if subject in _OF_RESULTS else claim


def _chosen(assignment: Assignment, context: FilingContext) -> list[Excerpt]:
    subject = assignment.subject
    if subject is Subject.RISKS:
        return risk_factors(assignment.passages, context, assignment.most_claims)
    candidates = excerpts(assignment.passages)
    if subject is Subject.RESULTS:
        leads = table_leads(assignment.passages)
        candidates = sorted((*candidates, *leads), key=lambda e: (e.position, e.start))
    candidates = [
        replace(e, text=context.bare_sums.in_full(e.text, e.block.id)) for e in candidates
    ]
    if subject is Subject.EVENT:
        return _news(candidates)
    if subject is Subject.EARNINGS:
        release = [excerpt for excerpt in candidates if excerpt.block.exhibit]
        # A release that could not be had still leaves the 8-K's word that there was one.
        return answers(subject, release or candidates, context) or candidates[:1]
    return answers(subject, candidates, context)


def _news(candidates: Sequence[Excerpt]) -> list[Excerpt]:
    """An 8-K says what happened in its first paragraph, and gives the terms in later ones."""
    longest = {(e.position, e.start): e for e in substantive(candidates) or candidates[:1]}
    found = list(longest.values())
    first = [excerpt for excerpt in found if excerpt.position == found[0].position]
    openings = [e for e in found[len(first) :] if e.opens_block and worth(e.text) >= 1]
    return [*first[:2], *sorted(openings, key=lambda excerpt: -worth(excerpt.text))]


def _topic(subject: Subject, excerpt: Excerpt, context: FilingContext) -> str:
    """The heading that it stands under, where the sentence does not say as much itself."""
    part = context.parts.around(excerpt)
    if part and _OF_THE_TREASURY.match(excerpt.lowered):
        return ""
    # Item 1 goes on from its segments to suppliers and rivals, which are the whole company's.
    if subject is Subject.BUSINESS and part not in map(context.parts.headed, excerpt.block.path):
        part = None
    heading = (
        in_ordinary_case(excerpt.block.path[-1].rstrip(" .:–—-")) if excerpt.block.path else ""
    )
    if excerpt.needs_heading:
        if part and context.parts.headed(heading) and subject is Subject.BUSINESS:
            return in_ordinary_case(part)
        return f"{part}, {heading}" if part and not context.parts.named(heading) else heading
    # A product that a sentence names does not say which segment it is about.
    if named := context.parts.named(excerpt.text):
        segments = context.facts.segments
        return part if part in segments and named not in segments and part else ""
    # Under a segment's heading, "Revenue rose 17%" would be taken for the whole company's.
    if part:
        return in_ordinary_case(part)
    is_wanted = subject in _OF_RESULTS
    return heading if is_wanted and is_telling(heading, excerpt.text) else ""
