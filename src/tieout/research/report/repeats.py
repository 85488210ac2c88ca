"""Keeps a page from saying anything twice, although its pieces are written apart."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from tieout.core.amounts.prose import measured_in
from tieout.research.models import Claim
from tieout.research.report.length import shortened
from tieout.research.report.models import Chapter, Part
from tieout.research.writers.quoting.excerpts import ELLIPSIS
from tieout.research.writers.quoting.informativeness import likeness
from tieout.text.modality import CAUSE

_SAME_SENTENCE, _SAME_FIGURES = 0.85, 0.4


def without_repeats(chapters: Iterable[Chapter]) -> Iterator[Chapter]:
    """A sentence stays where it is first said. Parts and chapters left with nothing go too."""
    said: list[Claim] = []
    for chapter in chapters:
        here: list[Claim] = []
        parts = []
        for part in chapter.parts:
            claims = _unsaid_in(part, said + here)
            here += claims
            is_a_notice = part.remark and not part.claims and not part.topic_key
            if claims or part.table or is_a_notice:
                parts.append(replace(part, claims=claims))
        if parts or chapter.remark:
            # Only what is shown counts as said.
            shown = shortened(replace(chapter, parts=tuple(parts)))
            said += (claim for part in shown.parts for claim in part.claims)
            yield shown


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
    """The same words about another period, or with other figures, are another fact."""
    if claim.period and earlier.period and claim.period != earlier.period:
        return False
    if text in earlier.text:
        return True
    if claim.is_from_xbrl:
        return False
    if not earlier.is_from_xbrl and _is_mostly(text, [c.quote for c in earlier.citations]):
        return True
    if earlier.is_from_xbrl and _rounds(text, earlier.text):
        return True
    amounts, told = _amounts(text), _amounts(earlier.text)
    if amounts and amounts <= told:
        gives_a_reason = re.search(CAUSE, text) and not re.search(CAUSE, earlier.text)
        return not gives_a_reason and likeness(text, earlier.text) > _SAME_FIGURES
    is_alike = text[:12] == earlier.text[:12] and likeness(text, earlier.text) > _SAME_SENTENCE
    return is_alike and claim.topic == earlier.topic and _digits(text) == _digits(earlier.text)


def _rounds(text: str, stated: str) -> bool:
    """Whether it only gives several of the sums that code has stated, in rounder numbers."""
    amounts = list(measured_in(text))
    if len(amounts) < 2 or not all(a.currency for a in amounts) or re.search(CAUSE, text):
        return False
    exact = [amount.value for amount in measured_in(stated) if amount.currency]
    return all(any(map(amount.admits, exact)) for amount in amounts)


def _is_mostly(text: str, quotes: list[str]) -> bool:
    return 2 * sum(len(quote) for quote in quotes if quote in text) > len(text)


@lru_cache(maxsize=512)
def _amounts(text: str) -> frozenset[object]:
    return frozenset(amount.value for amount in measured_in(text))


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, text))
