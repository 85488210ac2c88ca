"""Holds each chapter to a length that is read. Claims come best first, so the last ones go."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tieout.research.models import Claim
from tieout.research.report.models import Chapter, ChapterKey, Part

_MOST_WORDS = {
    ChapterKey.RESULTS: 800,
    ChapterKey.GUIDANCE: 280,
    ChapterKey.QUALITY: 460,
    ChapterKey.RISKS: 480,
    ChapterKey.LEGAL: 750,
    ChapterKey.MANAGEMENT: 160,
    ChapterKey.EVENTS: 150,
    ChapterKey.CHANGES: 220,
    ChapterKey.WATCH: 380,
    ChapterKey.BUSINESS: 340,
}
"""Of prose. A chapter that is not named is never cut."""


def shortened(chapter: Chapter) -> Chapter:
    if chapter.key not in _MOST_WORDS:
        return chapter
    return replace(chapter, parts=tuple(_within(chapter.parts, _MOST_WORDS[chapter.key])))


def _within(parts: Iterable[Part], most: int) -> Iterator[Part]:
    room = most
    for part in parts:
        # Both sides of a change, or all that an 8-K said, stand or go together.
        groups = [part.claims] if part.accession else [(claim,) for claim in part.claims]
        kept: list[Claim] = []
        for group in groups:
            words = sum(len(claim.text.split()) for claim in group)
            if words <= room or room == most:
                kept += group
                room -= words
        if kept or not part.claims or part.table:
            yield replace(part, claims=tuple(kept))
