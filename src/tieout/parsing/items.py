"""Finds the headings that start Items, among contents pages, running titles and mentions."""

import re
from dataclasses import dataclass

from tieout.parsing.catalog import ITEMS, Item
from tieout.parsing.forms import BaseForm
from tieout.parsing.lines import Line, ends_sentence

_NUMBER = r"(?:\d\.\s?\d\d|\d{1,2}(?:\s?\.?\(?[A-D]\)?(?![a-z]))?|I(?=[. ]))(?:\s?\(T\)|T\b)?"
_PART = r"PART\s*(IV|I{1,3}|[1-4])\b"
_HEADING = re.compile(
    rf"(?:{_PART}(?:\W*(?:financial|other) information)?\W*)?I\s?TEMS?\s*(?:NO\.)?[.:]?\s*"
    rf"(?P<numbers>{_NUMBER}(?:\.?\s*(?:,? and|,|&|through|to|[-–/])\s*(?:items?\s*)?{_NUMBER})*)"
    r"(?![\d,])(?P<mark>[\s.:|–—-]*)",
    re.I,
)
_PART_HEADING = re.compile(
    rf"{_PART}[\s.:|–—-]*(?:(?:financial|other) (?:information|statements)\W*(?:\(unaudited\))?)?",
    re.I,
)
_SIGNATURES = re.compile(r"signatures?\.?", re.I)
_PAGE_REFERENCE = re.compile(
    r"(?:\| |\.\. ?|[a-z)\]] )(?:pages? )?(?:[A-Z]{1,2}-)?\d{1,3}(?: ?[-–,] ?\d{1,3})*$", re.I
)
_MENTION = re.compile(
    r"\b(?:of this|of our|of the (?:company|registrant)['’]s (?:annual|form)|above|below|herein|for (?:a|more|further|additional))\b|[”\"]",
    re.I,
)
_ROMAN = {"1": "I", "2": "II", "3": "III", "4": "IV"}
_LONGEST_TITLE = 260
_SHORTEST_CONTENTS = 4


@dataclass(slots=True, eq=False)
class ItemHeading:
    index: int
    items: tuple[Item, ...]
    title_start: int
    is_titled: bool
    """Whether its words are those of the Item with that number."""
    is_listed: bool = False
    """Whether it is an entry in a table of contents or an index."""
    weight: float = 0


def is_divider(line: Line) -> bool:
    """A Part heading or the signatures: it ends an Item without starting one."""
    text = line.text
    return len(text) < 60 and bool(_PART_HEADING.fullmatch(text) or _SIGNATURES.fullmatch(text))


def candidates(lines: list[Line], form: BaseForm) -> list[ItemHeading]:
    """Every line that opens like an Item's heading."""
    found = []
    part = "I"
    for index, line in enumerate(lines):
        if line.text[0] not in "IiPp":
            continue
        if match := _HEADING.match(line.text):
            part = _ROMAN.get(match[1], match[1] or part).upper()
            if heading := _candidate(lines, index, match, form, part):
                found.append(heading)
        elif match := _PART_HEADING.fullmatch(line.text):
            part = _ROMAN.get(match[1], match[1]).upper()
    _mark_listed(found, lines)
    return found


def _candidate(
    lines: list[Line], index: int, match: re.Match[str], form: BaseForm, part: str
) -> ItemHeading | None:
    line = lines[index]
    title = line.text[match.end() :]
    if not title and index + 1 < len(lines):
        title = lines[index + 1].text
    items = _items(match["numbers"], title, form, part)
    if not items:
        return None
    is_titled = any(item.is_titled(title) for item in items)
    stands_out = line.look.emphasised or line.lead > 0 or line.text[:4].isupper()
    opening = line.text[match.end() : line.lead or None][:_LONGEST_TITLE]
    if not is_titled and (opening[:1].islower() or len(opening) > 150 or not match["mark"]):
        return None
    if _MENTION.search(opening.partition(". ")[0]) and not (is_titled and stands_out):
        return None
    heading = ItemHeading(index, items, match.end(), is_titled)
    heading.weight = 1 + 2 * is_titled + stands_out + (len(line.text) < _LONGEST_TITLE) / 2
    return heading


def _items(numbers: str, title: str, form: BaseForm, part: str) -> tuple[Item, ...]:
    known = ITEMS[form]
    ids = [
        re.sub(r"\(T\)|T$|[\s()]|\.(?=[A-D])", "", number).replace("I", "1")
        for number in re.findall(_NUMBER, re.sub("ITEMS?|AND", " ", numbers.upper()) + " ")
    ]
    if form is BaseForm.QUARTERLY:
        titled = (
            p for p in ("I", "II") if (i := known.get(f"{p}-{ids[0]}")) and i.is_titled(title)
        )
        part = next(titled, part if f"{part}-{ids[0]}" in known else "II")
        ids = [f"{part}-{number}" for number in ids]
    if form is BaseForm.CURRENT:
        ids = [number.rstrip("ABCD") for number in ids]
    if not all(number in known for number in ids):
        return ()
    if len(ids) == 2 and re.search("through|to|[-–]", numbers, re.I):
        order = list(known)
        ids = order[order.index(ids[0]) : order.index(ids[1]) + 1]
    return tuple(known[number] for number in ids)


def _mark_listed(found: list[ItemHeading], lines: list[Line]) -> None:
    """Entries have page numbers, or come in a run with no prose between them."""
    runs: list[list[ItemHeading]] = []
    for heading in found:
        text = lines[heading.index].text
        heading.is_listed = _PAGE_REFERENCE.search(text[heading.title_start :][-40:]) is not None
        previous = runs[-1][-1] if runs else None
        if previous and _is_next_entry(previous, heading, runs[-1], lines):
            runs[-1].append(heading)
        else:
            runs.append([heading])
    last_seen = {heading.items[0].id: heading for heading in found}
    for run in runs:
        repeated = sum(h.is_listed or last_seen[h.items[0].id] not in run for h in run)
        if len(run) >= _SHORTEST_CONTENTS and repeated * 2 > len(run):
            for heading in run:
                heading.is_listed = True


def _is_next_entry(
    previous: ItemHeading, heading: ItemHeading, run: list[ItemHeading], lines: list[Line]
) -> bool:
    if heading.index - previous.index > 60 or any(h.items == heading.items for h in run):
        return False
    between = lines[previous.index + 1 : heading.index]
    return not any(
        line.table is None
        and (
            len(line.text) > _LONGEST_TITLE
            or (ends_sentence(line.text) and not previous.items[0].is_titled(line.text))
        )
        for line in between
    )


def choose(found: list[ItemHeading], form: BaseForm) -> list[ItemHeading]:
    """The weightiest run of headings in the form's order, and any titled one left out of it."""
    rank = {number: position for position, number in enumerate(ITEMS[form])}
    real = [heading for heading in found if not heading.is_listed]
    best: dict[int, tuple[float, tuple[ItemHeading, ...]]] = {-1: (0, ())}
    for heading in real:
        position = rank[heading.items[0].id]
        weight, chain = max((best[p] for p in best if p < position), key=lambda entry: entry[0])
        if weight + heading.weight > best.get(position, best[-1])[0]:
            best[position] = (weight + heading.weight, (*chain, heading))
    chosen = list(max(best.values(), key=lambda entry: entry[0])[1])
    taken = {item.id for heading in chosen for item in heading.items}
    for heading in real:
        if heading.is_titled and heading.items[0].id not in taken:
            chosen.append(heading)
            taken.update(item.id for item in heading.items)
    return sorted(chosen, key=lambda heading: heading.index)
