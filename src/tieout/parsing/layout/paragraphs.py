"""Joins the pieces of a paragraph that a page break or a line break has split."""

import re

from tieout.parsing.layout.lines import BULLETS, Line, ends_sentence
from tieout.parsing.models import BlockKind

_LIST_MARKER = re.compile(
    rf"[{BULLETS}]|[-–—*o] |\(?(?:\d{{1,2}}|[a-z]|[ivx]{{1,4}})\) |(?:\d\d?|[a-z])\. "
)
_UNFINISHED = re.compile(r"(?:,|\b(?:the|of|and|or|to|in|a|an|for|by|with|our|its))$")
_ABBREVIATED = ("U.S.", "Inc.", "Corp.", "Co.", "Ltd.", "e.g.", "i.e.", "etc.")
_FULL_LINE = 70
_LONGEST = 50_000


def rejoin(lines: list[Line]) -> list[Line]:
    joined: list[Line] = []
    page = 0
    for line in lines:
        if line.table is None and joined and _continues(joined[-1], line, line.page != page):
            joined[-1].absorb(line)
        else:
            if line.table is None and (line.text[0] in BULLETS or line.text[:2] == "o "):
                line.kind = BlockKind.LIST_ITEM
            joined.append(line)
        page = line.page
    return joined


def _continues(before: Line, line: Line, on_new_page: bool) -> bool:
    text, starts_lower = before.text, line.text[0].islower()
    if len(text) == 1 and text in BULLETS:
        before.look = line.look
        return True
    if not (on_new_page or starts_lower) or before.table is not None or len(text) > _LONGEST:
        return False
    if before.look[:3] != line.look[:3] or line.lead or text.endswith((":", "; and", "; or")):
        return False
    is_unfinished = _UNFINISHED.search(text[-8:]) is not None
    if line.kind is BlockKind.LIST_ITEM or _LIST_MARKER.match(line.text):
        # An enumeration may run within a sentence: "subject to (a) ... and" / "(b) ...".
        return on_new_page and is_unfinished and line.text[0] == "(" and len(text) > 3 * _FULL_LINE
    if starts_lower and line.text.partition(" ")[0].islower():
        is_closed = ends_sentence(text) and not text.endswith(_ABBREVIATED)
        return not is_closed and (on_new_page or (len(text) >= _FULL_LINE and text[-1] != ";"))
    may_be_heading = line.text[:5].lower() == "item " and not is_unfinished
    if not on_new_page or ends_sentence(text) or may_be_heading:
        return False
    is_prose = len(line.text) >= _FULL_LINE or ends_sentence(line.text)
    return is_unfinished or (is_prose and len(text) >= 2 * _FULL_LINE and not text.isupper())
