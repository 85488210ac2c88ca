"""Reads a list of Items with their page numbers: a cross-reference index, or the contents."""

import re
from dataclasses import dataclass, field

from tieout.core.forms import FormSpec
from tieout.parsing.items.catalog import Item, items_of, squashed
from tieout.parsing.items.item_headings import HEADING, part_of
from tieout.parsing.items.pointers.page_references import Pages, pages_in
from tieout.parsing.layout.lines import Line

_BARE_NUMBER = re.compile(r"\d{1,2}[A-C]?\.? (?:\| )?")
_REFERENCES = re.compile(
    r"(?:(?:[A-Z]{1,2}-?)?\d{1,3}(?!\d)|[Pp]ages?|and|to|\(\w\)|[\s,;|*–—-])+$"
)
_OTHER_ORDERS = (
    re.compile(r"(?P<pages>[^|]+) \| (?P<number>item [\dA-C]+\.?) (?:\| )?(?P<title>[^|]+)", re.I),
    re.compile(r"(?P<title>[^|]+) \| (?:[IV]+ \| )?(?P<number>\d\d?[A-C]?)\.? \| (?P<pages>[^|]+)"),
)
_SHORTEST_INDEX = 5
_WIDEST_GAP = 45
_LONGEST_ENTRY = 300


@dataclass(slots=True)
class ContentsEntry:
    item: Item
    index: int
    table: int | None
    pages: list[Pages] = field(default_factory=list)
    captions: list[str] = field(default_factory=list)
    """The titles listed under it, `squashed`."""


def find(lines: list[Line], form: FormSpec) -> list[ContentsEntry]:
    """The fullest such list."""
    runs: list[list[ContentsEntry]] = [[]]
    for index, line in enumerate(lines):
        if len(line.text) > _LONGEST_ENTRY or line.level == 1:
            continue
        run, text = runs[-1], _in_usual_order(line.text)
        is_near = bool(run) and index - run[-1].index <= _WIDEST_GAP
        opening = HEADING.match(text) or _BARE_NUMBER.match(text)
        title = text[opening.end() :] if opening else ""
        if opening and (item := _item(opening, title, form)):
            if not is_near or any(entry.item is item for entry in run):
                runs.append(run := [])
            run.append(ContentsEntry(item, index, line.table, _split(title)[1]))
        elif is_near and not opening:
            _add_subentry(run[-1], line, is_next=index == run[-1].index + 1)
    best = max(runs, key=lambda run: (sum(bool(entry.pages) for entry in run), len(run)))
    return best if sum(bool(entry.pages) for entry in best) >= _SHORTEST_INDEX else []


def _in_usual_order(text: str) -> str:
    for order in _OTHER_ORDERS:
        if match := order.fullmatch(text):
            return match.expand(r"\g<number> | \g<title> | \g<pages>")
    return text


def _item(opening: re.Match[str], title: str, form: FormSpec) -> Item | None:
    number = re.sub(r"[^\dA-C]", "", opening.groupdict().get("numbers", opening[0]).upper())
    numbered = [item for item in items_of(form).values() if item.id.rpartition("-")[2] == number]
    titled = next((item for item in numbered if item.is_titled(title)), None)
    return titled or (numbered[0] if len(numbered) == 1 and opening.re is HEADING else None)


def _add_subentry(entry: ContentsEntry, line: Line, is_next: bool) -> None:
    if is_next and entry.table is None and not entry.pages:
        entry.table = line.table  # a row with no page reads as a heading, outside its table
    is_other = part_of(line.text) or line.text.lower().startswith(("signature", "exhibit index"))
    if line.table is not None and line.table == entry.table and not is_other:
        caption, pages = _split(line.text)
        entry.pages += pages
        entry.captions.append(squashed(caption))


def _split(text: str) -> tuple[str, list[Pages]]:
    match = _REFERENCES.search(text, max(0, len(text) - 120))
    return (text[: match.start()], pages_in(match[0])) if match else (text, [])
