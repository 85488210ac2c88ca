"""Picks the risk factors that are particular to a company, each with the fact that makes it so."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from tieout.core.amounts.prose import measured_in
from tieout.core.periods.mentions import years_in
from tieout.parsing.models import BlockKind
from tieout.research.writers.protocol import Passage
from tieout.research.writers.quoting.context import FilingContext
from tieout.research.writers.quoting.excerpts import ELLIPSIS, Excerpt, excerpts, sentence_spans
from tieout.research.writers.quoting.informativeness import (
    has_happened,
    is_about_the_company,
    likeness,
    names_in,
    substantive,
    worth,
)
from tieout.research.writers.quoting.legal import wording
from tieout.research.writers.quoting.legal.sentences import LegalSentence
from tieout.research.writers.quoting.legal.telling import state_in
from tieout.research.writers.quoting.standalone import is_whole

_SHORTEST_STATEMENT, _LONGEST_STATEMENT = 25, 480
_PLATITUDE_LENGTH = 80
_LEAST_FACT = 2
_FEWEST = 2
_TWO_PERCENT = 0.3
_ALIKE = 0.55
_A_LONG_FACTOR = 30
"""In sentences. One that a company writes so much about may hold several exposures."""
_LONGEST_LEAD = 260
# Nearly every company has these, in nearly the same words.
_COMMONPLACE = re.compile(
    r"(?:stock|trading|market) price|price of (?:our|the company)|certificate of incorporation"
    r"|bylaws|delaware|dividends|analysts|key (?:personnel|employees)|attract|internal control"
    r"|accounting (?:standard|principle)|fluctuat|climate|\besg\b|sustainab|goodwill|\btax"
    r"|open source|exchange rate|currency|repurchase|forum|acquisitions|economic (?:cond|fact)"
    r"|class [a-f] |controlled company|voting|founders?\b|dilut|credit facilit|additional capital"
    r"|impairment|reputation|emerging growth|private issuer|reporting company|enforce"
)
_MOST_OF = re.compile(
    r"(?:substantially all|majority) of (?:[^,]{0,50}(?:manufactur|production|loans|supply)"
    r"|(?:(?:our|its|the|company.s|total|net|consolidated|fiscal|\d+) )*(?:revenue|sales))"
    r"|(?:single|sole)[- ]source.{30}|\b(?:our|its|company.s) (?:\w+ ){0,2}largest"
)
_A_DEPENDENCE = re.compile(r"\ba (?:single|few) (?!or )")
_A_PLACE = re.compile(r"\b(?:in|with|from) (?:the )?[A-Z][a-z]+\b(?<!Company)(?<!United)")
_A_PURCHASE = re.compile(r".{0,40}\b(?:we (?:acquired|completed)|announced \w+ (?:intent|plan))")
_OWN_GOODS = re.compile(r"(?:revenues?|sales) from .{0,30}\bour (?:products|platforms|services)")
_OF_ALL_DEBT = re.compile(
    r"(?:notes|debt|indebtedness) (?:outstanding|totaled)|indebtedness .{0,120}of \$"
    r"|(?:outstanding|total|consolidated) (?:debt|indebtedness)"
)
_A_BLOW = re.compile(r"\b(?:restrictions|sanctions|tariffs|bans?|recall|strike|cyber-?attack)\b")
_A_PENALTY = re.compile(r"decision|\bfined?\b|penalt")
_DATED = re.compile(r"On \w+ \d")
_STOCK_CONSEQUENCE = re.compile(
    r", (?:(?:any|all|each) of )?which (?:could|may|can|would) .*(?:advers|harm|hurt|negativ)"
)


@dataclass(frozen=True)
class _Factor:
    statement: Excerpt | None
    """The company's own heading for it, unless that is too long to read."""
    fact: Excerpt | None
    score: float


