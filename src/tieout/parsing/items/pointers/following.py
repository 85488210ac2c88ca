"""Follows an Item's pointer: to a note, to later pages, or into the annual report in Exhibit 13."""

from collections.abc import Sequence

from tieout.core.forms import FormSpec
from tieout.parsing.items.extent import ItemExtent
from tieout.parsing.items.pointers import targets, wording
from tieout.parsing.items.pointers.page_references import Region
from tieout.parsing.items.pointers.wording import Target
from tieout.parsing.layout.lines import Line
from tieout.parsing.models import Note, SectionStatus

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
_UNREAD_EXHIBIT = "It refers to the annual report in an exhibit, which Tieout does not read."
_LONGEST_POINTER = 2_000
# A major Item may add a caution or an index to its pointer, and still not be there.
_LONGEST_MAJOR_POINTER = 6_000
_MOST_SUPPLEMENTARY_DATA = 40_000


def follow(
    lines: list[Line], drafts: list[ItemExtent], notes: Sequence[Note], form: FormSpec
) -> bool:
    """Gives each pointing Item the lines that it means. Returns whether Exhibit 13 is wanted."""
    main_end = next((i for i, line in enumerate(lines) if line.exhibit), len(lines))
    first_item = min((draft.heading for draft in drafts if draft.heading is not None), default=0)
    main, exhibit = (
        Region(lines, range(first_item, main_end)),
        Region(lines, range(main_end, len(lines))),
    )
    discussion = next((draft for draft in drafts if draft.item.is_discussion), None)
    is_wanted = False
    for draft in drafts:
        if (
            draft.lists_exhibits
            or _is_alternative(draft, drafts)
            or not _may_point(draft, lines, notes)
        ):
            continue
        pointer = wording.read(draft.item, lines, draft.ids)
        # These two are looked for however their reference is worded, since every report has them.
        if not (pointer.is_all or draft.item.is_discussion or draft.item.is_statements):
            continue
        place = targets.find(pointer, draft, main, exhibit, notes, discussion)
        if place and (pointer.is_all or place.added_size(draft, lines) > 2 * draft.size(lines)):
            draft.ids, draft.is_placed = list(dict.fromkeys([*pointer.own_ids, *place.ids])), True
            if place.doubt:
                draft.doubt(place.doubt)
        elif not pointer.is_all or draft.size(lines) > _LONGEST_MAJOR_POINTER:
            continue
        elif pointer.target is Target.ANNUAL_REPORT and not exhibit.span:
            draft.point_away(_NO_EXHIBIT if form.exhibits else _UNREAD_EXHIBIT)
            is_wanted = True
        else:
            draft.point_away(_UNFOLLOWED[pointer.target])
            is_wanted |= (draft.item.is_discussion or draft.item.is_statements) and not exhibit.span
    _part_from_statements(discussion, drafts)
    return is_wanted


def _part_from_statements(discussion: ItemExtent | None, drafts: list[ItemExtent]) -> None:
    """An annual report may print the discussion between its statements, or among their notes."""
    for draft in drafts:
        if draft.item.is_statements and draft.is_placed and discussion and discussion.is_placed:
            discussed = set(discussion.ids)
            if discussion.status is SectionStatus.FOUND and discussed < set(draft.ids):
                draft.ids = [index for index in draft.ids if index not in discussed]


def _is_alternative(draft: ItemExtent, drafts: list[ItemExtent]) -> bool:
    """A 20-F has two Items for the statements, and one just names the other."""
    return not draft.item.is_statements and any(
        other.item.is_statements and other.item.title == draft.item.title for other in drafts
    )


def _may_point(draft: ItemExtent, lines: list[Line], notes: Sequence[Note]) -> bool:
    size = draft.size(lines)
    if draft.item.is_statements:  # it may print its supplementary data, and refer to the rest
        is_small = size < _MOST_SUPPLEMENTARY_DATA
    else:
        is_small = size <= (_LONGEST_MAJOR_POINTER if draft.item.is_major else _LONGEST_POINTER)
    return is_small and not draft.holds_any(notes)
