"""Divides a document at its Item headings, and gives each line its Item."""

import re
from itertools import pairwise

from tieout.core.forms import FormSpec, Theme
from tieout.parsing.items.catalog import Item, items_of
from tieout.parsing.items.doubts import NO_TEXT
from tieout.parsing.items.extent import ItemExtent
from tieout.parsing.items.item_headings import ItemHeading, part_of
from tieout.parsing.layout.lines import Line, ends_sentence
from tieout.parsing.models import BlockKind

_SIGNATURES = re.compile(r"signatures?(?: page)?[.:]?", re.I)
_SIGNING = re.compile(r"pursuant to|in accordance with|duly", re.I)
_EXPLANATION = re.compile(r"explanatory (?:note|statement)s?[.:]?", re.I)
_FIRST_CLAIM = (Theme.RISKS, Theme.DISCUSSION, Theme.STATEMENTS, Theme.BUSINESS)
_LONGEST_BANNER = 6
_LONGEST_TITLE = 130
_FULL_REPORT = 8
"""With this many Item headings, a filing is expected to have all the major Items."""


def find_unnumbered(
    lines: list[Line], headings: list[ItemHeading], form: FormSpec, listed: set[Item]
) -> list[ItemHeading]:
    """The headings that have an Item's title but not "Item" and its number before it."""
    found = list(headings)
    present = {item for heading in headings for item in heading.items}
    parts = [i for i in range(headings[0].index) if part_of(lines[i].text) == "I"]
    first = min(item.position for item in present)
    for item in items_of(form).values():
        if item in present:
            continue
        is_due = item in listed or item.is_discussion or item.position < first
        is_due |= item.is_major and len(headings) >= _FULL_REPORT
        before = (h.index for h in found if h.items[0].position < item.position)
        start = max(before, default=parts[-1] if parts else 0)
        end = min((h.index for h in found if h.index > start), default=len(lines))
        for index in range(start + 1, end):
            if _heads(item, lines[index], is_due) and (start or _leads_to_prose(lines, index)):
                found.append(ItemHeading(index, (item,), lines[index].text, True, True))
                break
    return sorted(found[len(headings) :], key=lambda heading: heading.index)


def _heads(item: Item, line: Line, is_due: bool) -> bool:
    text = line.text
    if item.is_discussion and line.table is None and len(text) < _LONGEST_TITLE:
        # It may be only the first of the running titles, which are often set like plain text.
        is_heading = line.kind is BlockKind.HEADING and not line.lead and item.is_titled(text)
        if (is_heading and not text[-1].isdigit()) or item.is_named(text):
            return True
    # A note may be headed "2. Property", so a bare number counts only for an Item that is due.
    if line.kind is not BlockKind.HEADING or not (is_due or "tem" in text or "TEM" in text):
        return False
    return item.is_numbered(text) or (is_due and item.is_named(text))


def _leads_to_prose(lines: list[Line], index: int) -> bool:
    """An entry in the contents does not."""
    following = lines[index + 1 : index + 1 + _LONGEST_BANNER]
    return any(line.page == lines[index].page and ends_sentence(line.text) for line in following)


def divide(lines: list[Line], headings: list[ItemHeading], is_amendment: bool) -> list[ItemExtent]:
    drafts: dict[Item, ItemExtent] = {}
    part = _mark_parts(lines, 0, headings[0].index if headings else 0)
    for heading, following in pairwise([*headings, None]):
        assert heading
        limit = following.index if following else len(lines)
        end = _end(lines, heading.index + 1, limit, part, is_amendment)
        part = _mark_parts(lines, end, limit) or part
        end = _before_banner(lines, heading.index + 1, end)
        for item in heading.items:
            title = item.worded(heading.title) if len(heading.items) == 1 else item.title
            draft = ItemExtent(item, title, list(range(heading.index + 1, end)), heading.index)
            if heading.is_mention:
                draft.doubt("The line that opens it may be only a mention of it.")
            elif not (heading.is_titled or heading.stands_out):
                draft.doubt("Its heading has neither the usual title nor the look of a heading.")
            if (first := drafts.setdefault(item, draft)) is not draft and item.may_recur:
                first.ids += [heading.index, *draft.ids]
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


def _before_banner(lines: list[Line], start: int, end: int) -> int:
    """The titles at the top of a page, above the heading that ends an Item, are not the Item's."""
    if end == len(lines):
        return end
    for index in range(end - 1, max(start, end - _LONGEST_BANNER - 1), -1):
        line = lines[index]
        is_title = line.kind is BlockKind.HEADING or (line.text[0] == "(" and line.look.centred)
        if not is_title or line.page != lines[end].page or NO_TEXT.search(line.text):
            break
        if lines[index - 1].page != line.page:
            return index
    return end


def _is_signatures(lines: list[Line], index: int) -> bool:
    return bool(_SIGNATURES.fullmatch(lines[index].text)) and any(
        _SIGNING.search(line.text[:400]) for line in lines[index + 1 : index + 4]
    )


def _without_blanks(drafts: list[ItemExtent], is_amendment: bool) -> list[ItemExtent]:
    """An amendment names Items that it does not restate. Elsewhere, a blank Item is suspect."""
    if is_amendment:
        return [draft for draft in drafts if draft.ids]
    for following, draft in pairwise([None, *reversed(drafts)]):
        assert draft
        if draft.ids or NO_TEXT.search(draft.title) or draft.item.is_statements:
            continue
        is_stacked = following and following.heading == (draft.heading or 0) + 1
        if following and is_stacked and (draft.item.is_major or draft.item.may_recur):
            draft.ids = following.ids.copy()
            draft.doubt(f"It seems to share its text with Item {following.item.id}.")
        else:
            draft.doubt("There is no text under its heading.")
    return drafts


def assign(lines: list[Line], drafts: list[ItemExtent]) -> None:
    """Gives each line one Item. Where Items share lines, the one that is most read has them."""
    # What is printed at the back of a filing is not part of the Item whose heading came last.
    elsewhere = {
        index
        for draft in drafts
        if draft.is_placed and (draft.item.is_discussion or draft.item.is_statements)
        for index in draft.ids
    }
    order = {theme: position for position, theme in enumerate(_FIRST_CLAIM)}
    for draft in sorted(
        drafts, key=lambda d: (order.get(d.item.theme, len(order)), d.lists_exhibits)
    ):
        if draft.lists_exhibits:
            draft.ids = [index for index in draft.ids if lines[index].item is None]
        elif elsewhere and not draft.is_placed:
            draft.ids = [index for index in draft.ids if index not in elsewhere]
        for index in draft.ids if draft.heading is None else [draft.heading, *draft.ids]:
            lines[index].item = lines[index].item or draft.item.id
        if draft.heading is not None and lines[draft.heading].item == draft.item.id:
            lines[draft.heading].level = 1
