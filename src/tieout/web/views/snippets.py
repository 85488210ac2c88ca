"""The few lines of a search hit that a list of results shows."""

from dataclasses import dataclass

from tieout.render.highlights import Marked, marked
from tieout.search.models import Hit

_LENGTH = 420
_LEAD_IN = 160


@dataclass(frozen=True)
class Snippet:
    heading: str
    """The nearest, without those above it."""
    runs: Marked
    block_id: int
    quote: str
    """What it shows of that block, which has its first matching word."""


def snippet_of(hit: Hit) -> Snippet:
    text = hit.excerpt
    heading, newline, _ = text.partition("\n")
    first = len(heading) + 1 if newline and hit.heading.endswith(heading) else 0
    match = _best_match(text, [span for span in hit.marks if span[0] >= first]) or first
    start = _opening(text, first, match)
    end = len(text) if len(text) <= start + _LENGTH else _last_space(text, match, start + _LENGTH)
    runs = marked(text, hit.marks, (start, end))
    is_cut_in = start > first and text[start - 1] != "\n"
    line_start = max(text.rfind("\n", 0, match) + 1, start)
    line = hit.block_ids.index(hit.block_id) + text.count("\n", 0, match)
    return Snippet(
        hit.heading.rpartition(" › ")[2],
        [("… ", False)] * is_cut_in + runs + [(" …", False)] * (end < len(text)),
        hit.block_ids[line],
        text[line_start:end].partition("\n")[0],
    )


def _best_match(text: str, marks: list[tuple[int, int]]) -> int | None:
    """Where the stretch with the most different matching words starts."""

    def variety(at: int) -> int:
        reach = at + _LENGTH - _LEAD_IN
        return len({text[start:end].lower() for start, end in marks if at <= start < reach})

    return max((start for start, _ in marks), key=variety, default=None)


def _opening(text: str, first: int, match: int) -> int:
    """The start of the match's sentence if that is near, or else of a word before the match."""
    earliest = match - _LEAD_IN
    if earliest <= first:
        return first
    for boundary in ("\n", ". "):
        if (found := text.rfind(boundary, earliest, match)) >= 0:
            return found + len(boundary)
    return text.find(" ", earliest, match) + 1 or match


def _last_space(text: str, start: int, end: int) -> int:
    found = text.rfind(" ", start, end)
    return found if found > start else end
