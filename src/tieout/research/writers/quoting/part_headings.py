"""Which part of the business each heading of a filing stands under.

The depth of a heading is a guess from its style, and many filers set "Backlog" just as they set the
name of the segment above it. So the order of the headings counts as well as their depth.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from tieout.parsing.models import Block

_OF_THE_WHOLE = re.compile(
    r"(?i)liquidity|capital resources|financial condition|consolidated|corporate|unallocated"
    r"|critical|gaap|outlook|contingen|note \d|human|about|cash flows?|income tax|all other"
)
# Set like the name of a part, such a heading still stands under it.
_OF_A_MEASURE = re.compile(
    r"(?i)(?:(?:net|operating|segment|financial) )*(?:revenues?|sales|income|earnings|profit"
    r"|margins?|results(?: of operations)?|overview|backlog)\W*|.*\b\d{4}\b.*"
)

PartNamed = Callable[[str], str | None]


def parts_by_heading(headings: Sequence[Block], part_headed: PartNamed) -> list[str | None]:
    """One for each heading: None for those about the whole company."""
    sections = groupby(headings, lambda heading: (heading.item, heading.exhibit))
    return [part for _, run in sections for part in _of_section(list(run), part_headed)]


def _of_section(headings: Sequence[Block], part_headed: PartNamed) -> Iterator[str | None]:
    named = [part_headed(heading.text) for heading in headings]
    part, depth = None, 0
    under_parts: dict[str, str] = {}
    for at, heading in enumerate(headings):
        level, text = heading.level or 0, heading.text
        if named[at]:
            depth = min(depth, level) if named[at] == part else level
            part = named[at]
        elif part and level <= depth:
            is_as_before = under_parts.get(text, part) != part
            goes_on = is_as_before or bool(_OF_A_MEASURE.fullmatch(text))
            goes_on = goes_on or (level == depth and _is_between_parts(headings, named, at))
            part = part if goes_on and not _OF_THE_WHOLE.search(text) else None
        elif part and _OF_THE_WHOLE.match(text):
            part = None
        if part:
            under_parts.setdefault(text, part)
        yield part


def _is_between_parts(headings: Sequence[Block], named: Sequence[str | None], at: int) -> bool:
    """A part that is yet to be discussed follows, with nothing of the whole company before it."""
    for heading, part in zip(headings[at:], named[at:], strict=True):
        if part:
            return part not in named[:at]
        if _OF_THE_WHOLE.search(heading.text) or (heading.level or 0) < (headings[at].level or 0):
            return False
    return False