def risk_factors(passages: Sequence[Passage], context: FilingContext, most: int) -> list[Excerpt]:
    """The most telling first."""
    chosen: list[_Factor] = []
    for factor in sorted(_factors(passages, context), key=lambda factor: -factor.score):
        told = [other.fact.text for other in chosen if other.fact]
        if not (factor.fact and any(likeness(factor.fact.text, t) > _ALIKE for t in told)):
            chosen.append(factor)
    exposed = [factor for factor in chosen if factor.fact]
    named = [f for f in chosen if not f.fact and f.statement and _is_particular(f.statement.text)]
    room = max(_FEWEST - len(exposed), 0) if context.filing.spec.is_annual else 0
    shown = exposed + named[:room]
    return [_joined(factor, context) for factor in shown[:most]]


def _is_particular(heading: str) -> bool:
    """Most headings are true of any company. One with a place or a count of parties is not."""
    is_a_title = heading.count(" ") < 2 * len(re.findall(r" [A-Z]", heading))
    is_named = (_A_PLACE.search(heading) and not is_a_title) or _A_DEPENDENCE.search(
        heading.lower()
    )
    return bool(is_named) and not _COMMONPLACE.search(heading.lower())


def _factors(passages: Sequence[Passage], context: FilingContext) -> Iterator[_Factor]:
    under: dict[tuple[str, ...], list[Excerpt]] = {}
    for excerpt in substantive(excerpts(passages)):
        # Without headings, each paragraph has to stand for a factor.
        under.setdefault(excerpt.block.path or (str(excerpt.position),), []).append(excerpt)
    headings = {
        (*p.block.path, p.text): position
        for position, p in enumerate(passages)
        if p.block and p.block.kind is BlockKind.HEADING
    }
    for order, (path, found) in enumerate(under.items()):
        is_commonplace = bool(_COMMONPLACE.search(path[-1].lower()[:200]))
        exposures = [e for e in found if not is_commonplace and _is_an_exposure(e, context)]
        best = max(exposures, key=lambda excerpt: _weight(excerpt, context), default=None)
        weight = _weight(best, context) if best else 0
        fact = best if weight >= _LEAST_FACT else None
        statement = _statement(passages, headings[path]) if path in headings else None
        if statement or fact:
            # Companies tend to put the gravest risks first, and to write the most about them.
            standing = 3 * 4 / (4 + order) + 0.75 * math.log(len(found))
            is_bare = not fact and len(path[-1]) < _PLATITUDE_LENGTH
            score = max(weight, 1) + standing - 3.5 * is_commonplace - is_bare
            yield _Factor(statement, fact, score)
            if fact and len(found) >= _A_LONG_FACTOR:
                others = [e for e in exposures if e.position != fact.position and not e.leans]
                for other in sorted(others, key=lambda e: -_weight(e, context))[:2]:
                    if _weight(other, context) >= _LEAST_FACT:
                        yield _Factor(None, other, _weight(other, context) + standing - 1)


def _is_an_exposure(excerpt: Excerpt, context: FilingContext) -> bool:
    """It says how much is at stake, or what has lately happened."""
    is_most = _MOST_OF.search(excerpt.lowered) and not _OWN_GOODS.search(excerpt.lowered)
    is_sized = _is_sizeable(excerpt, context) or (is_most and is_about_the_company(excerpt.text))
    is_an_event = years_in(excerpt.text) and has_happened(excerpt.text)
    is_an_event = is_an_event and not _A_PURCHASE.match(excerpt.lowered)
    is_an_event = is_an_event and _touches_the_company(excerpt)
    is_told = bool(is_sized or is_an_event) and not context.age(excerpt)
    return is_told and not _is_for_another_chapter(_sentence(excerpt, excerpt.text, context))


def _is_sizeable(excerpt: Excerpt, context: FilingContext) -> bool:
    amounts = measured_in(excerpt.text)
    is_slight = context.materiality(excerpt.text) < _TWO_PERCENT and context.facts.of("revenue")
    return any(amount.is_rate or not is_slight for amount in amounts)


def _is_for_another_chapter(fact: LegalSentence) -> bool:
    is_a_suit = fact.opens and not fact.has(wording.AN_INQUIRY)
    is_a_penalty = fact.is_a_ruling and fact.has(_A_PENALTY)
    return is_a_suit or is_a_penalty or fact.has(_OF_ALL_DEBT)


