"""Why a filing was amended, in its own words."""

import re
from collections.abc import Iterator, Sequence

from tieout.changes.align.comparable import ComparedFiling
from tieout.changes.models import ChangedText
from tieout.parsing.models import Block, BlockKind
from tieout.text import sentences

_ITS_PURPOSE = re.compile(
    r"(?<!to )\bthis (?:amendment|amended (?:\w+ )?report|(?:\w+ ){0,4}(?:10-K|10-Q|8-K)/A)\b"
    r"|\bhereby amend|\b(?:is|are) (?:being amended|amending (?:its|our))\b"
    r"|^(?:part|item)s? .{0,120}\b(?:replaced|amended|restated) in (?:its|their) entirety",
    re.I,
)
_NOTE_HEADING = re.compile(r"(?:explanatory|introductory) (?:note|statement)", re.I)
_OPENING_BLOCKS = 200
_LONGEST = 900


def stated_reason(source: ComparedFiling) -> ChangedText | None:
    """The first passage about the amendment itself, or else the start of its explanatory note."""
    opening = source.parsed.blocks[:_OPENING_BLOCKS]
    for block, start in _candidates(opening):
        if len(block.text) <= _LONGEST:
            return source.cite(block, block.text)
        ends = [end for _, end in sentences.spans(block.text) if end > start]
        end = max((end for end in ends if end - start <= _LONGEST), default=ends[0])
        return source.cite(block, block.text[start:end])
    return None


def _candidates(opening: Sequence[Block]) -> Iterator[tuple[Block, int]]:
    prose = [block for block in opening if block.kind is not BlockKind.HEADING]
    for block in prose:
        for start, end in sentences.spans(block.text):
            if _ITS_PURPOSE.search(block.text, start, end):
                yield block, start
    for heading in opening:
        if _NOTE_HEADING.match(heading.text):
            yield from ((block, 0) for block in prose if block.id > heading.id)
