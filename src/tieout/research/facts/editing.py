"""Puts words of code's into a quotation, and keeps its ticks and marks on their own words."""

from dataclasses import replace

from tieout.research.models import Claim


def inserted(claim: Claim, place: int, addition: Claim) -> Claim:
    size = len(addition.text)

    def moved(start: int, end: int) -> tuple[int, int]:
        return start + size * (start >= place), end + size * (end > place)

    ticks = [replace(t, start=t.start + place, end=t.end + place) for t in addition.ticks]
    for tick in claim.ticks:
        start, end = moved(tick.start, tick.end)
        ticks.append(replace(tick, start=start, end=end))
    return replace(
        claim,
        text=claim.text[:place] + addition.text + claim.text[place:],
        citations=tuple(dict.fromkeys((*claim.citations, *addition.citations))),
        ticks=tuple(sorted(ticks, key=lambda tick: tick.start)),
        changed=tuple(moved(*span) for span in claim.changed),
    )
