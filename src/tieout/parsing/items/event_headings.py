"""Chooses the headings of a current report, whose Items come in any order and may come twice."""

from tieout.core.forms import FORMS, FormSpec, Theme
from tieout.parsing.items import item_headings
from tieout.parsing.items.catalog import items_of
from tieout.parsing.items.item_headings import ItemHeading


def choose(found: list[ItemHeading], form: FormSpec) -> list[ItemHeading]:
    """No Item that opens a line is left out, unless the line describes an exhibit."""
    own = _of_this_form([heading for heading in found if not heading.is_listed], form)
    chosen = item_headings.choose(own)
    exhibits = min((h.index for h in chosen if _lists_exhibits(h)), default=None)
    for heading in sorted(own, key=lambda heading: (heading.is_mention, -heading.weight)):
        if heading in chosen:
            continue
        is_new = not any(heading.items[0] in other.items for other in chosen)
        is_clear = heading.stands_out and not heading.is_mention
        if is_clear or (is_new and (exhibits is None or heading.index < exhibits)):
            chosen.append(heading)
    return sorted(chosen, key=lambda heading: heading.index)


def _of_this_form(found: list[ItemHeading], form: FormSpec) -> list[ItemHeading]:
    """Whole numbers went out of use in 2004, so "Item 7" is usually an annual report's."""
    recent = [h for h in found if not h.items[0].id.isdigit() and not h.is_mention]
    exhibits = min((h.index for h in recent if _lists_exhibits(h)), default=None)

    def is_own(heading: ItemHeading) -> bool:
        if not heading.items[0].id.isdigit():
            return True
        if heading.is_mention or (exhibits is not None and heading.index > exhibits):
            return False
        if recent:
            return heading.stands_out and _is_title_in(form, heading.title)
        reports = (other for other in FORMS if other.is_periodic)
        is_borrowed = any(_is_title_in(report, heading.title) for report in reports)
        return heading.is_titled or _is_title_in(form, heading.title) or not is_borrowed

    return list(filter(is_own, found))


def _is_title_in(form: FormSpec, title: str) -> bool:
    return any(item.is_named(title) for item in items_of(form).values())


def _lists_exhibits(heading: ItemHeading) -> bool:
    return heading.items[0].theme is Theme.EXHIBITS and heading.is_titled
