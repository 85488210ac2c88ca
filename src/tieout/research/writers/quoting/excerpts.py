"""Cuts a section into quotations that make sense on their own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from tieout.parsing.models import Block, BlockKind
from tieout.research.facts.wording import Words
from tieout.research.models import Citation
from tieout.research.writers.protocol import Passage
from tieout.research.writers.quoting.standalone import (
    is_whole,
    lacks_subject,
    leans_back,
    points_away,
)
from tieout.text import sentences

ELLIPSIS = "…"
"""Stands where a quotation leaves something out."""

_SHORTEST, _LONGEST = 35, 680
_MOST_SENTENCES, _LONGEST_LEAD = 3, 400
_MOST_LIST_ITEMS, _LONGEST_LIST = 8, 600

_BULLET = re.compile(r"\s*(?:[•●◦▪■·*–—-]|\(?[a-z]\)|\(?\d\))\s*")
_DATELINE = re.compile(
    r".{0,70}?\d{1,2}, \d{4}\)?(?: ?/\w+/)? ?(?:[―—–]|--?) ?|\(\w+\.? \d{1,2}, \d{4}\) "
)
_ECHOED_LABEL = re.compile(r"(.{3,60}?) ?[–—:] ?(?=\1)")
_FOOTNOTE = re.compile(r"\(\w\)|\*|Note:|\d [A-Z]")
_CLOSING_REFERENCE = re.compile(
    r"(?:,? (?:each )?as (?:\w+ ){0,2}(?:described|discussed|noted|disclosed) (?:\w+ ){0,2}"
    r"(?:in|under|above|below)\b).*"
)
_A_CROSS_REFERENCE = re.compile(
    r",? \(?as (?:defined|described|discussed) (?:above|below)\)?,?(?= )|(?<=[\w)])\*"
    r"| \((?:[Ss]ee|[Rr]efer to) (?:[^()]|\([^()]*\))*\)"
)
_TABLE_INTRODUCTION = re.compile(r"The following (?:table|tables) \w+ (?:forth )?")


@dataclass(frozen=True)
class Excerpt:
    text: str
    citations: tuple[Citation, ...]
    block: Block
    start: int
    end: int
    """Its place in the block's text."""
    position: int
    """Of the block in the section."""
    needs_heading: bool = False
    leans: int = 0
    """How many sentences it takes in before the last, for their sake alone."""
    supplied: tuple[tuple[int, Words], ...] = ()
    """Figures that it tells of and does not give, each with its place in the text."""

    @property
    def opens_block(self) -> bool:
        return self.start <= len("(a) ")

    @cached_property
    def lowered(self) -> str:
        return self.text.lower()

    def followed_by(
        self, text: str, citations: Sequence[Citation], span: tuple[int, int]
    ) -> "Excerpt":
        """With later words of its block, and a mark for any that are left out between."""
        joint = " " if span[0] <= self.end + 1 else f" {ELLIPSIS} "
        joined = f"{self.text}{joint}{text}"
        return replace(self, text=joined, citations=(*self.citations, *citations), end=span[1])

    def overlaps(self, other: "Excerpt") -> bool:
        return self.position == other.position and self.start < other.end and other.start < self.end


def excerpts(passages: Sequence[Passage]) -> list[Excerpt]:
    """Every whole sentence, with those before it that it leans on, and every short list."""
    found: list[Excerpt] = []
    for position, passage in enumerate(passages):
        block = passage.block
        if block is None or block.kind in (BlockKind.HEADING, BlockKind.TABLE_ROW):
            continue
        if block.kind is BlockKind.PARAGRAPH and _FOOTNOTE.match(block.text):
            continue
        spans = sentence_spans(block.text)
        found += _sentences(passage.citations[0], block, spans, position)
        rest = passages[position + 1 : position + _MOST_LIST_ITEMS + 2]
        following = [each.block for each in rest if each.block]
        if spans and (listed := _list(passage.citations[0], block, spans[-1], position, following)):
            found.append(listed)
    return found


