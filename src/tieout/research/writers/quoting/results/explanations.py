"""Finds each passage that names a line, says how it moved, and goes on to say why."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import groupby, islice, pairwise

from tieout.core.amounts.prose import measured_in
from tieout.financials.figures.parts import is_leftover
from tieout.research.facts.models import SheetFact
from tieout.research.facts.reading import margin
from tieout.research.facts.wording import text_of
from tieout.research.writers.quoting.context import FilingContext
from tieout.research.writers.quoting.excerpts import Excerpt, listed_after, sentence_spans
from tieout.research.writers.quoting.informativeness import causes_in, is_boilerplate
from tieout.research.writers.quoting.questions import GUIDANCE
from tieout.research.writers.quoting.results.factors import factors_after
from tieout.research.writers.quoting.results.movements import (
    IncomeLine,
    LineMovement,
    before_its_reasons,
    movement_in,
    movement_of,
    narrowing,
)
from tieout.research.writers.quoting.standalone import is_whole, lacks_subject, points_away
from tieout.text.clauses import terms_of
from tieout.text.modality import POSSIBILITY

_MOST_LATER, _LONGEST, _LONGEST_LIST = 4, 620, 12
_OF_SALES = {IncomeLine.SALES, IncomeLine.DEMAND}
_METRICS = {
    IncomeLine.SALES: ("revenue",),
    IncomeLine.PROFIT: ("operating_income", "pretax_income"),
    IncomeLine.NET_INCOME: ("net_income", "continuing_income"),
}
_OF_A_SEGMENT = re.compile(r"(?<!total )\bsegment (?:revenues?|sales|profit|income|loss)")
_BY_SEGMENT = re.compile(
    r"(?i)segments? (?:results|review|analysis|operations)|by (?:\w+ )?segment"
)
_OWNER = re.compile(r"(\w+)['’]s\b")
_CHANGE = re.compile(r"\b(?:increase|decrease|decline|growth)s?\b")
_OF_A_RATE = re.compile(r"margin|percent")
_AGAINST_THE_LAST_QUARTER = re.compile(
    r"(?:compared (?:to|with)|versus|from) the (?:prior|previous|first|second|third|fourth) quarter"
    r"(?! of| (?:fiscal )?\d)|sequential"
)
_AGAINST_LAST_YEAR = re.compile(r"year[- ](?:ago|over|on|earlier)|(?:prior|last)[- ]year")
_LEANS = re.compile(
    r"this|these|that|of th|(?:partially |partly )?offsetting|excluding|in addition"
    r"|(?:for|in) [^,]{3,30}, the (?:in|de)creases? (?:was|were)"
)
_OF_METHOD = re.compile(r"\b(?:is|are) (?:not )?\w+ed\b")
_A_FACTOR = re.compile(
    r".{3,90} (?:(?:in|de)creased|reduced|added|contributed|impact on) "
    r"(?:\S+ ){0,3}(?:sales|revenue|margin|growth|earnings|income)"
)
_INTO_A_REASON = re.compile(r".{3,60} (?:added|contributed) \S*\d.{0,25}? to (?:the )?(\w+)")
_ADDS = re.compile(rf"{_A_FACTOR.pattern}|this compares |.{{0,60}}offset")


@dataclass(frozen=True)
class Explanation:
    excerpt: Excerpt
    movement: LineMovement
    part: str | None
    """The segment, product or region that it is about."""
    qualifiers: frozenset[str]
    """What narrows it further, to a line that no table gives."""
    causes: frozenset[str]
    """The terms of its reasons, without those that only say where it moved."""
    places: frozenset[str]
    """The terms of the parts that it names as its reasons."""
    fact: SheetFact | None
    """The figure that moved, if the sheet has it."""


def explanations(candidates: Sequence[Excerpt], context: FilingContext) -> Iterator[Explanation]:
    for _, found in groupby(candidates, lambda excerpt: excerpt.position):
        yield from _of_paragraph(list(found), context)


def _of_paragraph(excerpts: Sequence[Excerpt], context: FilingContext) -> Iterator[Explanation]:
    inherited = _topic_of(excerpts[0].block.text, context)
    shortest = {each.start: each for each in reversed(excerpts)}
    for excerpt in reversed(shortest.values()):
        movement = _movement(excerpt)
        if movement is None or _is_no_result(excerpt.lowered):
            continue
        part, qualifiers = _scope(excerpt, movement, context)
        if not movement.qualifiers:
            qualifiers = inherited
        fact = None if qualifiers else _fact(movement, part, context)
        if fact and not _agrees(movement, excerpt.text, fact):
            continue
        if part is None and _is_of_an_unnamed_segment(excerpt, movement):
            continue
        whole = _with_its_reasons(excerpt, movement, context)
        if whole.text.endswith(":") and not whole.supplied:
            continue
        factors = " ".join(text_of(words) for _, words in whole.supplied)
        causes = (causes_in(whole.text) | terms_of(factors)) - terms_of(part or "")
        places = causes & context.parts.terms
        yield Explanation(whole, movement, part, qualifiers, causes - places, places, fact)


def _topic_of(paragraph: str, context: FilingContext) -> frozenset[str]:
    """After "Coal revenue rose", "Volume fell" is still about coal."""
    opening = paragraph[slice(*sentence_spans(paragraph)[0])]
    movement = movement_in(opening)
    if movement is None or movement.line not in _OF_SALES:
        return frozenset()
    is_of_a_part = context.parts.named(opening[: movement.end])
    return frozenset() if is_of_a_part else movement.qualifiers & narrowing(movement.subject)


def _scope(
    excerpt: Excerpt, movement: LineMovement, context: FilingContext
) -> tuple[str | None, frozenset[str]]:
    """Its part, and what narrows it further. Under a segment's heading, a product is a detail."""
    around = context.parts.around(excerpt)
    subject = movement.subject if excerpt.needs_heading else excerpt.text[: movement.end]
    named = context.parts.named(subject)
    if named is None and movement.qualifiers:
        named = next(
            (p for p in context.parts.weights if narrowing(p) == movement.qualifiers), None
        )
    is_within = around and context.parts.share_of(around) and context.parts.is_a_segment(around)
    part = (
        around if named is None or (is_within and not context.parts.is_a_segment(named)) else named
    )
    owners = [name for name in _OWNER.findall(excerpt.text[: movement.end]) if context.is_its(name)]
    headings = (h for h in excerpt.block.path if part and context.parts.headed(h) == part)
    names = [
        *owners,
        *_OWNER.findall(" ".join(headings)),
        *(context.parts.names_of(part) if part else ()),
    ]
    return part, movement.qualifiers - narrowing(" ".join(names))


