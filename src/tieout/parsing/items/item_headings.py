"""Finds the headings that start Items, among contents pages, running titles and mentions."""

import re
from dataclasses import dataclass
from itertools import pairwise

from tieout.core.forms import FormSpec
from tieout.parsing import limits
from tieout.parsing.items.catalog import Item, items_of, squashed
from tieout.parsing.layout.lines import Line, ends_sentence

# A title may follow its letter with no space between: "Item 1ARisk Factors".
_LETTER = r"\s?\.?\(?[A-D]\)?(?:(?![a-z])|(?=risk|unres|cyber|quant|controls|other|disclos))"
# The paragraphs of an event's Item that apply: "5.02(b), (c) and (e)", "4.02.(a)(1)", "4.02a".
_PARAGRAPH = r"\( ?(?:[a-h]|\d|[ivx]{1,3}) ?\)"
_PARAGRAPHS = (
    rf"(?:\.? ?{_PARAGRAPH}(?: ?(?:,? ?and|[,&/–-]|through|to)? ?{_PARAGRAPH}){{0,8}}|[a-f]\b)"
)
_EVENT_NUMBER = r"\d\.\s?\d\d"
_NUMBER = (
    rf"(?:{_EVENT_NUMBER}{_PARAGRAPHS}?"
    r"|16\s?\.?\(?[E-K]\)?(?![a-z])"
    rf"|(?:\d{{1,2}}|[IX](?=[A-C]?[. ]))(?:{_LETTER})?(?:\s?\(T\)|T\b)?)"
)
_PART = r"PART\s*(IV|I{1,3}|[1-4])\b"
_PART_TITLE = r"(?:financial|other) (?:information|statements)"
HEADING = re.compile(
    rf"(?:{_PART}\W*(?:{_PART_TITLE}\W*)?)?I ?T ?E ?MS?[ |]*(?:NO\.)?[.:]?\s*"
    rf"(?P<numbers>{_NUMBER}(?:\.?\s*(?:,? and|,|&|through|to|[-–/])\s*(?:items?\s*)?{_NUMBER})*)"
    r"(?![\d,])(?P<mark>[\s.:|–—-]*)",
    re.I,
)
PART_HEADING = re.compile(rf"{_PART}\W*(?:{_PART_TITLE}\W*(?:unaudited\W*)?)?", re.I)
_FURTHER_ITEM = re.compile(rf"(?:\band|[&;/]) item ({_NUMBER})[.: ]", re.I)
_PAGE_REFERENCE = re.compile(
    r"(?:\| |\.\. ?|[a-z)\]] )(?:pages? )?(?:[A-Z]{1,2}-?)?\d{1,3}(?: ?[-–,] ?\d{1,3})*$", re.I
)
_MENTION = re.compile(
    r"\b(?:of (?:this|our|its)|form 10-?[kq](?! summary)|annual report|above|below|herein|hereby"
    r"|for (?:a|more|further|additional)|(?:is|are|has been) (?:amended|included|revised))\b|[”\"]",
    re.I,
)
_ROMAN = {"1": "I", "2": "II", "3": "III", "4": "IV"}
_LONGEST_TITLE = 260
_SHORTEST_CONTENTS = 4


@dataclass(slots=True, eq=False)
class ItemHeading:
    index: int
    items: tuple[Item, ...]
    title: str
    """What follows the number, which may run on into the Item's text."""
    is_titled: bool
    """Whether its words are those of the Item."""
    stands_out: bool
    is_listed: bool = False
    """Whether it is an entry in a table of contents or an index."""
    is_renumbered: bool = False
    """Whether its title, and not its number, decided which Item it is."""
    is_mention: bool = False
    """Whether it reads more like a sentence about the Item."""
    weight: float = 0

    @property
    def is_strong(self) -> bool:
        return self.is_titled and self.stands_out and not self.is_listed


def part_of(text: str) -> str | None:
    """The Part that this line is the heading of."""
    match = PART_HEADING.fullmatch(text) if text[0] in "Pp" else None
    return _ROMAN.get(match[1], match[1].upper()) if match else None


def candidates(lines: list[Line], form: FormSpec) -> list[ItemHeading]:
    """Every line that opens like an Item's heading."""
    found = []
    part = "I"
    for index, line in enumerate(lines):
        if line.text[0] not in "IiPp":
            continue
        if match := HEADING.match(line.text):
            part = _ROMAN.get(match[1], match[1] or part).upper()
            if heading := _candidate(lines, index, match, form, part):
                found.append(heading)
                limits.ITEM_HEADINGS.check(len(found))
        else:
            part = part_of(line.text) or part
    _mark_listed(found, lines)
    starts = {heading.index: heading.items for heading in found}
    for heading in found:
        below = starts.get(heading.index + 1)
        # Text follows a real heading. A running title may stand just above one.
        heading.weight += (below is None) - (below == heading.items) / 2
    return found


