"""Finds what a pointer means: a note, some pages, or the passage under a caption."""

from collections.abc import Sequence
from functools import partial

from tieout.parsing import limits
from tieout.parsing.items.catalog import Item, squashed
from tieout.parsing.items.extent import ItemExtent, Place
from tieout.parsing.items.pointers import financial_statements as statements
from tieout.parsing.items.pointers import note_targets
from tieout.parsing.items.pointers.page_references import Region
from tieout.parsing.items.pointers.wording import Pointer, Target
from tieout.parsing.models import Note

_BY_PAGES_ALONE = "It refers to pages by number, and no heading confirms where they start and end."
# Captions that only show the way to the one that is meant.
_WAYS = ("managementsdisc", "item", "financialreview", "financialstatements", "notesto")
_NO_SUCH_NOTE = "The note that it refers to was not found, so a like heading was taken."
_LEAST_MAJOR_TEXT = 1_500


def find(
    pointer: Pointer,
    draft: ItemExtent,
    main: Region,
    exhibit: Region,
    notes: Sequence[Note],
    discussion: ItemExtent | None,
) -> Place | None:
    limits.PAGE_REFERENCES.check(len(pointer.pages))
    item, lines = draft.item, main.lines
    is_in_report = pointer.target is Target.ANNUAL_REPORT
    if is_in_report and statements.are_the_parents(lines, notes):
        notes = ()
    if item.is_statements and (span := statements.find(lines, notes)):
        return Place(span)
    if pointer.target in (Target.PROXY_STATEMENT, Target.EARLIER_FILING):
        return None
    names_note = bool(pointer.notes) and not item.is_major
    if names_note and (place := note_targets.find(pointer, item, lines, notes, discussion)):
        return place
    least = _LEAST_MAJOR_TEXT if item.is_major else 1
    for region in _where_to_look(pointer, main, exhibit, notes):
        place = _in_region(pointer, item, region, statements.find(lines, notes))
        if place is None or place.added_size(draft, lines) < least:
            continue
        # The annual report numbers its own pages, and this filing's say nothing about them.
        if is_in_report and region is main and place.doubt == _BY_PAGES_ALONE:
            continue
        if any(lines[index].level == 1 for index in place.ids):
            return Place(place.ids, place.doubt or "It runs across the heading of another Item.")
        is_guess = names_note and not (pointer.captions or pointer.pages)
        return Place(place.ids, place.doubt or (_NO_SUCH_NOTE if is_guess else ""))
    return None


def _where_to_look(
    pointer: Pointer, main: Region, exhibit: Region, notes: Sequence[Note]
) -> list[Region]:
    if pointer.target is not Target.ANNUAL_REPORT:
        return [main, exhibit]
    # Some filers print the annual report after the Items, and not as an exhibit.
    if exhibit.span or not any(n.block_ids and n.block_ids[0] in main.span for n in notes):
        return [exhibit]
    last_item = max(i for i in main.span if main.lines[i].level == 1 or i == main.span.start)
    return [Region(main.lines, range(last_item, main.span.stop)), main]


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
