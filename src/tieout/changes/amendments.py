"""Why a filing was amended, in its own words."""

import re

from tieout.changes.models import Passage
from tieout.changes.sources import Source
from tieout.parsing import sentences
from tieout.parsing.models import Block, BlockKind

_THE_AMENDMENT = re.compile(r"\b(?:amendment|amend(?:s|ed|ing)|(?:10-K|10-Q|8-K)/A)\b", re.I)
_PURPOSE = re.compile(
    r"\b(?:purpose of|being filed|(?:is|are) filing|filed (?:solely|only)|hereby amend"
    r"|amend(?:s|ed|ing)\b.{0,200}\b(?:to|for))\b",
    re.I,
)
_NOTE_HEADING = re.compile(r"(?:explanatory|introductory) (?:note|statement)|purpose of", re.I)
_NOT_A_REASON = re.compile(
    r"check mark|securities (?:exchange )?act of 193\d,? as amended\W*$", re.I
)
_OPENING_BLOCKS = 200
_LONGEST = 700


def stated_reason(source: Source) -> Passage | None:
    """The explanatory note, or failing one the first passage that says what is amended."""
    opening = source.parsed.blocks[:_OPENING_BLOCKS]
    note = next((b.id for b in opening if _NOTE_HEADING.match(b.text)), None)
    prose = [b for b in opening[note or 0 :] if b.kind is not BlockKind.HEADING]
    for block in prose:
        for start, end in sentences.spans(block.text):
            text = block.text[start:end]
            if _THE_AMENDMENT.search(text) and _PURPOSE.search(text):
                if not _NOT_A_REASON.search(text):
                    return _from(source, block, start)
    return _from(source, prose[0], 0) if note is not None and prose else None


def _from(source: Source, block: Block, start: int) -> Passage:
    """The sentence at `start`, and as many of the next as are quick to read."""
    ends = [end for _, end in sentences.spans(block.text) if end > start]
    end = max((end for end in ends if end - start <= _LONGEST), default=ends[0])
    return source.cite(block, block.text[start:end])