def _candidate(
    lines: list[Line], index: int, match: re.Match[str], form: FormSpec, part: str
) -> ItemHeading | None:
    line = lines[index]
    rest = line.text[match.end() :]
    title = rest or (lines[index + 1].text if index + 1 < len(lines) else "")
    if len(squashed(title[:60])) < 25 and index + 1 < len(lines):  # a title broken in two
        title_and_next = f"{title} {lines[index + 1].text[:60]}"
    else:
        title_and_next = title
    numbers = " ".join([match["numbers"], *_FURTHER_ITEM.findall(rest[:_LONGEST_TITLE])])
    numbered = _numbered(numbers, title_and_next, form, part)
    is_titled = any(item.is_titled(title_and_next) for item in numbered)
    retitled = None if is_titled or len(numbered) > 1 else _titled(title, form)
    items = (retitled,) if retitled else numbered
    stands_out = line.look.emphasised or line.lead > 0 or line.text[:4].isupper()
    opening = line.text[match.end() : line.lead or None][:_LONGEST_TITLE].partition(". ")[0]
    is_sentence = opening[:1].islower() or len(opening) > 150 or (bool(rest) and not match["mark"])
    is_mention = is_sentence and not is_titled
    is_mention |= bool(_MENTION.search(opening)) and not (is_titled and stands_out)
    # An event must not be lost, so what may be its heading is kept until a better one is seen.
    may_be_event = form.is_current and opening[:1].isupper() and not _MENTION.match(opening)
    if not items or (is_mention and not may_be_event) or (form.is_current and match[1]):
        return None
    weight = 1 + 2 * is_titled + bool(retitled) + stands_out + (len(rest) < _LONGEST_TITLE) / 2
    is_titled |= bool(retitled)
    return ItemHeading(
        index=index,
        items=items,
        title=title,
        is_titled=is_titled,
        stands_out=stands_out,
        is_renumbered=bool(retitled),
        is_mention=is_mention,
        weight=weight,
    )


def _numbered(numbers: str, title: str, form: FormSpec, part: str) -> tuple[Item, ...]:
    known = items_of(form)
    numbers = re.sub(rf"({_EVENT_NUMBER}){_PARAGRAPHS}", r"\1", numbers, flags=re.I)
    ids = [
        re.sub("^I", "1", re.sub(r"\(T\)|T$|[\s()]|\.(?=[A-K])", "", number))
        for number in re.findall(_NUMBER, re.sub("ITEMS?|AND", " ", numbers.upper()) + " ")
    ]
    if ids and "-" in form.items[0].id:  # each Part counts from one
        options = [known[key] for p in (part, "I", "II") if (key := f"{p}-{ids[0]}") in known]
        first = next((item for item in options if item.is_titled(title)), None)
        part = (first or options[0]).id.partition("-")[0] if options else part
        ids = [f"{part}-{number}" for number in ids]
    if form.is_current:
        ids = [number.rstrip("ABCD") for number in ids]
    if not all(number in known for number in ids):
        return ()
    if len(ids) == 2 and re.search("through|to|[-–]", numbers, re.I):
        order = list(known)
        ids = order[order.index(ids[0]) : order.index(ids[1]) + 1]
    return tuple(known[number] for number in dict.fromkeys(ids))


def _titled(title: str, form: FormSpec) -> Item | None:
    """The small-business forms number their Items differently, and some filers misnumber one."""
    if form.is_current or re.match(r"\W*(?:reserved|removed|other|summary)", title, re.I):
        return None
    return next((item for item in items_of(form).values() if item.is_titled(title)), None)


def _mark_listed(found: list[ItemHeading], lines: list[Line]) -> None:
    """Entries have page numbers, or come in a run with no prose between them."""
    runs: list[list[ItemHeading]] = []
    for heading in found:
        title = heading.title
        heading.is_listed = len(title) < _LONGEST_TITLE and bool(
            _PAGE_REFERENCE.search(title[-40:])
        )
        if runs and _is_next_entry(runs[-1], heading, lines):
            runs[-1].append(heading)
        else:
            runs.append([heading])
    last_seen = {heading.items[0].id: heading.index for heading in found}
    for run, following in pairwise([*runs, None] if runs else ()):
        assert run
        entries = [h for h in run if h.is_listed or last_seen[h.items[0].id] > run[-1].index]
        is_contents = len(run) >= _SHORTEST_CONTENTS and len(entries) * 3 > len(run)
        if is_contents or _is_divider(entries, following):
            # Brief Items may end the page before a divider, and so seem to begin its list.
            first_page = lines[entries[0].index].page
            for heading in run:
                heading.is_listed = lines[heading.index].page >= first_page


def _is_divider(entries: list[ItemHeading], following: list[ItemHeading] | None) -> bool:
    """The page that opens a Part may list its Items, which then start over."""
    if len(entries) < 2 or not following or following[0].items != entries[0].items:
        return False
    return entries[-1].index - entries[0].index < len(entries)


def _is_next_entry(run: list[ItemHeading], heading: ItemHeading, lines: list[Line]) -> bool:
    previous = run[-1]
    if heading.index - previous.index > 60 or any(h.items[0] is heading.items[0] for h in run):
        return False
    if heading.items[0].position < previous.items[0].position - 5:
        return False
    return not any(
        len(line.text) > _LONGEST_TITLE
        or (ends_sentence(line.text) and not previous.items[0].is_titled(line.text))
        for line in lines[previous.index + 1 : heading.index]
        if line.table is None
    )


def choose(found: list[ItemHeading]) -> list[ItemHeading]:
    """The weightiest run of headings in the form's order, and any titled one left out of it."""
    real = [heading for heading in found if not (heading.is_listed or heading.is_mention)]
    best: dict[int, tuple[float, tuple[ItemHeading, ...]]] = {-1: (0, ())}
    for heading in real:
        position = heading.items[0].position
        weight, chain = max((best[p] for p in best if p < position), key=lambda entry: entry[0])
        if weight + heading.weight > best.get(position, best[-1])[0]:
            best[position] = (weight + heading.weight, (*chain, heading))
    chosen = list(max(best.values(), key=lambda entry: entry[0])[1])
    taken = {item for heading in chosen for item in heading.items}
    for heading in sorted(real, key=lambda heading: -heading.weight):
        if heading.is_strong and heading.items[0] not in taken:
            chosen.append(heading)
            taken.update(heading.items)
    return sorted(chosen, key=lambda heading: heading.index)
