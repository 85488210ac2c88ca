"""Divides a document at its Item headings, and says where the division is in doubt."""

import re
from itertools import pairwise

from tieout.parsing.catalog import ITEMS, Item
from tieout.parsing.drafts import Draft
from tieout.parsing.forms import BaseForm
from tieout.parsing.items import ItemHeading, part_of
from tieout.parsing.lines import Line
from tieout.parsing.models import BlockKind

_SIGNATURES = re.compile(r"signatures?(?: page)?[.:]?", re.I)
_SIGNING = re.compile(r"pursuant to|in accordance with|duly", re.I)
_EXPLANATION = re.compile(r"explanatory (?:note|statement)s?[.:]?", re.I)
_NO_TEXT = re.compile(r"reserved|removed|omitted|not applicable|none", re.I)


def add_unnumbered(
    lines: list[Line], headings: list[ItemHeading], form: BaseForm, listed: set[Item]
) -> list[ItemHeading]:
    """Adds the headings that have an Item's title without its number, where that Item is due."""
    found = list(headings)
    present = {item for heading in headings for item in heading.items}
    for item in ITEMS[form].values():
        if item in present or not (item in listed or (item.is_major and len(headings) >= 8)):
            continue
        start = max((h.index for h in found if h.items[0].position < item.position), default=None)
        if start is None:
            parts = [i for i in range(found[0].index) if part_of(lines[i].text) == "I"]
            start = parts[-1] if parts else found[0].index
        end = min((h.index for h in found if h.index > start), default=len(lines))
        for index in range(start + 1, end):
            line = lines[index]
            if line.kind is BlockKind.HEADING and item.is_named(line.text):
                line.level = 1
                found.append(ItemHeading(index, (item,), line.text, True, True))
                break
    return sorted(found, key=lambda heading: heading.index)


def divide(lines: list[Line], headings: list[ItemHeading], is_amendment: bool) -> list[Draft]:
    drafts: dict[Item, Draft] = {}
    part = _mark_parts(lines, 0, headings[0].index if headings else 0)
    for heading, following in pairwise([*headings, None]):
        assert heading
        limit = following.index if following else len(lines)
        end = _end(lines, heading.index + 1, limit, part, is_amendment)
        part = _mark_parts(lines, end, limit) or part
        for item in heading.items:
            title = item.worded(heading.title) if len(heading.items) == 1 else item.title
            draft = Draft(item, title, list(range(heading.index + 1, end)), heading.index)
            if not (heading.is_titled or heading.stands_out):
                draft.doubt("Its heading has neither the usual title nor the look of a heading.")
            drafts.setdefault(item, draft)
    return _without_blanks(list(drafts.values()), is_amendment)


def _mark_parts(lines: list[Line], start: int, end: int) -> str | None:
    """Makes top-level headings of the Parts and signatures here, and returns the last Part."""
    part = None
    for index in range(start, end):
        line = lines[index]
        if line.table is None and (part_of(line.text) or _is_signatures(lines, index)):
            line.kind, line.level = BlockKind.HEADING, 1
            part = part_of(line.text) or part
    return part


def _end(lines: list[Line], start: int, limit: int, part: str | None, is_amendment: bool) -> int:
    for index in range(start, limit):
        text = lines[index].text
        if len(text) > 60:
            continue
        # The Part that we are in may be repeated at the top of a page.
        if (new := part_of(text)) and ((part and new != part) or limit - index <= 2):
            return index
        if _is_signatures(lines, index):
            return index
        if is_amendment and index > start and _EXPLANATION.fullmatch(text):
            return index
    return limit


def _is_signatures(lines: list[Line], index: int) -> bool:
    return bool(_SIGNATURES.fullmatch(lines[index].text)) and any(
        _SIGNING.search(line.text[:400]) for line in lines[index + 1 : index + 4]
    )


def _without_blanks(drafts: list[Draft], is_amendment: bool) -> list[Draft]:
    """An amendment names Items that it does not restate. Elsewhere, a blank Item is suspect."""
    if is_amendment:
        return [draft for draft in drafts if draft.ids]
    for following, draft in pairwise([None, *reversed(drafts)]):
        assert draft
        if draft.ids or _NO_TEXT.search(draft.title):
            continue
        if following and following.heading == (draft.heading or 0) + 1 and draft.item.is_major:
            draft.ids = following.ids.copy()
            draft.doubt(f"It seems to share its text with Item {following.item.id}.")
        else:
            draft.doubt("There is no text under its heading.")
    return drafts


def doubt_repeats(lines: list[Line], drafts: list[Draft], rivals: list[tuple[Line, Item]]) -> None:
    """A heading of another Item within one means that the wrong one may have been taken."""
    items = dict(rivals)
    for draft in drafts if rivals else ():
        own = {other.item for other in drafts if other.heading == draft.heading}
        for line in (lines[index] for index in draft.ids):
            if line in items and items[line] not in own and not draft.lists_exhibits:
                draft.doubt(f"It holds a second heading for Item {items[line].id}.")


def doubt_missing(drafts: list[Draft], listed: set[Item]) -> None:
    """A major Item that the contents list, and no heading starts, may lie within the one before."""
    missing = listed.difference(draft.item for draft in drafts)
    for item in sorted(missing, key=lambda item: item.position):
        if item.is_major:
            position = sum(draft.item.position < item.position for draft in drafts)
            if position:
                drafts[position - 1].doubt(
                    f"It may hold Item {item.id}, whose heading was not found."
                )
            drafts.insert(position, Draft(item, item.title))
            drafts[position].doubt("The contents list it, but its heading was not found.")


def doubt_last(lines: list[Line], drafts: list[Draft], exhibits: set[str]) -> None:
    """Doubts the Items that reach the end of these documents, which are cut short."""
    ends = {line.exhibit: index for index, line in enumerate(lines) if line.exhibit in exhibits}
    for draft in drafts:
        if not set(ends.values()).isdisjoint(draft.ids):
            draft.doubt("The file ends within it.")


def assign(lines: list[Line], drafts: list[Draft]) -> None:
    """Gives each line one Item. Where Items share lines, the one that readers want most has them."""
    first_claim = ("1A", "II-1A", "7", "I-2", "8", "I-1", "1")
    order = {item: position for position, item in enumerate(first_claim)}
    for draft in sorted(drafts, key=lambda d: (order.get(d.item.id, len(order)), d.lists_exhibits)):
        is_before_statements = any(lines[i].item in ("8", "I-1") for i in draft.ids[-1:])
        if draft.lists_exhibits or (
            is_before_statements and draft.item.id in ("9", "9A", "9B", "14")
        ):
            draft.ids = [index for index in draft.ids if lines[index].item is None]
        for index in draft.ids if draft.heading is None else [draft.heading, *draft.ids]:
            lines[index].item = lines[index].item or draft.item.id
        if draft.heading is not None and lines[draft.heading].item == draft.item.id:
            lines[draft.heading].level = 1
