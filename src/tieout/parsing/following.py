"""Follows an Item's pointer: to a note, to later pages, or into the annual report in Exhibit 13."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from tieout.parsing import pointers, statements
from tieout.parsing.catalog import Item, squashed
from tieout.parsing.drafts import Draft
from tieout.parsing.lines import Line
from tieout.parsing.models import Note
from tieout.parsing.places import Region
from tieout.parsing.pointers import Pointer, Target

_UNFOLLOWED = {
    Target.PROXY_STATEMENT: "It refers to the proxy statement, which is filed separately.",
    Target.EARLIER_FILING: "It refers to the company's last 10-K.",
    Target.ANNUAL_REPORT: "It refers to a part of the annual report that was not found.",
    Target.THIS_FILING: "It refers to another place in the filing, which was not found.",
}
_NO_EXHIBIT = (
    "It refers to the annual report in Exhibit 13, which is not in this file."
    " The filing's full submission .txt holds it."
)
_BY_PAGES_ALONE = "It refers to pages by number, and no heading confirms where they start and end."
_WAYS = ("managementsdisc", "item", "financialreview")
_LEGAL_NOTE = re.compile("legal|litigation|conting|commitment|regulat|environment|lawsuit")
_LEAST_MAJOR_TEXT = 1_500


@dataclass(frozen=True, slots=True)
class _Place:
    ids: Sequence[int]
    doubt: str = ""


def follow(lines: list[Line], drafts: list[Draft], notes: Sequence[Note]) -> bool:
    """Gives each pointing Item the lines that it means. Returns whether Exhibit 13 is wanted."""
    main_end = next((i for i, line in enumerate(lines) if line.exhibit), len(lines))
    first_item = min((draft.heading for draft in drafts if draft.heading is not None), default=0)
    main, exhibit = (
        Region(lines, range(first_item, main_end)),
        Region(lines, range(main_end, len(lines))),
    )
    is_wanted = False
    for draft in drafts:
        pointer = None if draft.lists_exhibits else pointers.read(draft.item, lines, draft.ids)
        if pointer is None or _holds_notes(draft, notes):
            continue
        place = _place(pointer, draft, main, exhibit, notes)
        if place:
            draft.ids = list(dict.fromkeys([*pointer.own_ids, *place.ids]))
            if place.doubt:
                draft.doubt(place.doubt)
        elif pointer.target is Target.ANNUAL_REPORT and not exhibit.span:
            draft.point_away(_NO_EXHIBIT)
            is_wanted = True
        else:
            draft.point_away(_UNFOLLOWED[pointer.target])
            is_wanted |= draft.item.id in ("7", "8") and not exhibit.span
    return is_wanted


def _holds_notes(draft: Draft, notes: Sequence[Note]) -> bool:
    return any(note.block_ids and note.block_ids[0] in draft.ids for note in notes)


def _place(
    pointer: Pointer, draft: Draft, main: Region, exhibit: Region, notes: Sequence[Note]
) -> _Place | None:
    if pointer.target in (Target.PROXY_STATEMENT, Target.EARLIER_FILING):
        return None
    item = draft.item
    if item.is_statements and (span := statements.find(main.lines, notes)):
        return _Place(span)
    if (
        pointer.notes
        and not item.is_major
        and (place := _in_notes(pointer, item, main.lines, notes))
    ):
        return place
    regions = [main, exhibit]
    if pointer.target is Target.ANNUAL_REPORT:
        # Some filers print the annual report after the Items, and not as an exhibit.
        last_item = max(i for i in main.span if main.lines[i].level == 1 or i == main.span.start)
        is_appended = any(n.block_ids and n.block_ids[0] in main.span for n in notes)
        after = Region(main.lines, range(last_item, main.span.stop))
        regions = [exhibit] if exhibit.span or not is_appended else [after, main]
    for region in regions:
        place = _in_region(pointer, item, region, statements.find(main.lines, notes))
        if place and _is_enough(place, draft, region.lines):
            return place
    return None


def _in_notes(
    pointer: Pointer, item: Item, lines: list[Line], notes: Sequence[Note]
) -> _Place | None:
    meant = [note for note in notes if note.number in pointer.notes and note.block_ids]
    if not meant:
        return None
    ids = [index for note in meant for index in note.block_ids]
    # Filers renumber their notes and forget the references to them.
    titles = [squashed(note.title) for note in meant]
    is_named = any(
        title[:10] in squashed(pointer.text) or _LEGAL_NOTE.search(title) for title in titles
    )
    if is_named or not item.is_related("Legal Proceedings"):
        return _Place(ids)
    return _Place(ids, f"It refers to Note {meant[0].number}, whose title is about something else.")


def _is_enough(place: _Place, draft: Draft, lines: list[Line]) -> bool:
    size = sum(len(lines[index].text) for index in set(place.ids).difference(draft.ids))
    return size >= (_LEAST_MAJOR_TEXT if draft.item.is_major else 1)


def _in_region(pointer: Pointer, item: Item, region: Region, statements: range) -> _Place | None:
    """Page numbers and headings are each trusted as far as the other bears them out."""
    captions = [squashed(caption) for caption in pointer.captions]

    def is_meant(text: str) -> bool:
        return item.is_related(text) or any(_is_caption(text, caption) for caption in captions)

    by_pages: list[int] = []
    confirmed = 0
    for pages in pointer.pages:
        start = region.best_heading(is_meant, region.on(pages._replace(last=pages.first)))
        if start is None:
            by_pages += region.on(pages)
            confirmed += (
                item.is_major and region.best_heading(is_meant, region.on(pages)) is not None
            )
            continue
        is_whole = item.is_major and pages.last > pages.first
        span = (
            region.until(start, pages) if is_whole else region.under(start, is_broad=item.is_major)
        )
        by_pages += span[1:]
        confirmed += 1
    if confirmed:
        is_partial = confirmed < len(pointer.pages)
        return _Place(by_pages, _BY_PAGES_ALONE if is_partial else "")
    if place := _under_headings(captions, item, region, statements):
        return place
    return _Place(by_pages, _BY_PAGES_ALONE) if by_pages else None


def _is_caption(text: str, caption: str) -> bool:
    title = squashed(text)
    shorter, longer = sorted((title, caption), key=len)
    return title == caption or (len(shorter) >= 20 and longer.startswith(shorter))


def _under_headings(
    captions: list[str], item: Item, region: Region, statements: range
) -> _Place | None:
    """Of captions that lie one within another, the inner is meant and the outer shows the way."""
    wanted = [
        caption for caption in captions if item.is_discussion or not caption.startswith(_WAYS)
    ]
    found = [region.best_heading(partial(_is_caption, caption=caption)) for caption in wanted]
    if all(start is None for start in found):
        found = [region.best_heading(item.is_titled if item.is_major else item.is_related)]
    starts = sorted({start for start in found if start is not None})
    spans = [region.under(start, is_broad=item.is_discussion) for start in starts]
    spans = [
        range(s.start, statements.start) if statements.start in s[1:] and statements else s
        for s in spans
    ]
    if not item.is_major:
        spans = [span for span in spans if not any(start in span[1:] for start in starts)]
    if not spans:
        return None
    ids = list(dict.fromkeys(index for span in spans for index in span[1:]))
    if None in found:
        return _Place(ids, "Only some of the captions that it refers to were found.")
    if not item.is_discussion and any(region.is_flat(span) for span in spans):
        return _Place(ids, "The headings do not show where the passage that it refers to ends.")
    return _Place(ids)
