"""Makes each Item's heading one line, when it is split in two or runs on into its text."""

import re

from tieout.parsing.items.catalog import Item, squashed
from tieout.parsing.items.item_headings import HEADING, ItemHeading
from tieout.parsing.layout.lines import Line, ends_sentence

_ANSWER = re.compile(r"\b(?:none|not applicable|n/a|inapplicable|not required|omitted)\b", re.I)
_STOP = re.compile(r"(?<=[a-zA-Z)\]]{2})(?:[.:]| ?--| [-–—]|—) ?(?=[A-Z“\"(])")
_UNFINISHED = re.compile(r"(?:,|\b(?:and|of|on|about|with|for|to|related))$", re.I)
_LONGEST_LINE = 130


def settle(lines: list[Line], headings: list[ItemHeading]) -> list[Line]:
    """The lines with each heading whole and alone. The headings' indexes and titles follow."""
    settled: list[Line] = []
    position = 0
    ends = [*(heading.index for heading in headings[1:]), len(lines)]
    for heading, end in zip(headings, ends, strict=False):
        settled += lines[position : heading.index]
        line, position = lines[heading.index], heading.index + 1
        line.text = line.text.replace(" | ", " ")
        opening = HEADING.match(line.text)
        title_start = opening.end() if opening else 0
        while position < end and _goes_on(
            line.text[title_start:], lines[position], heading.items[0]
        ):
            line.lead = lines[position].lead and len(line.text) + 1 + lines[position].lead
            line.absorb(lines[position])
            position += 1
        heading.index = len(settled)
        settled += [line, *_split_off_text(line, title_start, heading)]
        heading.title = line.text[title_start:].strip(" .:–—-")
        line.make_heading(level=1)
        line.lead = 0
    return settled + lines[position:]


def _goes_on(title: str, following: Line, item: Item) -> bool:
    if not title.strip():
        return item.is_titled(following.text)
    if len(following.text) > _LONGEST_LINE or len(title) > 200 or following.numbers:
        return False
    words = squashed(following.text)
    is_rest_of_title = words in squashed(item.title) and words not in squashed(title)
    return is_rest_of_title or bool(_UNFINISHED.search(title)) or words.startswith("and")


def _split_off_text(line: Line, title_start: int, heading: ItemHeading) -> list[Line]:
    item = heading.items[0]
    has_no_title = heading.is_mention and not (heading.is_titled or line.lead)
    cut = title_start if has_no_title else _title_end(line, title_start, item)
    text = line.text[cut:].lstrip(" .:–—-")
    if not text or not (ends_sentence(text) or _ANSWER.match(text) or len(text) > _LONGEST_LINE):
        return []
    if squashed(text) in squashed(item.title):
        return []
    look = line.look._replace(bold=False, italic=False, underlined=False)
    rest = Line(text, look, line.page, line.numbers, folio=line.folio)
    line.text, line.numbers = line.text[: -len(text)].rstrip(), ()
    return [rest]


def _title_end(line: Line, title_start: int, item: Item) -> int:
    text = line.text
    if line.lead > title_start + 3:
        return line.lead
    official = re.match(
        r"\W*".join(re.findall(r"\w+", item.title)) + r"\b", text[title_start:], re.I
    )
    ends = [match.start() for p in (_STOP, _ANSWER) if (match := p.search(text, title_start + 3))]
    if official and re.match(r" [A-Z][a-z ]", text[title_start + official.end() :]):
        ends.append(title_start + official.end())
    return min(ends, default=len(text))
