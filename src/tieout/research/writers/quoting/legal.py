"""Tells each legal matter by what it is about, and by the state that it is in now."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from itertools import groupby, takewhile

from tieout.core.amounts.prose import measured_in
from tieout.core.periods.mentions import periods_in
from tieout.parsing.models import Block
from tieout.research.writers.protocol import Passage
from tieout.research.writers.quoting.context import FilingContext
from tieout.research.writers.quoting.excerpts import (
    ELLIPSIS,
    Excerpt,
    excerpts,
    sentence_spans,
)
from tieout.research.writers.quoting.informativeness import says_the_same, substantive, worth
from tieout.research.writers.quoting.questions import PROCEDURE
from tieout.research.writers.quoting.standalone import is_whole, points_away
from tieout.text.sentences import split

_A_MATTER = re.compile(
    r"lawsuit|complaint|\bactions?\b|investigation|proceeding|subpoena|verdict|judgment|\bcases?\b"
    r"|\bfined?\b|settle|penalt|indict|\bsued\b|\bclaims\b|\bcourt\b|\birs\b"
)
_BROUGHT = re.compile(
    r"\b(?:filed|opened|issued|fined|ordered|entered|alleg(?:ing|es)|agreed|received"
    r"|sued|ruled|paid|awarded|seek(?:s|ing))\b"
)
_PARTICULAR = re.compile(r"\b(?:19|20)\d\d\b|[$€£]\s?\d|alleg(?:ing|es)")
_SUBSTANCE = re.compile(r"alleg|violat|\bfined?\b|anti-?(?:trust|competitive)|damages|verdict")
_AUTHORITY = re.compile(r"commission|department of|attorneys? general|\b(?:doj|ftc|sec|irs)\b")
_OUTCOME = re.compile(
    r"\b(?:dismissed|dismissal|denied|granted|affirmed|reversed|vacated|upheld|ruled|awarded|fined"
    r"|remanded|settled|settlement|(?:was|were|been) resolved|agreed to|verdict|trial|appealed"
    r"|(?<!summary )judgment|imposed|pursue|certif(?:ied|ying)|recommend\w+"
    r"|rescind\w*|withdr[ae]wn?|repealed)\b"
)
_DECISION = re.compile(
    r"\b(?:returned a verdict|verdict (?:for|against|in)|jury found|in (?:our |its )?favor\b"
    r"|(?:was|were|been) (?:fully )?paid|paid in full"
    r"|(?:case|matter|action|suit)s? (?:was|were|ha\w+ been) (?:\w+ )?"
    r"(?:dismissed|settled|resolved))"
)
_CLOSED = re.compile(
    r"\b(?:dismiss(?:ed|al|ing)|final approval|(?:was|were|been) (?:resolved|settled|paid)"
    r"|granted .{0,30}motions? to dismiss)\b"
)
_STILL_OPEN = re.compile(
    r"\b(?:in part|appeal(?! was dismissed)\w*|reversed|leave to amend|without prejudice)\b"
)
_ENVIRONMENTAL = re.compile(r"\bEPA\b|Environmental Protection|Clean (?:Air|Water) Act")
_ONE_DISPUTE = re.compile(
    r"(?i)^(?!other|general|legal|pending|additional)(?!.*\b(?:and|related)\b)"
    r"(?:.+ (?:dispute|litigation|investigation|arbitration|action|case|lawsuit|matter)\W*$"
    r"|.+ v\. )"
)
_ANOTHER_MATTER = re.compile(
    r"(?i)\b(?:an?|another|two|three|several|multiple|numerous|additional) (?:[\w-]+ ){0,4}"
    r"(?:lawsuit|suit|complaint|action|investigation|subpoena|inquiry|demand)s?\b"
    r"|^(?:separately|in addition|additionally|(?:\S+ ){1,4}also)\b|\bcaptioned\b"
)
_A_NEW_CASE = re.compile(
    r"\b(?:a|another) (?!(?:\w+ )?(?:amended|consolidated|motion|new trial))(?:[\w-]+ ){0,3}"
    r"(?:lawsuit|suit|case|class action)\b(?! settlement)"
    r"|\bthe (?:lawsuit|suit|case) (?:filed|brought) by"
)
_WHAT_FOR = re.compile(
    r"alleg|assert|claim|concerning|regarding|relat\w+ to|arising|infring|violat|disput"
)
_OF_MANY = re.compile(r"class action|anti-?(?:trust|competitive)|multi-?district|securities")
_DEFINED = re.compile(r"\((?:the )?[“\"]?([A-Z][\w ]{2,30}?)[”\"]?\)")
_BEGUN = re.compile(r"\b(?:filed|opened|brought|commenced|received|initiated|served)\b")
_A_STEP = re.compile(r"(?:On|In) [A-Z]\w+ (?:\d+, )?\d{4},")
_STAKE = re.compile(r"liabilit|exposure|damages|\bloss\b|accru|reserve")
_LONGEST_STATE, _LONGEST_ALLEGATION = 420, 560
_A_LARGE_COMPANY = 10**9
_QUIET_YEARS = 2
_LEAST_WEIGHT = 1
_MOST_UNDER_A_HEADING = 2


@dataclass(frozen=True)
class _Matter:
    told: Excerpt
    weight: float


def legal_matters(passages: Sequence[Passage], context: FilingContext) -> list[Excerpt]:
    """The weightiest first."""
    chosen: list[Excerpt] = []
    for matter in sorted(_matters(passages, context), key=lambda matter: -matter.weight):
        quote = matter.told.citations[0].quote
        is_told = any(says_the_same(quote, other.citations[0].quote) for other in chosen)
        beside = sum(other.block.path == matter.told.block.path for other in chosen)
        if matter.weight >= _LEAST_WEIGHT and not is_told and beside < _MOST_UNDER_A_HEADING:
            chosen.append(matter.told)
    return chosen


def with_latest_state(excerpt: Excerpt) -> Excerpt:
    """Joined to the last word that the rest of its paragraph has on how things turned out."""
    text = excerpt.block.text
    later = [
        sentence
        for start, end in sentence_spans(text)
        if start >= excerpt.end and is_whole(sentence := text[start:end])
        if not points_away(sentence) or (_OUTCOME.search(sentence) and _last_day(sentence))
    ]
    later = list(takewhile(lambda sentence: not _A_NEW_CASE.search(sentence), later))
    # Who won, and whether it is paid, are often said with no date. No later step may hide them.
    decisions = [sentence for sentence in later if _DECISION.search(sentence.lower())]
    wanted = {*decisions[-1:], *_last_steps(later, since=_last_day(excerpt.text) or date.min)}
    told = [sentence for sentence in later if sentence in wanted]
    return replace(
        excerpt,
        text=f" {ELLIPSIS} ".join([excerpt.text, *told]),
        citations=(*excerpt.citations, *(replace(excerpt.citations[0], quote=q) for q in told)),
    )


def _last_steps(sentences: Sequence[str], since: date) -> list[str]:
    states = [
        sentence
        for sentence in sentences
        if _OUTCOME.search(sentence.lower()) and " stay" not in sentence
        if (day := _last_day(sentence)) and day.year >= since.year
    ]
    if not states:
        return []
    state = max(reversed(states), key=lambda sentence: _last_day(sentence) or date.min)
    # An appeal or a trial date means little without the decision that led to it.
    before = states[: states.index(state)]
    is_sequel = re.search(r"appeal|certiorari", state.lower()) and "court" not in state.lower()[:60]
    return [*before[-1:], state] if is_sequel else [state]


def _matters(passages: Sequence[Passage], context: FilingContext) -> Iterator[_Matter]:
    revenue = context.facts.of("revenue")
    is_large = revenue is not None and revenue.amount.value >= _A_LARGE_COMPANY
    for sentences, *sequels in _disputes(passages):
        openings = [excerpt for excerpt in sentences if _says_what_it_is(excerpt)]
        if not openings:
            continue
        opening = max(openings, key=lambda e: _substance(e) + e.opens_block - 0.5 * e.leans)
        opening = _with_its_occasion(opening, sentences)
        if _is_trifling(opening.block.text, context):
            continue
        paragraph = " ".join(each[0].block.text for each in (sentences, *sequels))
        told = _to_its_last_step(_with_its_allegation(opening), sequels)
        state = told.citations[-1].quote.lower()
        told = _with_its_stake(told, sequels)
        is_closed = bool(_CLOSED.search(state)) and not _STILL_OPEN.search(state)
        last = _last_day(paragraph)
        quiet_years = (context.filing.filed - last).days / 365 if last else 0
        size = max(context.materiality(paragraph), context.materiality(told.text, most=2), -0.5)
        is_official = bool(_AUTHORITY.search(opening.lowered))
        # Any large company is sued over patents and contracts. With no sum, one suit says little.
        is_routine = is_large and not (is_official or size > 0 or _OF_MANY.search(told.lowered))
        weight = 2 + _substance(opening) + 1.5 * is_official + 2 * size - 2 * is_routine
        # A private suit with no sum is no news once it has gone quiet, or been thrown out.
        is_spent = not is_official and (quiet_years > _QUIET_YEARS or _is_thrown_out(told))
        is_over = is_closed or (is_large and is_spent and size <= 0)
        yield _Matter(told, weight - 5 * is_over - 0.5 * min(max(quiet_years, 0), 3))


def _is_thrown_out(told: Excerpt) -> bool:
    """Even if that is under appeal."""
    steps = " ".join(citation.quote for citation in told.citations[1:]).lower()
    is_revived = re.search(r"in part|revers|denied|vacat|remand", told.block.text)
    return bool(_CLOSED.search(steps)) and not is_revived


def _with_its_allegation(opening: Excerpt) -> Excerpt:
    """A caption, a court and a day do not say what a suit is about."""
    if _WHAT_FOR.search(opening.lowered):
        return opening
    text = opening.block.text
    following = [span for span in sentence_spans(text) if span[0] >= opening.end][:2]
    for start, end in following:
        quote = text[start:end]
        if _WHAT_FOR.search(quote) and is_whole(quote) and len(quote) <= _LONGEST_ALLEGATION:
            said = replace(
                opening, text=quote, citations=(replace(opening.citations[0], quote=quote),)
            )
            return replace(_followed_by(opening, said), end=end)
    return opening


def _disputes(passages: Sequence[Passage]) -> list[list[list[Excerpt]]]:
    """The paragraphs of each matter."""
    disputes: list[list[list[Excerpt]]] = []
    for _, found in groupby(substantive(excerpts(passages)), lambda excerpt: excerpt.position):
        sentences = list(found)
        block = sentences[0].block
        first = disputes[-1][0] if disputes else []
        is_open = any(map(_says_what_it_is, first)) and first[0].block.path == block.path
        if is_open and _goes_on(first[0].block, block):
            disputes[-1].append(sentences)
        else:
            disputes.append([sentences])
    return disputes


def _goes_on(first: Block, later: Block) -> bool:
    """Under a heading that names one dispute, or with a dated step by a party that it defined."""
    if later.path and _ONE_DISPUTE.search(later.path[-1]):
        return not _ANOTHER_MATTER.search(later.text)
    opening = split(later.text)[0]
    is_of_it = any(name in opening for name in _DEFINED.findall(first.text))
    is_next = later.id == first.id + 1 and _A_STEP.match(opening)
    return bool(is_next and is_of_it) and not _BEGUN.search(opening)


def _to_its_last_step(opening: Excerpt, sequels: Sequence[Sequence[Excerpt]]) -> Excerpt:
    steps = [each[0] for each in sequels if _A_STEP.match(each[0].text)]
    last = max(steps, key=lambda step: _last_day(step.text) or date.min, default=None)
    own = with_latest_state(opening)
    if last is None or (_last_day(last.text) or date.min) < (_last_day(own.text) or date.min):
        return own
    return _followed_by(opening, with_latest_state(last))


def _with_its_stake(told: Excerpt, sequels: Sequence[Sequence[Excerpt]]) -> Excerpt:
    """With the most that the company says it could owe, if that is more than has been told."""
    stakes = (e for each in sequels for e in each if not e.leans and _STAKE.search(e.lowered))
    stake = max(stakes, key=lambda excerpt: _largest_sum(excerpt.text), default=None)
    is_more = stake and _largest_sum(stake.text) > _largest_sum(told.text)
    return _followed_by(told, stake) if stake and is_more else told


def _followed_by(first: Excerpt, second: Excerpt) -> Excerpt:
    text = f"{first.text} {ELLIPSIS} {second.text}"
    return replace(first, text=text, citations=first.citations + second.citations)


def _largest_sum(text: str) -> Decimal:
    return max((a.value for a in measured_in(text) if a.currency), default=Decimal(0))


def _with_its_occasion(opening: Excerpt, sentences: Sequence[Excerpt]) -> Excerpt:
    """ "The complaint alleges..." follows the sentence that says who brought it."""
    for lead in sentences:
        is_adjacent = lead.end + 1 == opening.start and len(lead.text) <= _LONGEST_STATE
        if is_adjacent and opening.text.startswith("The ") and _A_MATTER.search(lead.lowered):
            text, citations = f"{lead.text} {opening.text}", lead.citations + opening.citations
            return replace(lead, text=text, citations=citations, end=opening.end)
    return opening


def _is_trifling(paragraph: str, context: FilingContext) -> bool:
    """An environmental penalty must be disclosed however small it is."""
    size = context.materiality(paragraph)
    is_small, is_environmental = size <= -1, bool(_ENVIRONMENTAL.search(paragraph))
    return "penalt" in paragraph and (is_small or (is_environmental and size <= 0))


def _says_what_it_is(excerpt: Excerpt) -> bool:
    text = excerpt.lowered
    is_fitting = all(words.search(text) for words in (_A_MATTER, _BROUGHT, _PARTICULAR))
    return is_fitting and not re.search(rf"{PROCEDURE}|\bwould\b", text)


def _substance(excerpt: Excerpt) -> float:
    return min(worth(excerpt.text), 2) / 2 + min(len(_SUBSTANCE.findall(excerpt.lowered)), 2)


def _last_day(text: str) -> date | None:
    said = (mention.when for mention in periods_in(text))
    return max((w.date or date(w.year, w.month or 1, 1) for w in said if w.year), default=None)
