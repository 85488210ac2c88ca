"""Finds the Items of a document: by their headings, or else an index, or else their titles."""

from collections.abc import Sequence

from tieout.core.forms import FormSpec, Theme
from tieout.parsing.items import (
    contents,
    cross_reference,
    doubts,
    event_headings,
    item_headings,
    sections,
    titles,
)
from tieout.parsing.items.catalog import Item, items_of
from tieout.parsing.items.extent import ItemExtent
from tieout.parsing.items.item_headings import ItemHeading
from tieout.parsing.layout import headings
from tieout.parsing.layout.lines import Line
from tieout.parsing.models import Note

_FEWEST_HEADINGS = 5
# Filers list some Items and then leave them out, but hardly ever these.
_SELDOM_LEFT_OUT = (Theme.MARKET_RISK, Theme.CONTROLS)
_SELDOM_LEFT_OUT_OF_A_YEAR = (Theme.PROPERTIES, Theme.LEGAL, Theme.EQUITY)


def find_items(
    lines: list[Line], form: FormSpec, amends: bool
) -> tuple[list[Line], list[ItemExtent]]:
    """The lines, some of them split or joined and with their headings marked, and the Items."""
    candidates = item_headings.candidates(lines, form)
    chosen = item_headings.choose(candidates)
    is_whole_report = form.is_periodic and not amends
    if form.is_periodic and _are_few(chosen):
        lines = headings.mark(lines)
        if (is_whole_report or not chosen) and (entries := contents.find(lines, form)):
            return lines, cross_reference.locate(lines, entries)
        if is_whole_report and not chosen:
            return lines, cross_reference.by_title(lines, form)
        candidates = item_headings.candidates(lines, form)
        chosen = item_headings.choose(candidates)
    rivals = {
        lines[heading.index]: heading.items[0]
        for heading in candidates
        if heading.is_strong and not heading.is_renumbered and heading not in chosen
    }
    lines = _settled(lines, chosen)
    listed = {item for heading in candidates if heading.is_listed for item in heading.items}
    if is_whole_report and chosen:
        unnumbered = sections.find_unnumbered(lines, chosen, form, listed)
        lines, chosen = _with_unnumbered(lines, chosen, unnumbered)
    drafts = sections.divide(lines, chosen, amends)
    doubts.of_repeats(lines, drafts, rivals)
    if is_whole_report:
        _add_missing(lines, drafts, form, listed)
    return lines, drafts


def find_events(
    lines: list[Line], form: FormSpec, amends: bool
) -> tuple[list[Line], list[ItemExtent]]:
    """The same for a current report, which has only the Items that it has news for."""
    chosen = event_headings.choose(item_headings.candidates(lines, form), form)
    lines = _settled(lines, chosen)
    return lines, sections.divide(lines, chosen, amends)


def _are_few(chosen: list[ItemHeading]) -> bool:
    return len(chosen) < _FEWEST_HEADINGS and not any(h.items[0].is_discussion for h in chosen)


def _settled(lines: list[Line], chosen: list[ItemHeading]) -> list[Line]:
    lines = titles.settle(lines, chosen)
    own_lines = [lines[heading.index] for heading in chosen]
    lines = headings.mark(lines)
    positions = {line: index for index, line in enumerate(lines) if line.level == 1}
    for heading, line in zip(chosen, own_lines, strict=True):
        heading.index = positions[line]
    return lines


def _with_unnumbered(
    lines: list[Line], chosen: list[ItemHeading], unnumbered: list[ItemHeading]
) -> tuple[list[Line], list[ItemHeading]]:
    if not unnumbered:
        return lines, chosen
    own_lines = {lines[heading.index]: heading for heading in (*chosen, *unnumbered)}
    lines = titles.settle(lines, unnumbered)
    for index, line in enumerate(lines):
        if line in own_lines:
            own_lines[line].index = index
    return lines, [own_lines[line] for line in lines if line in own_lines]


def _add_missing(
    lines: list[Line], drafts: list[ItemExtent], form: FormSpec, listed: set[Item]
) -> None:
    """Adds the Items that are due and have no heading, placed by the contents where they can be."""
    expected = _SELDOM_LEFT_OUT + (_SELDOM_LEFT_OUT_OF_A_YEAR if form.is_annual else ())
    due = {item for item in listed if item.is_major or item.theme in expected}
    if len(drafts) >= _FEWEST_HEADINGS:
        due |= {
            item for item in items_of(form).values() if item.is_discussion or item.is_statements
        }
    missing = due.difference(draft.item for draft in drafts)
    entries = contents.find(lines, form) if missing else []
    placed = {draft.item: draft for draft in cross_reference.locate(lines, entries) if draft.ids}
    for item in sorted(missing, key=lambda item: item.position):
        _insert(drafts, placed.get(item) or ItemExtent(item, item.title))


def add_statements(drafts: list[ItemExtent], form: FormSpec, notes: Sequence[Note]) -> None:
    """Notes that lie in no Item mean that the statements have no heading."""
    if notes and not any(draft.item.is_statements or draft.holds_any(notes) for draft in drafts):
        item = next(item for item in items_of(form).values() if item.is_statements)
        _insert(drafts, ItemExtent(item, item.title))


def _insert(drafts: list[ItemExtent], draft: ItemExtent) -> None:
    drafts.insert(sum(other.item.position < draft.item.position for other in drafts), draft)