def _is_of_an_unnamed_segment(excerpt: Excerpt, movement: LineMovement) -> bool:
    """It would be taken for the whole company's."""
    heading = "".join(excerpt.block.path[-1:]).strip(" .:")
    if _OF_A_SEGMENT.search(f"{heading.lower()} {movement.subject}"):
        return True
    is_among_segments = is_leftover(heading) or bool(_BY_SEGMENT.search(heading))
    return is_among_segments and not movement.qualifiers


def _movement(excerpt: Excerpt) -> LineMovement | None:
    if (movement := movement_in(excerpt.text)) or not excerpt.needs_heading:
        return movement
    movement, noun = movement_of(excerpt.block.path[-1], excerpt.text), _CHANGE.search(excerpt.text)
    return movement and replace(movement, end=noun.end() if noun else 0)


def _is_no_result(text: str) -> bool:
    """A forecast, a supposition, or a change on the last quarter alone."""
    is_sequential = _AGAINST_THE_LAST_QUARTER.search(text) and not _AGAINST_LAST_YEAR.search(text)
    opening = before_its_reasons(text)
    return bool(re.search(GUIDANCE, opening) or POSSIBILITY.search(opening) or is_sequential)


def _with_its_reasons(opening: Excerpt, movement: LineMovement, context: FilingContext) -> Excerpt:
    """With those of the next sentences that give reasons, while they are about the same line."""
    block, told = opening.block, opening
    if opening.text.endswith(":"):
        return _with_its_factors(opening, context)
    later = [span for span in sentence_spans(block.text) if span[0] >= opening.end]
    has_strayed = False
    for before, span in islice(pairwise([(opening.start, opening.end), *later]), _MOST_LATER):
        sentence = block.text[slice(*span)]
        adds = _ADDS.match(sentence.lower()) or _is_part_of_a_reason(sentence, told.text)
        is_old = not adds and context.age_of(before_its_reasons(sentence))
        # Reasons without what worked against them would add up to too much.
        room = _LONGEST * (2 if "offset" in sentence[:80] else 1) - len(told.text)
        if is_old or (len(sentence) > room and causes_in(told.text)):
            break
        is_clear = not has_strayed or _says_its_line(sentence, movement)
        if not (is_clear and _goes_on(sentence, movement, told.text)):
            has_strayed = True
            continue
        # "This increase" is that of the sentence before, which may be on another basis.
        needs_it = before[1] > told.end and sentence.startswith("This ")
        longer = _going_on(_going_on(told, before) if needs_it else told, span)
        if sentence.endswith(":"):
            completed = _with_its_factors(longer, context)
            told = told if completed is longer else completed
        elif is_whole(sentence) and (adds or causes_in(sentence)):
            told = longer
    return told


