"""Picks the risk factors that are particular to a company, each with the fact that makes it so."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tieout.parsing.models import BlockKind
from tieout.research.excerpts import Excerpt, excerpts, sentence_spans
from tieout.research.ranking import is_dull, says_the_same, worth
from tieout.research.writer import Passage

_SHORTEST_STATEMENT, _LONGEST_STATEMENT = 50, 330
_LEAST_FACT = 1.5
# Nearly every company has these, in nearly the same words.
_COMMONPLACE = re.compile(
    r"(?:stock|trading|market) price|price of (?:our|the company)|certificate of incorporation|bylaws"
    r"|delaware|dividends|analysts|key (?:personnel|employees)|attract|accounting (?:standard|principle)"
    r"|internal control|fluctuat|natural disaster|climate|\besg\b|sustainab|goodwill|\btax|open source"
    r"|exchange rate|currency|repurchase|forum|acquisitions"
)
_HAPPENED = re.compile(
    r"\b(?:incurred|recorded|announced|imposed|informed|received|filed|fined|issued|experienced|lost"
    r"|found|accounted for|represented|constituted|generated?|derived?|rel(?:y|ies)|depends?)\b"
)


@dataclass(frozen=True)
class _Factor:
    statement: Excerpt | None
    """The company's own heading for it, unless that is too long to read."""
    fact: Excerpt | None
    score: float


def risk_factors(passages: Sequence[Passage], most: int) -> list[Excerpt]:
    """In the company's own order, which tends to put the gravest first."""
    chosen: list[_Factor] = []
    for factor in sorted(_factors(passages), key=lambda factor: -factor.score):
        told = (other.fact.text for other in chosen if other.fact)
        if not (factor.fact and any(says_the_same(factor.fact.text, text) for text in told)):
            chosen.append(factor)
    return sorted(map(_joined, chosen[:most]), key=lambda excerpt: excerpt.position)


def _factors(passages: Sequence[Passage]) -> Iterator[_Factor]:
    under: dict[tuple[str, ...], list[Excerpt]] = {}
    for excerpt in excerpts(passages):
        if not is_dull(excerpt):
            # Without headings, each paragraph has to stand for a factor.
            under.setdefault(excerpt.block.path or (str(excerpt.position),), []).append(excerpt)
    headings = {
        (*p.block.path, p.text): position
        for position, p in enumerate(passages)
        if p.block and p.block.kind is BlockKind.HEADING
    }
    for order, (path, found) in enumerate(under.items()):
        weight, best = max(((_weight(e), e) for e in found), key=lambda pair: pair[0])
        fact = best if weight >= _LEAST_FACT else None
        statement = _statement(passages, headings[path]) if path in headings else None
        if statement or fact:
            commonplace = len(set(_COMMONPLACE.findall(path[-1].lower()[:160])))
            lead = 3 * 4 / (4 + order)
            yield _Factor(statement, fact, max(weight, 0) + lead - 3 * min(commonplace, 1))


def _weight(excerpt: Excerpt) -> float:
    return worth(excerpt.text) + bool(_HAPPENED.search(excerpt.lowered))


def _statement(passages: Sequence[Passage], position: int) -> Excerpt | None:
    heading = passages[position]
    assert heading.block is not None
    start, end = sentence_spans(heading.text)[0]
    text = heading.text[start:end]
    if not _SHORTEST_STATEMENT <= len(text) <= _LONGEST_STATEMENT or not text.endswith("."):
        return None
    citation = replace(heading.citations[0], quote=text)
    return Excerpt(text, (citation,), heading.block, start, end, position)


def _joined(factor: _Factor) -> Excerpt:
    statement, fact = factor.statement, factor.fact
    if statement and fact:
        text = f"{statement.text} … {fact.text}"
        return replace(statement, text=text, citations=statement.citations + fact.citations)
    alone = statement or fact
    assert alone is not None
    return alone
