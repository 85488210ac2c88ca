"""Finds the Items that have no headings: through an index's page numbers, or by their titles."""

import re

from tieout.core.forms import FormSpec, Theme
from tieout.parsing import limits
from tieout.parsing.items.catalog import Item, items_of, squashed
from tieout.parsing.items.contents import ContentsEntry
from tieout.parsing.items.extent import ItemExtent
from tieout.parsing.items.pointers.page_references import Pages, Region
from tieout.parsing.layout.headings import prominence
from tieout.parsing.layout.lines import Line
from tieout.parsing.models import BlockKind

_NOT_APPLICABLE = re.compile(r"not applicable|none|n/a|reserved", re.I)


def locate(lines: list[Line], entries: list[ContentsEntry]) -> list[ItemExtent]:
    limits.PAGE_REFERENCES.check(sum(len(entry.pages) for entry in entries))
    region = Region(lines, range(len(lines)))
    gives_ranges = _gives_ranges(entries)
    starts = {
        (e.item, pages): _start(region, e, pages, entries) for e in entries for pages in e.pages
    }
    drafts = []
    for entry in entries:
        draft = ItemExtent(entry.item, entry.item.title, is_placed=True)
        stops = {s[0] for (item, _), s in starts.items() if s and s[1] and item is not entry.item}
        ids: dict[int, None] = {}
        for pages in _in_reading_order(entry.pages):
            if (start := starts[entry.item, pages]) is None:
                draft.doubt(f"The index gives page {pages.first}, which was not found.")
                continue
            if start[0] in ids and not gives_ranges:
                continue  # a subentry of what is already in hand
            if not start[1]:
                draft.doubt(f"The index gives page {pages.first}, but not where on it to start.")
            ids |= dict.fromkeys(_extent(region, entry.item, pages, start[0], stops, gives_ranges))
        draft.ids = [i for i in ids if not entries[0].index <= i <= entries[-1].index]
        if draft.ids and entry.item.is_titled(lines[draft.ids[0]].text) and len(draft.ids) > 1:
            draft.heading = (
                draft.ids.pop(0) if lines[draft.ids[0]].kind is BlockKind.HEADING else None
            )
        if not entry.pages:
            _read_answer(draft, lines, entry)
        drafts.append(draft)
    return drafts


def _in_reading_order(listed: list[Pages]) -> list[Pages]:
    return sorted(listed, key=lambda pages: (pages.series, pages.first, -pages.last))


def _start(
    region: Region, entry: ContentsEntry, pages: Pages, entries: list[ContentsEntry]
) -> tuple[int, bool] | None:
    """The line at which an Item starts on its first page, and whether that is sure."""
    page = region.on(pages._replace(last=pages.first)) or region.on(pages)
    if not page:
        return None
    titled = region.best_heading(entry.item.is_titled, page)
    if titled is None:
        titled = region.best_heading(lambda text: squashed(text) in entry.captions, page)
    if titled is not None:
        return titled, True
    is_shared = any(
        other is not entry and p.series == pages.series and p.first <= pages.first <= p.last
        for other in entries
        for p in other.pages
    )
    if (
        _gives_ranges(entries)
        and not is_shared
        and region.lines[page.start].kind is not BlockKind.PARAGRAPH
    ):
        return page.start, True
    related = region.best_heading(entry.item.is_related, page)
    if related is not None:
        return related, True
    return max(
        region.headings(page), key=lambda i: prominence(region.lines[i]), default=page.start
    ), False


def _gives_ranges(entries: list[ContentsEntry]) -> bool:
    """Some indexes give only the page on which each Item starts."""
    return sum(pages.last > pages.first for entry in entries for pages in entry.pages) > 1


def _extent(
    region: Region, item: Item, pages: Pages, start: int, stops: set[int], gives_ranges: bool
) -> range:
    line = region.lines[start]
    is_heading = line.kind is BlockKind.HEADING
    rivals = {i for i in stops if not is_heading or prominence(region.lines[i]) >= prominence(line)}
    if gives_ranges or not is_heading:
        extent = region.until(start, pages, rivals)
        is_passage = pages.first == pages.last and not item.is_statements
        if is_passage and is_heading and item.is_related(line.text):
            return range(start, min(extent.stop, region.under(start).stop))
        return extent
    if item.is_statements or item.theme is Theme.EXHIBITS:
        return region.before(start, stops)
    is_broad = item.is_discussion or (item.is_major and not item.is_titled(line.text))
    return region.under(start, is_broad=is_broad, stops=rivals)


def _read_answer(draft: ItemExtent, lines: list[Line], entry: ContentsEntry) -> None:
    """An entry with no page is itself the answer, or refers to another filing."""
    text = lines[entry.index].text
    if _NOT_APPLICABLE.search(text) and not text.endswith((")", "*")):
        draft.ids = [entry.index]
    else:
        draft.point_away("The cross-reference index gives no page of this filing for it.")


def by_title(lines: list[Line], form: FormSpec) -> list[ItemExtent]:
    """The last resort, with neither Item headings nor an index: headings with an Item's title."""
    region = Region(lines, range(len(lines)))
    starts = {
        index: item
        for item in items_of(form).values()
        if (index := region.best_heading(item.is_named)) is not None
    }
    drafts = []
    for index, item in sorted(starts.items()):
        extent = region.under(index, is_broad=item.is_discussion, stops=starts)
        drafts.append(ItemExtent(item, item.title, list(extent[1:]), index, is_placed=True))
        drafts[-1].doubt("The filing numbers no Items, so it was found by its title alone.")
    for index in starts:
        lines[index].level = 1
    return drafts
