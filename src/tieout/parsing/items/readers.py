"""How each kind of form is divided into Items. A `FormSpec` names its reader."""

from collections.abc import Callable
from dataclasses import dataclass, field

from tieout.core.forms import FormSpec
from tieout.parsing import notes
from tieout.parsing.items import doubts, locating, subheadings, unnumbered
from tieout.parsing.items.catalog import items_of
from tieout.parsing.items.extent import ItemExtent
from tieout.parsing.items.pointers import following, press_releases
from tieout.parsing.layout import headings
from tieout.parsing.layout.lines import Line
from tieout.parsing.models import Note


@dataclass(frozen=True, slots=True)
class Division:
    lines: list[Line]
    """The main document's with their headings marked, and then the exhibits'."""
    drafts: list[ItemExtent]
    notes: list[Note] = field(default_factory=list)
    lacks_exhibits: bool = False
    """Whether an Item refers to an exhibit that was not given."""


def periodic(main: list[Line], exhibits: list[Line], form: FormSpec, amends: bool) -> Division:
    """An Item may be printed elsewhere: in a note, on later pages or in the annual report."""
    lines, drafts = locating.find_items(main, form, amends)
    subheadings.cut_out(lines, drafts, form)
    lines += exhibits
    found_notes = notes.find(lines)
    locating.add_statements(drafts, form, found_notes)
    lacks_exhibits = following.follow(lines, drafts, found_notes, form)
    doubts.of_missing(drafts)
    doubts.of_stubs(lines, drafts, found_notes)
    return Division(lines, drafts, found_notes, lacks_exhibits)


def current(main: list[Line], exhibits: list[Line], form: FormSpec, amends: bool) -> Division:
    """Each Item is an event, and a release belongs to the Item that refers to it."""
    lines, drafts = locating.find_events(main, form, amends)
    lines += exhibits
    return Division(lines, drafts, lacks_exhibits=press_releases.attach(lines, drafts))


def release(main: list[Line], exhibits: list[Line], form: FormSpec, amends: bool) -> Division:
    """A 6-K wraps whatever was published at home. It has an Item only where that is results."""
    lines = headings.mark(main) + exhibits
    lacks_exhibits = bool(form.exhibits) and not exhibits and unnumbered.refers_to_exhibits(lines)
    return Division(lines, _only_item(form, unnumbered.results(lines)), [], lacks_exhibits)


def late_notice(main: list[Line], exhibits: list[Line], form: FormSpec, amends: bool) -> Division:
    lines = headings.mark(main)
    return Division(lines, _only_item(form, unnumbered.reason_for_delay(lines)))


def whole(main: list[Line], exhibits: list[Line], form: FormSpec, amends: bool) -> Division:
    """It has headings, and no Items."""
    lacks_exhibits = bool(form.exhibits) and not (exhibits or amends)
    return Division(headings.mark(main) + exhibits, [], lacks_exhibits=lacks_exhibits)


def _only_item(form: FormSpec, ids: list[int]) -> list[ItemExtent]:
    (item,) = items_of(form).values()
    return [ItemExtent(item, item.title, ids, is_placed=True)] if ids else []


READERS: dict[str, Callable[[list[Line], list[Line], FormSpec, bool], Division]] = {
    "periodic": periodic,
    "current": current,
    "release": release,
    "late_notice": late_notice,
    "whole": whole,
}