def _touches_the_company(event: Excerpt) -> bool:
    return is_about_the_company(event.text) or _link_to(event) is not None


def _link_to(event: Excerpt) -> str | None:
    """The sentence beside it in which the company speaks of one of its names."""
    spans = sentence_spans(event.block.text)
    own = filter(is_about_the_company, (event.block.text[slice(*span)] for span in spans))
    names = names_in(event.text)
    links = [each for each in own if is_whole(each) and any(name in each for name in names)]
    return max(links, key=lambda link: "revenue" in link or "sales" in link, default=None)


def _weight(excerpt: Excerpt, context: FilingContext) -> float:
    """Something that happened to this company counts; a recital of the law does not."""
    is_impersonal = not (is_about_the_company(excerpt.text) or _DATED.match(excerpt.text))
    is_a_blow = _A_BLOW.search(excerpt.lowered) and years_in(excerpt.text)
    fact = worth(excerpt.text) + has_happened(excerpt.text) * (2.5 if is_a_blow else 1.5)
    return fact - is_impersonal - 0.5 * excerpt.leans


def _statement(passages: Sequence[Passage], position: int) -> Excerpt | None:
    heading = passages[position]
    assert heading.block is not None
    start, end = sentence_spans(heading.text)[0]
    quote = text = heading.text[start:end]
    if consequence := _STOCK_CONSEQUENCE.search(quote, _PLATITUDE_LENGTH // 2):
        quote = quote[: consequence.start()]
        text = f"{quote}."
    if not _SHORTEST_STATEMENT <= len(text) <= _LONGEST_STATEMENT or not text.endswith("."):
        return None
    citation = replace(heading.citations[0], quote=quote)
    return Excerpt(text, (citation,), heading.block, start, end, position)


def _adds_to(statement: str, fact: str) -> bool:
    """A long heading is worth its words only where the fact does not show whom it touches."""
    is_needed = len(statement) <= _LONGEST_LEAD or not is_about_the_company(fact)
    return is_needed and likeness(statement, fact) < _ALIKE


def _joined(factor: _Factor, context: FilingContext) -> Excerpt:
    statement, fact = factor.statement, factor.fact
    if fact is None:
        assert statement is not None
        return statement
    link = None if is_about_the_company(fact.text) else _link_to(fact)
    quotes = [*filter(None, [link]), *(state.text for state in _outcome_of(fact, context))]
    told = [fact, *(_quoting(quote, fact) for quote in dict.fromkeys(quotes))]
    told.sort(key=lambda excerpt: excerpt.start)
    if statement and not link and _adds_to(statement.text, fact.text):
        told.insert(0, statement)
    text = f" {ELLIPSIS} ".join(excerpt.text for excerpt in told)
    return replace(told[0], text=text, citations=tuple(c for e in told for c in e.citations))


def _outcome_of(fact: Excerpt, context: FilingContext) -> list[LegalSentence]:
    """The last ruling that the rest of its paragraph tells of."""
    text = fact.block.text
    rest = (text[start:end] for start, end in sentence_spans(text) if start >= fact.end)
    later = [_sentence(fact, each, context) for each in rest if is_whole(each)]
    same_matter = list(takewhile(lambda sentence: not sentence.opens, later))
    since = _sentence(fact, fact.text, context).day
    if since is None or not has_happened(fact.text):
        return []
    newer = (step for step in state_in(same_matter, since) if step.day and step.day >= since)
    return [step for step in newer if step.is_a_ruling or step.has(wording.AN_APPEAL)]


def _sentence(beside: Excerpt, text: str, context: FilingContext) -> LegalSentence:
    return LegalSentence(text, beside.citations[0], beside.block, context.filing.filed)


def _quoting(quote: str, beside: Excerpt) -> Excerpt:
    start, citation = beside.block.text.index(quote), replace(beside.citations[0], quote=quote)
    return replace(beside, text=quote, citations=(citation,), start=start, end=start + len(quote))
