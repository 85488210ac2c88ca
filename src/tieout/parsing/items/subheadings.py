"""Cuts out the Items that have only a subheading within another, as a 20-F's risk factors do."""

import re

from tieout.core.forms import FormSpec, ItemSpec
from tieout.parsing.items.catalog import items_of, squashed
from tieout.parsing.items.extent import ItemExtent
from tieout.parsing.layout.lines import Line, ends_sentence
from tieout.parsing.models import Block, BlockKind

# "D.", "3.D", "Item 3.D.", "(d)", "8.A.7".
_NUMBERING = re.compile(r"(?i)(?:item ?)?(?:\d\.? ?)?\(?[a-g]\)?(?:\.?\d)?[.:)]?[ |–—-]+|\d\. ")
_LONGEST_HEADING = 80


def cut_out(lines: list[Line], drafts: list[ItemExtent], form: FormSpec) -> None:
    for spec in (spec for spec in form.items if spec.within):
        found = {draft.item.id: draft for draft in drafts}
        outer, own = found.get(spec.within), found.get(spec.id)
        if outer and not (own and own.ids) and (inner := _cut(lines, outer, spec, form)):
            drafts[:] = [draft for draft in drafts if draft is not own]
            drafts.insert(drafts.index(outer) + 1, inner)


def _cut(lines: list[Line], outer: ItemExtent, spec: ItemSpec, form: FormSpec) -> ItemExtent | None:
    start = next((i for i in outer.ids if _opens(lines[i], spec.opening)), None)
    if start is None:
        return None
    following = [index for index in outer.ids if index > start]
    ends = (index for index in following if spec.until and _opens(lines[index], spec.until))
    end = next(ends, len(lines))
    lines[start].make_heading(level=1)
    outer.ids = [index for index in outer.ids if not start <= index < end]
    return ItemExtent(items_of(form)[spec.id], spec.title, [i for i in following if i < end], start)


def from_its_lead(blocks: list[Block], item: ItemSpec) -> list[Block]:
    """A 20-F tells its history before its business, and a summary wants them the other way."""
    leads = (at for at, block in enumerate(blocks) if item.lead and _opens(block, item.lead))
    start = next(leads, 0)
    return blocks[start:] + blocks[:start]


def _opens(line: Line | Block, opening: str) -> bool:
    text = line.text
    if len(text) > _LONGEST_HEADING:
        return False
    numbering = _NUMBERING.match(text)
    is_heading = line.kind is BlockKind.HEADING or numbering or not ends_sentence(text)
    title = text[numbering.end() :] if numbering else text
    return bool(is_heading and re.match(opening, squashed(title)))
