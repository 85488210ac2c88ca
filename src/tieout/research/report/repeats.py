"""Keeps a page from saying anything twice, although its pieces are written apart."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

from tieout.core.amounts.models import WrittenAmount
from tieout.core.amounts.prose import measured_in
from tieout.research.models import Claim
from tieout.research.report.length import shortened
from tieout.research.report.models import Chapter, ChapterKey, Part
from tieout.research.writers.quoting.excerpts import ELLIPSIS
from tieout.research.writers.quoting.informativeness import causes_in
from tieout.text.clauses import terms_of

_SAME_WORDS, _SAME_FIGURES = 0.7, 0.35
"""The share of its terms that a repeat has from the earlier claim: with no figure, and with."""
_FEW_NEW_CAUSES, _A_FULL_REASON = 0.25, 4
_SLIGHT = Decimal("0.1")


def without_repeats(chapters: Iterable[Chapter]) -> Iterator[Chapter]:
    """A sentence stays where it is first said. Parts and chapters left with nothing go too."""
    said: list[Claim] = []
    for chapter in chapters:
        here: list[Claim] = []
        parts = []
        for part in chapter.parts:
            # That one step of a lawsuit was told does not make its whole story a repeat, and one
            # flag is no repeat of another.
            is_a_story = chapter.key in (ChapterKey.LEGAL, ChapterKey.FLAGS)
            claims = _not_wholly_said(part, said) if is_a_story else _unsaid_in(part, said + here)
            here += claims
            is_a_notice = part.remark and not part.claims and not part.topic_key
            if claims or part.table or is_a_notice:
                parts.append(replace(part, claims=claims))
        if parts or chapter.remark:
            # Only what is shown counts as said.
            shown = shortened(replace(chapter, parts=tuple(parts)))
            said += (claim for part in shown.parts for claim in part.claims)
            yield shown


def _not_wholly_said(part: Part, said: list[Claim]) -> tuple[Claim, ...]:
    def is_new(claim: Claim) -> bool:
        quotes = (citation.quote for citation in claim.citations)
        return not all(any(_repeats(claim, quote, earlier) for earlier in said) for quote in quotes)

    return tuple(filter(is_new, part.claims))


def _unsaid_in(part: Part, said: list[Claim]) -> tuple[Claim, ...]:
    kept: list[Claim] = []
    for claim in part.claims:
        if not _is_said(claim, said if part.topic_key else said + kept):
            kept.append(claim)
    if not part.topic_key:
        return tuple(kept)
    # An edit needs both of its sides.
    is_an_edit = any(claim.changed for claim in part.claims)
    return () if is_an_edit and len(kept) < len(part.claims) else tuple(kept)


def _is_said(claim: Claim, said: list[Claim]) -> bool:
    """Of a risk's heading and the fact under it, the fact counts."""
    opening, _, closing = claim.text.partition(f" {ELLIPSIS} ")
    return any(_repeats(claim, closing or opening, earlier) for earlier in said)


def _repeats(claim: Claim, text: str, earlier: Claim) -> bool:
    """The same words about another period or segment, or with other figures, are another fact."""
    if claim.period and earlier.period and claim.period != earlier.period:
        return False
    if text in earlier.text:
        return True
    if claim.is_from_xbrl:
        return False
    if not earlier.is_from_xbrl and _is_mostly(text, [c.quote for c in earlier.citations]):
        return True
    known = terms_of(f"{earlier.topic} {earlier.text}")
    terms, causes = terms_of(text), causes_in(text)
    if len(causes - known) > _FEW_NEW_CAUSES * len(causes):
        return False
    amounts = measured_in(text)
    new = [amount for amount in amounts if not _is_told(amount, earlier)]
    shared = len(terms & known) / max(len(terms), 1)
    if len(new) == len(amounts):
        are_two_parts = claim.topic and earlier.topic and claim.topic != earlier.topic
        is_retold = shared >= _SAME_WORDS or len(causes) >= _A_FULL_REASON
        has_a_count = not _counts(text) <= _counts(earlier.text)
        return is_retold and not (amounts or has_a_count or are_two_parts)
    sums = [abs(amount.value) for amount in amounts if amount.currency]
    if not new and len(sums) == len(amounts) > 1:
        return True
    is_slight = all(a.currency and abs(a.value) < _SLIGHT * max(sums) for a in new)
    return is_slight and shared >= _SAME_FIGURES


def _is_told(amount: WrittenAmount, earlier: Claim) -> bool:
    """In rounder numbers, or in finer ones."""
    alike = (other for other in _amounts(earlier.text) if other.is_rate == amount.is_rate)
    return any(amount.admits(other.value) or other.admits(amount.value) for other in alike)


def _is_mostly(text: str, quotes: list[str]) -> bool:
    return 2 * sum(len(quote) for quote in quotes if quote in text) > len(text)


@lru_cache(maxsize=512)
def _amounts(text: str) -> list[WrittenAmount]:
    return measured_in(text)


def _counts(text: str) -> set[str]:
    """Its numbers, but for dates."""
    return set(re.findall(r"\d[\d,.]*\d", re.sub(r"(?:\d\d?, )?\b(?:19|20)\d\d\b", "", text)))
