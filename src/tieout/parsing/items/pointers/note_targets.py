"""Finds what a pointer to a note means, and the passage of MD&A that it may name beside it."""

import re
from collections.abc import Sequence

from tieout.core.forms import Theme
from tieout.parsing.items.catalog import Item, squashed
from tieout.parsing.items.extent import ItemExtent, Place
from tieout.parsing.items.pointers.page_references import Region
from tieout.parsing.items.pointers.wording import Pointer
from tieout.parsing.layout.headings import prominence
from tieout.parsing.layout.lines import Line
from tieout.parsing.models import Note

_NOT_LEGAL = re.compile(
    r"(?:\S+ )?(?:leases?|guarant\w+|warrant\w+|indemnif\w+|commitments|purchase|letters of)\b",
    re.I,
)
_LEGAL_NOTE = re.compile("legal|litigation|conting|commitment|regulat|environment|lawsuit")
_MISCELLANY = re.compile("accountingpolic|basisofpresentation")
_DISCUSSION = re.compile(
    r"management['’]?s discussion(?: (?:and|&) analysis)?(?: of (?:financial condition|results of"
    r" operations) and (?:results of operations|financial condition))?|md&a",
    re.I,
)
_SHORTEST_CAPTION = 6
_MOST_CAPTIONS = 20
_PARTLY_FOUND = "Only some of the places that it refers to were found."


def find(
    pointer: Pointer,
    item: Item,
    lines: list[Line],
    notes: Sequence[Note],
    discussion: ItemExtent | None,
) -> Place | None:
    meant = [note for note in notes if note.number in pointer.notes and note.block_ids]
    if not meant:
        return None
    regions = [Region(lines, range(note.block_ids[0], note.block_ids[-1] + 1)) for note in meant]
    in_note = _lawsuits if item.theme is Theme.LEGAL else _passages_of_note
    places = [in_note(pointer, item, n, region) for n, region in zip(meant, regions, strict=True)]
    if discussion and discussion.ids and _names(pointer, discussion.item):
        region = Region(lines, range(min(discussion.ids), max(discussion.ids) + 1))
        passages = _under(_named(pointer, region) or _related(item, region), region)
        is_needed = not passages and item.theme is not Theme.LEGAL
        places.insert(0, Place(passages, _PARTLY_FOUND if is_needed else ""))
    ids = list(dict.fromkeys(index for place in places for index in place.ids))
    # Filers renumber their notes and forget the references to them.
    if item.theme is Theme.LEGAL and not any(_may_be_legal(note, pointer) for note in meant):
        return Place(
            ids, f"It refers to Note {meant[0].number}, whose title is about something else."
        )
    return Place(ids, next((place.doubt for place in places if place.doubt), ""))


def _may_be_legal(note: Note, pointer: Pointer) -> bool:
    title = squashed(note.title)
    return title[:10] in squashed(pointer.text) or bool(_LEGAL_NOTE.search(title))


def _passages_of_note(pointer: Pointer, item: Item, note: Note, region: Region) -> Place:
    """A note on one subject is meant whole. That on accounting policies is about everything."""
    is_miscellany = bool(_MISCELLANY.search(squashed(note.title)))
    named = _named(pointer, region, but=note.title)
    if named or (is_miscellany and (named := _related(item, region))):
        return Place(_under(named, region))
    if is_miscellany:
        return Place(region.span, f"It does not say which part of Note {note.number} is meant.")
    return Place(region.span)


def _names(pointer: Pointer, discussion: Item) -> bool:
    number = discussion.id.rpartition("-")[2]
    return bool(
        _DISCUSSION.search(pointer.text) or re.search(rf"(?i)item {number}\b", pointer.text)
    )


def _named(pointer: Pointer, region: Region, but: str = "") -> list[int]:
    """The headings whose words the pointer has, in quotation marks or not."""
    said = squashed(_DISCUSSION.sub("", pointer.text)).replace(squashed(but), "", 1)
    titles = {index: squashed(region.lines[index].text) for index in region.headings()}
    named = {i: t for i, t in titles.items() if len(t) >= _SHORTEST_CAPTION and t in said}
    if len(named) > _MOST_CAPTIONS:
        return []
    # "Risk" is not named by "Currency risk", if that is a heading too.
    return [
        index
        for index, title in named.items()
        if not any(title in other and title != other for other in named.values())
    ]


def _related(item: Item, region: Region) -> list[int]:
    start = region.best_heading(item.is_related)
    return [] if start is None else [start]


def _under(starts: list[int], region: Region) -> list[int]:
    """Of headings that lie one within another, the inner is meant and the outer shows the way."""
    spans = [region.under(start) for start in starts]
    inner = (span for span in spans if not any(start in span[1:] for start in starts))
    return [index for span in inner for index in span]


def _lawsuits(pointer: Pointer, item: Item, note: Note, region: Region) -> Place:
    """The part of a note from the first caption named to the last, or else all of it."""
    lines = region.lines
    captions = {squashed(caption) for caption in pointer.captions} - {squashed(note.title)}
    starts = [i for i in region.headings() if squashed(lines[i].text) in captions]
    if not starts:
        return Place(region.span)
    # Each lawsuit is often headed just like the caption, so only a change of subject ends it.
    ends = (
        index
        for index in region.headings(range(starts[-1] + 1, region.span.stop))
        if _NOT_LEGAL.match(lines[index].text)
        and prominence(lines[index]) >= prominence(lines[starts[-1]])
    )
    return Place(range(starts[0], next(ends, region.span.stop)))
