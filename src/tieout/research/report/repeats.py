"""Keeps a page from saying anything twice, although its pieces are written apart."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tieout.research.models import Claim
from tieout.research.report.models import Chapter, ChapterKey, Part
from tieout.research.writers.quoting.excerpts import ELLIPSIS
from tieout.research.writers.quoting.informativeness import likeness

_SAME_SENTENCE = 0.85


def without_repeats(chapters: Iterable[Chapter]) -> Iterator[Chapter]:
    """A sentence stays where it is first said. Parts and chapters left with nothing go too."""
    said: list[str] = []
    changes: set[str] = set()
    for chapter in chapters:
        parts = []
        for part in chapter.parts:
            claims = part.claims
            if part.topic_key:
                # A filing may make the same change in two places, such as a risk and the MD&A.
                if changes.issuperset(claim.text for claim in claims):
                    continue
                changes.update(claim.text for claim in claims)
            if not _must_be_whole(chapter, part):
                claims = tuple(filter(None, (_unsaid(claim, said) for claim in claims)))
            # A change is listed for being a change, even if its sentence came up before.
            claims = claims or part.claims[: bool(part.topic_key)]
            said += (claim.text for claim in claims)
            if claims or (part.remark and not part.claims and not part.topic_key):
                parts.append(replace(part, claims=claims))
        if parts or chapter.remark:
            yield replace(chapter, parts=tuple(parts))


def _must_be_whole(chapter: Chapter, part: Part) -> bool:
    return chapter.key is ChapterKey.DISCREPANCIES or any(claim.changed for claim in part.claims)


def _unsaid(claim: Claim, said: list[str]) -> Claim | None:
    """The claim, less a closing quotation that was already made; None if that is all of it."""
    opening, _, closing = claim.text.rpartition(f" {ELLIPSIS} ")
    if not any(closing in text or _is_reworded(claim, closing, text) for text in said):
        return claim
    if not opening:
        return None
    ticks = tuple(tick for tick in claim.ticks if tick.end <= len(opening))
    return replace(claim, text=opening, citations=claim.citations[:1], ticks=ticks)


def _is_reworded(claim: Claim, closing: str, earlier: str) -> bool:
    """The same words about another period, or with other figures, are another fact."""
    if claim.is_from_xbrl or claim.period or _digits(closing) != _digits(earlier):
        return False
    return closing[:12] == earlier[:12] and likeness(closing, earlier) > _SAME_SENTENCE


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, text))