def sentence_spans(text: str) -> list[tuple[int, int]]:
    opening = _BULLET.match(text) or _DATELINE.match(text)
    skipped = opening.end() if opening else 0
    if echo := _ECHOED_LABEL.match(text, skipped):
        skipped = echo.end()
    return [(start + skipped, end + skipped) for start, end in sentences.spans(text[skipped:])]


def start_of_thought(paragraph: str, place: int) -> int | None:
    """Where to begin quoting for the sentence at `place` to make sense, if that is near enough."""
    earlier = [span for span in sentence_spans(paragraph) if span[0] < place]
    for start, end in reversed(earlier[1 - _MOST_SENTENCES :]):
        if not leans_back(paragraph[start:end]):
            return start if place - start < _LONGEST_LEAD else None
    return None


def _sentences(
    whole: Citation, block: Block, spans: Sequence[tuple[int, int]], position: int
) -> Iterator[Excerpt]:
    first = 0
    leaning = [leans_back(block.text[start:end]) for start, end in spans]
    for index, (start, end) in enumerate(spans):
        sentence = block.text[start:end]
        if not leaning[index]:
            first = index
        opening = block.text[slice(*spans[first])]
        needs_heading = leaning[first]
        if needs_heading and not (block.path and lacks_subject(opening)):
            continue
        reference = _CLOSING_REFERENCE.search(sentence)
        kept = start + reference.start() if reference else end
        quote = block.text[spans[first][0] : kept].rstrip(",")
        if (
            index - first < _MOST_SENTENCES
            and _SHORTEST <= len(quote) <= _LONGEST
            and is_whole(block.text[spans[first][0] : end])
            and not points_away(text := _A_CROSS_REFERENCE.sub("", quote))
        ):
            text, citation = text + "." * bool(reference), replace(whole, quote=quote)
            place = (spans[first][0], end, position)
            yield Excerpt(text, (citation,), block, *place, needs_heading, index - first)


def _list(
    whole: Citation, block: Block, span: tuple[int, int], position: int, rest: Sequence[Block]
) -> Excerpt | None:
    """A sentence that ends in a colon, joined with the short list or table that completes it."""
    opening = block.text[slice(*span)]
    if not opening.rstrip("0123456789").endswith(":") or leans_back(opening):
        return None
    if introduction := _TABLE_INTRODUCTION.match(opening):
        opening = opening[introduction.end() :]
    listed, cited = listed_after(whole, rest)
    if not listed or points_away(opening.replace("as follows", "").replace("the following:", "")):
        return None
    citations = (replace(whole, quote=opening), *cited)
    return Excerpt(f"{opening[0].upper()}{opening[1:]} {listed}", citations, block, *span, position)


def listed_after(cited: Citation, following: Sequence[Block]) -> tuple[str, list[Citation]]:
    """The list that these blocks open with, as one sentence. A long one is cut, visibly."""
    items = _items(following)
    sizes = accumulate(len(item.text) for item in items[:_MOST_LIST_ITEMS])
    shown = items[: sum(size <= _LONGEST_LIST for size in sizes)]
    if len(shown) < 2 or any(points_away(item.text) for item in shown):
        return "", []
    entries = [*(_entry(item.text) for item in shown), *[ELLIPSIS] * (shown != items)]
    citations = [replace(cited, block_id=item.id, quote=item.text) for item in shown]
    return f"{'; '.join(entries)}.", citations


def _items(following: Sequence[Block]) -> list[Block]:
    items: list[Block] = []
    for block in following:
        # A row of bare numbers means nothing without its headers; one that gives its units does.
        is_plain_row = block.kind is BlockKind.TABLE_ROW and _gives_units(block)
        if block.kind is not BlockKind.LIST_ITEM and not is_plain_row:
            return [] if block.kind is BlockKind.TABLE_ROW else items
        items.append(block)
    return items


def _gives_units(row: Block) -> bool:
    values = row.text.removeprefix(row.label)
    return len(row.cells) <= 2 and re.search(r"illion|\d to |%|~", values) is not None


def _entry(text: str) -> str:
    bullet = _BULLET.match(text)
    text = text[bullet.end() :] if bullet else text
    text = re.sub(r"(?: \d)? \| ", " ", text, count=1).replace(" | ", ", ")
    return re.sub(r"[;,.]?(?: and| or)?$", "", text, count=1)
