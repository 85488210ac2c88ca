"""Follows an Item's pointer: to a note, to later pages, or into the annual report in Exhibit 13."""

from collections.abc import Sequence
from dataclasses import dataclass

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
    if pointer.notes and not item.is_major and not pointer.pages[1:]:
        ids = [i for n in notes if n.number in pointer.notes for i in n.block_ids]
        if ids or item.id.endswith(("3", "II-1")):
            return _Place(ids) if ids else None
    regions = [main, exhibit]
    if pointer.target is Target.ANNUAL_REPORT:
        # Some filers print the annual report after the Items, and not as an exhibit.
        last_item = max(i for i in main.span if main.lines[i].level == 1 or i == main.span.start)
        is_appended = any(n.block_ids and n.block_ids[0] in main.span for n in notes)
        after = Region(main.lines, range(last_item, main.span.stop))
        regions = [exhibit] if exhibit.span or not is_appended else [after, main]
    for region in regions:
        place = _in_region(pointer, item, region)
        if place and _is_enough(place, draft, region.lines):
            return place
    return None


def _is_enough(place: _Place, draft: Draft, lines: list[Line]) -> bool:
    size = sum(len(lines[index].text) for index in set(place.ids).difference(draft.ids))
    return size >= (_LEAST_MAJOR_TEXT if draft.item.is_major else 1)


def _in_region(pointer: Pointer, item: Item, region: Region) -> _Place | None:
    captions = [squashed(caption) for caption in pointer.captions]

    def is_meant(text: str) -> bool:
        return item.is_titled(text) or any(_is_caption(text, caption) for caption in captions)

    spans = []
    for pages in pointer.pages:
        first_page = region.on(pages._replace(last=pages.first))
        start = region.best_heading(is_meant, first_page)
        if start is not None:
            is_range = pages.last > pages.first
            spans.append(
                region.until(start, pages)
                if is_range
                else region.under(start, is_broad=item.is_major)
            )
    if spans and len(spans) == len(pointer.pages):
        return _Place([index for span in spans for index in span[1:]])
    by_pages = [index for pages in pointer.pages for index in region.on(pages)]
    by_heading = _under_headings(captions, item, region)
    if by_heading and not (by_pages and item.is_major and set(by_heading) < set(by_pages)):
        is_partial = len(pointer.pages) > 1
        return _Place(
            by_heading, "Only some of the places that it refers to were found." * is_partial
        )
    doubt = "It refers to pages by number, and no heading confirms where they start and end."
    return _Place(by_pages, doubt) if by_pages else None


def _is_caption(text: str, caption: str) -> bool:
    title = squashed(text)
    shorter, longer = sorted((title, caption), key=len)
    return title == caption or (len(shorter) >= 20 and longer.startswith(shorter))


def _under_headings(captions: list[str], item: Item, region: Region) -> list[int]:
    """Of captions that lie one within another, the inner is meant and the outer shows the way."""
    ways = [
        caption
        for caption in captions
        if caption.startswith(("managementsdisc", "item", "financialreview"))
    ]
    wanted = captions if item.is_discussion else [c for c in captions if c not in ways]
    found = [
        region.best_heading(lambda text, c=caption: _is_caption(text, c)) for caption in wanted
    ]  # type: ignore[misc]
    starts = {start for start in found if start is not None}
    if not starts:
        fallback = region.best_heading(item.is_titled if item.is_major else item.is_related)
        starts = set() if fallback is None else {fallback}
    spans = [region.under(start, is_broad=item.is_discussion) for start in sorted(starts)]
    if not item.is_major:
        spans = [span for span in spans if not any(start in span[1:] for start in starts)]
    return list(dict.fromkeys(index for span in spans for index in span[1:]))
