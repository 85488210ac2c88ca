"""Looks over the Items as they were found, and marks those that may be wrong."""

import re
from collections.abc import Sequence
from itertools import pairwise, permutations

from tieout.core.forms import Theme
from tieout.parsing.items.catalog import Item
from tieout.parsing.items.extent import ItemExtent
from tieout.parsing.layout.lines import Line
from tieout.parsing.models import Note, SectionStatus

NO_TEXT = re.compile(r"reserved|removed|omitted|not (?:applicable|required)|none|n/a", re.I)
_SHORTEST_DISCUSSION = 500
_FEWEST_STATEMENT_ROWS = 10
# Sizes are in characters. A filing as long as this has a business to describe, and risks.
_FULL_REPORT = 50_000
_SHORTEST_MAJOR = 300
_EXCUSED = re.compile(rf"{NO_TEXT.pattern}|smaller reporting|not (?:need|provid)", re.I)
_BRIEF = (Theme.STAFF_COMMENTS, Theme.CYBERSECURITY, Theme.ACCOUNTANTS, Theme.CONTROLS)
_LONGEST_BRIEF = 40_000


def of_repeats(lines: list[Line], drafts: list[ItemExtent], rivals: dict[Line, Item]) -> None:
    """A heading of another Item within one means that the wrong one may have been taken."""
    for before, draft in pairwise([None, *drafts] if rivals else ()):
        assert draft
        own = {other.item for other in drafts if other.heading == draft.heading}
        for item in (rivals[lines[index]] for index in draft.ids if lines[index] in rivals):
            if item not in own and not draft.lists_exhibits:
                draft.doubt(f"It holds a second heading for Item {item.id}.")
            elif before and item.theme is Theme.MARKET_RISK:  # the first may lie within MD&A
                before.doubt(f"Item {item.id} is headed twice, so it may go on past the first.")


def of_missing(drafts: list[ItemExtent]) -> None:
    """An Item that is due, and was not found, may lie within the one before it."""
    before = None
    for draft in drafts:
        if draft.heading is not None or draft.is_placed:
            before = draft
            continue
        draft.doubt("Its heading was not found.")
        if before:
            before.doubt(f"It may hold Item {draft.item.id}, whose heading was not found.")


def of_stubs(lines: list[Line], drafts: list[ItemExtent], notes: Sequence[Note]) -> None:
    """The discussion is never a few words, and the statements have tables or notes."""
    for draft in drafts:
        if not (draft.item.is_discussion or draft.item.is_statements):
            continue
        size = draft.size(lines)
        if size < _SHORTEST_DISCUSSION and any(NO_TEXT.search(lines[i].text) for i in draft.ids):
            continue
        if draft.item.is_discussion and size < _SHORTEST_DISCUSSION:
            draft.doubt("It is too short to be the whole discussion.")
        if draft.item.is_statements and not _has_statements(draft, lines, notes):
            draft.doubt("No financial statements were found in it.")


def _has_statements(draft: ItemExtent, lines: list[Line], notes: Sequence[Note]) -> bool:
    rows = (index for index in draft.ids if len(lines[index].cells) > 1)
    return draft.holds_any(notes) or sum(1 for _ in rows) >= _FEWEST_STATEMENT_ROWS


def of_blanks(drafts: list[ItemExtent]) -> None:
    """Only a heading that is its own answer, such as "[Reserved]", needs no text."""
    for draft in drafts:
        if not draft.ids and not NO_TEXT.search(draft.title):
            draft.doubt("There is no text under its heading.")


def of_overlaps(lines: list[Line], drafts: list[ItemExtent]) -> None:
    """Items share text only under one heading, or where one refers to a passage of another."""
    # An Item that was placed in doubt is no reason to doubt the one that it fell on.
    trusted = [d for d in drafts if d.status is SectionStatus.FOUND or not d.is_placed]
    ids = {draft: set(draft.ids) for draft in trusted}
    for one, other in permutations(trusted, 2):
        is_combined = one.heading is not None and one.heading == other.heading
        if is_combined or not (shared := ids[one] & ids[other]):
            continue
        size = sum(len(lines[index].text) for index in shared)
        if not (_is_excerpt(one, other, size, lines) or _is_excerpt(other, one, size, lines)):
            one.doubt(f"It shares text with Item {other.item.id}.")


def _is_excerpt(draft: ItemExtent, source: ItemExtent, shared: int, lines: list[Line]) -> bool:
    if not draft.is_placed:
        return False
    if draft.item.is_major:  # the business may refer to a note on segments
        return shared * 5 < source.size(lines)
    return not source.item.is_major or shared < max(_LONGEST_BRIEF, 0.8 * source.size(lines))


def of_proportions(lines: list[Line], drafts: list[ItemExtent]) -> None:
    """An Item of the wrong size has run on over others, or has been cut off."""
    whole = sum(len(line.text) for line in lines)
    if whole < _FULL_REPORT:
        return
    with_major = {draft.heading for draft in drafts if draft.item.is_major}
    for draft in drafts:
        size = draft.size(lines)
        if draft.item.is_major:
            is_excused = size < _SHORTEST_MAJOR and any(
                _EXCUSED.search(lines[index].text) for index in draft.ids
            )
            if size < _SHORTEST_MAJOR and not is_excused:
                draft.doubt("It is too short to be the whole Item.")
        elif with_major and not draft.lists_exhibits and draft.heading not in with_major - {None}:
            longest = _LONGEST_BRIEF if draft.item.theme in _BRIEF else max(_FULL_REPORT, whole / 2)
            if size > longest:
                draft.doubt("It is too long to be this Item alone.")


def of_last(lines: list[Line], drafts: list[ItemExtent], exhibits: set[str]) -> None:
    """Doubts the Items that reach the end of these documents, which are cut short."""
    ends = {line.exhibit: index for index, line in enumerate(lines) if line.exhibit in exhibits}
    for draft in drafts:
        if not set(ends.values()).isdisjoint([draft.heading, *draft.ids]):
            draft.doubt("The file ends within it.")
