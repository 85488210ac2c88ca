"""Finds what a pointer means: a note, some pages, or the passage under a caption."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from tieout.core.forms import Theme
from tieout.parsing.items import financial_statements as statements
from tieout.parsing.items.catalog import Item, squashed
from tieout.parsing.items.extent import Draft
from tieout.parsing.items.page_references import Region
from tieout.parsing.items.pointers import Pointer, Target
from tieout.parsing.layout.headings import prominence
from tieout.parsing.layout.lines import Line
from tieout.parsing.models import Note

_BY_PAGES_ALONE = "It refers to pages by number, and no heading confirms where they start and end."
# Captions that only show the way to the one that is meant.
_WAYS = ("managementsdisc", "item", "financialreview", "financialstatements", "notesto")
_NOT_LEGAL = re.compile(
    r"(?:\S+ )?(?:leases?|guarant\w+|warrant\w+|indemnif\w+|commitments|purchase|letters of)\b",
    re.I,
)
_LEGAL_NOTE = re.compile("legal|litigation|conting|commitment|regulat|environment|lawsuit")
_LEAST_MAJOR_TEXT = 1_500


@dataclass(frozen=True, slots=True)
class Place:
    ids: Sequence[int]
    doubt: str = ""

    def added_size(self, draft: Draft, lines: list[Line]) -> int:
        """How much text it has that the Item does not."""
        return sum(len(lines[index].text) for index in set(self.ids).difference(draft.ids))


def find(
    pointer: Pointer, draft: Draft, main: Region, exhibit: Region, notes: Sequence[Note]
) -> Place | None:
    item = draft.item
    if item.is_statements and (span := statements.find(main.lines, notes)):
        return Place(span)
    if pointer.target in (Target.PROXY_STATEMENT, Target.EARLIER_FILING):
        return None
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
    least = _LEAST_MAJOR_TEXT if item.is_major else 1
    for region in regions:
        place = _in_region(pointer, item, region, statements.find(main.lines, notes))
        if place and place.added_size(draft, main.lines) >= least:
            return place
    return None


def _in_notes(
    pointer: Pointer, item: Item, lines: list[Line], notes: Sequence[Note]
) -> Place | None:
    meant = [note for note in notes if note.number in pointer.notes and note.block_ids]
    if not meant:
        return None
    ids = [index for note in meant for index in _captioned(pointer, lines, note)]
    # Filers renumber their notes and forget the references to them.
    titles = [squashed(note.title) for note in meant]
    is_named = any(
        title[:10] in squashed(pointer.text) or _LEGAL_NOTE.search(title) for title in titles
    )
    if is_named or item.theme is not Theme.LEGAL:
        return Place(ids)
    return Place(ids, f"It refers to Note {meant[0].number}, whose title is about something else.")


def _captioned(pointer: Pointer, lines: list[Line], note: Note) -> range:
    """The part of a note from the first caption named to the last, or else all of it."""
    region = Region(lines, range(note.block_ids[0], note.block_ids[-1] + 1))
    captions = {squashed(caption) for caption in pointer.captions} - {squashed(note.title)}
    starts = [i for i in region.headings() if squashed(lines[i].text) in captions]
    if not starts:
        return region.span
    # Each lawsuit is often headed just like the caption, so only a change of subject ends it.
    ends = (
        index
        for index in region.headings(range(starts[-1] + 1, region.span.stop))
        if _NOT_LEGAL.match(lines[index].text)
        and prominence(lines[index]) >= prominence(lines[starts[-1]])
    )
    return range(starts[0], next(ends, region.span.stop))


def _in_region(pointer: Pointer, item: Item, region: Region, statements: range) -> Place | None:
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
        return Place(by_pages, _BY_PAGES_ALONE if is_partial else "")
    if place := _under_headings(captions, item, region, statements):
        return place
    return Place(by_pages, _BY_PAGES_ALONE) if by_pages else None


def _is_caption(text: str, caption: str) -> bool:
    title = squashed(text)
    shorter, longer = sorted((title, caption), key=len)
    return title == caption or (len(shorter) >= 20 and longer.startswith(shorter))


def _under_headings(
    captions: list[str], item: Item, region: Region, statements: range
) -> Place | None:
    """Of captions that lie one within another, the inner is meant and the outer shows the way."""
    wanted = [
        caption for caption in captions if item.is_discussion or not caption.startswith(_WAYS)
    ]
    found = [region.best_heading(partial(_is_caption, caption=caption)) for caption in wanted]
    is_guess = bool(wanted) and not item.is_major and all(start is None for start in found)
    if all(start is None for start in found):
        found = [region.best_heading(item.is_headed if item.is_major else item.is_related)]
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
    if is_guess:
        return Place(ids, "The caption that it refers to was not found, so a like one was taken.")
    if None in found:
        return Place(ids, "Only some of the captions that it refers to were found.")
    if not item.is_discussion and any(region.is_flat(span) for span in spans):
        return Place(ids, "The headings do not show where the passage that it refers to ends.")
    return Place(ids)