def _going_on(told: Excerpt, span: tuple[int, int]) -> Excerpt:
    sentence = told.block.text[slice(*span)]
    return told.followed_by(sentence, [replace(told.citations[0], quote=sentence)], span)


def _with_its_factors(lead: Excerpt, context: FilingContext) -> Excerpt:
    """With the list or the table that follows its colon, if that can be read."""
    below = context.parsed.blocks[lead.block.id + 1 :][:_LONGEST_LIST] if context.parsed else ()
    items, cited = listed_after(lead.citations[0], below)
    if items:
        return lead.followed_by(items, cited, (lead.end, lead.end))
    factors = factors_after(lead.citations[0], context)
    return replace(lead, supplied=((len(lead.text), factors),)) if factors else lead


def _says_its_line(sentence: str, movement: LineMovement) -> bool:
    """After a sentence on something else, "the increase" may be that one's."""
    other = movement_in(sentence)
    return other is not None and (other.name, other.qualifiers) == (
        movement.name,
        movement.qualifiers,
    )


def _goes_on(sentence: str, movement: LineMovement, so_far: str) -> bool:
    """It is about the same line, or about one of the reasons just given."""
    lowered = sentence.lower()
    if points_away(sentence) or is_boilerplate(sentence) or _is_no_result(lowered):
        return False
    if _OF_METHOD.search(before_its_reasons(lowered)):
        return False
    if _is_part_of_a_reason(sentence, so_far):
        return True
    if other := movement_in(sentence):
        is_alike = other.line is movement.line or {other.line, movement.line} == _OF_SALES
        return is_alike and narrowing(other.subject) <= narrowing(so_far)
    return bool(_LEANS.match(lowered) or _A_FACTOR.match(lowered)) or lacks_subject(sentence)


def _is_part_of_a_reason(sentence: str, so_far: str) -> bool:
    """It sizes what lies inside a reason, which may have gone the other way without it."""
    into = _INTO_A_REASON.match(sentence.lower())
    reasons = so_far[len(before_its_reasons(so_far)) :].lower()
    return into is not None and into[1] in re.findall(r"\w+", reasons)


def _fact(movement: LineMovement, part: str | None, context: FilingContext) -> SheetFact | None:
    own = {f.metric: f for f in context.facts.facts if (f.part and f.part.name) == part}
    fact = next(filter(None, map(own.get, _METRICS.get(movement.line, ()))), None)
    if not _OF_A_RATE.search(movement.subject):
        return fact
    is_operating = fact and fact.metric == "operating_income" and "operating" in movement.subject
    return margin("operating_margin", fact, own.get("revenue")) if is_operating else None


def _agrees(movement: LineMovement, sentence: str, fact: SheetFact) -> bool:
    """If not, it is about some part whose heading was not understood, or another period."""
    if fact.year_ago is None:
        return True
    now, then = fact.amount.value, fact.year_ago.amount.value
    is_of_a_loss = "loss" in movement.subject
    moved = abs(now) - abs(then) if is_of_a_loss else now - then
    if moved * movement.direction < 0 or (
        is_of_a_loss and now > 0 and "income" not in movement.subject
    ):
        return False
    sums = [each for each in measured_in(before_its_reasons(sentence)) if each.currency]
    return (
        not sums
        or fact.amount.is_rate
        or any(_is_near(s.value, v) for s in sums for v in (now, then, moved))
    )


def _is_near(said: Decimal, value: Decimal) -> bool:
    """Net sales may be said for revenue, which has a little other income in it."""
    return abs(abs(said) - abs(value)) <= abs(value) / 8
