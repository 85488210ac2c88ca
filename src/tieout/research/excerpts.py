"""Cuts a section into quotations that make sense on their own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from tieout.parsing import sentences
from tieout.parsing.models import Block, BlockKind
from tieout.research.models import Citation
from tieout.research.writer import Passage

ELLIPSIS = "…"
"""Stands where a quotation leaves something out."""

_SHORTEST, _LONGEST = 35, 620
_MOST_SENTENCES = 3
_MOST_LIST_ITEMS, _LONGEST_LIST = 8, 700

_BULLET = re.compile(r"\s*(?:[•●◦▪■·*–—-]|\(?[a-z]\)|\(?\d\))\s*")
_FOOTNOTE = re.compile(r"\(\w\)|\*|Note:|\d [A-Z]")
_WHOLE = re.compile(r"[“\"$]?(?:[A-Z\d]|[a-z]+[A-Z]).*[.!][”\")]?$", re.S)
_MOVEMENT = r"(?:increase|decrease|decline|growth|change|improvement|reduction|drop)s?"
# A movement with no subject: "The increase was due to...". A heading can supply the subject.
_SUBJECTLESS = re.compile(
    rf"(?:The|This|These) (?:[\w-]+ ){{0,5}}?{_MOVEMENT}\b"
    r"(?! (?:in|of) (?!(?:the )?(?:fiscal|first|second|third|fourth|current|\d)))"
)
_LEANS_BACK = re.compile(
    r"(?:This|These|That|Those|Such|It|Its|They|Their|He|She|His|Her|Mrs?\.|Ms\.|Dr\.|Both|Each of"
    r"|However|Also|Additionally|Further(?:more)?|Moreover|Similarly|Likewise|Conversely|Instead"
    r"|Accordingly|Consequently|Therefore|Thus|Nevertheless|Nonetheless|Otherwise|Finally|But|And"
    r"|Specifically|Subsequently|Thereafter|Separately|Sequentially|Meanwhile|Since then|Another"
    r"|For (?:example|instance)|In (?:addition|particular|response|contrast|turn|doing so),"
    r"|As (?:a result|such|a consequence|another example),|(?:Partially )?[Oo]ffsetting"
    r"|At the same time|On the (?:same day|other hand)|(?:The )?[Pp]laintiffs|Of th(?:e|is|ose)"
    r"|Other (?:\w+ )?(?:factors|risks|competitors)|(?:\S+ ){1,4}(?:also|subsequently|then)"
    r"|The (?:remain(?:der|ing)|former|latter|foregoing|same|rest|ultimate|court|order|decision"
    r"|(?:amended )?complaint|lawsuit|case|matter|settlement|agreement|rule|transaction|charge)s?)"
    r"(?![\w-])"
)
_REFERS_BACK = re.compile(
    r"\b(?:(?:these|those(?! (?:that|who|of|in|with|related))|such(?! as| that))\b"
    r"|this (?!annual|quarterly|current|report|form|item|year|quarter|time)"
    r"|(?:that|the same) (?:date|time|period|year|day)\b|foregoing|aforementioned|thereof)"
)
# A demonstrative this far into a sentence mostly refers to something earlier in the same one.
_OWN_ANTECEDENT = 90
_POINTS_AWAY = re.compile(
    r"\b(?:following (?:table|chart|graph|discussion|section|summar|is|are|represents)|as follows"
    r"|(?:table|chart|graph|discuss\w+|describ\w+|noted|mentioned|listed|shown|forth|see) "
    r"(?:\w+ ){0,3}(?:above|below|elsewhere|herein)|(?:above|below)[.,)]|in the (?:table|chart)"
    r"|refer to|see [“\"(]?(?:note|item|part|the|also|our)|(?:notes?|item|exhibit) \d|part i+\b"
    r"|(?:further|additional|more) (?:information|detail|discussion)|www\."
    r"|incorporated (?:\w+ )?by|discussion and analysis)"
)
_CLOSING_REFERENCE = re.compile(
    r"(?:,? (?:each )?as (?:\w+ ){0,2}(?:described|discussed|noted|disclosed) (?:\w+ ){0,2}"
    r"(?:in|under|above|below)\b| \((?:[Ss]ee|[Rr]efer to) ).*"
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

    @property
    def opens_block(self) -> bool:
        return self.start <= len("(a) ")

    @cached_property
    def lowered(self) -> str:
        return self.text.lower()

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
        following = passages[position + 1 : position + _MOST_LIST_ITEMS + 2]
        if spans and (listed := _list(passage.citations[0], block, spans[-1], position, following)):
            found.append(listed)
    return found


def sentence_spans(text: str) -> list[tuple[int, int]]:
    bullet = _BULLET.match(text)
    skipped = bullet.end() if bullet else 0
    return [(start + skipped, end + skipped) for start, end in sentences.spans(text[skipped:])]


def is_whole(sentence: str) -> bool:
    return _WHOLE.match(sentence) is not None


def leans_back(sentence: str) -> bool:
    """Whether it needs the sentence before it: "This increase...", "As a result, ..."."""
    reference = _REFERS_BACK.search(sentence, 0, _OWN_ANTECEDENT)
    return bool(reference or _LEANS_BACK.match(sentence) or _SUBJECTLESS.match(sentence))


def points_away(sentence: str) -> bool:
    """Whether it sends the reader to a table, a note or another page."""
    return _POINTS_AWAY.search(sentence.lower()) is not None


def _sentences(
    whole: Citation, block: Block, spans: Sequence[tuple[int, int]], position: int
) -> Iterator[Excerpt]:
    first = 0
    for index, (start, end) in enumerate(spans):
        sentence = block.text[start:end]
        if not leans_back(sentence):
            first = index
        opening = block.text[slice(*spans[first])]
        needs_heading = first == 0 and leans_back(opening)
        if needs_heading and not (block.path and _SUBJECTLESS.match(opening)):
            continue
        reference = _CLOSING_REFERENCE.search(sentence)
        kept = start + reference.start() if reference else end
        quote = block.text[spans[first][0] : kept]
        if (
            index - first < _MOST_SENTENCES
            and _SHORTEST <= len(quote) <= _LONGEST
            and is_whole(block.text[spans[first][0] : end])
            and not points_away(quote)
        ):
            text, citation = quote + f" {ELLIPSIS}" * bool(reference), replace(whole, quote=quote)
            place = (spans[first][0], end, position)
            yield Excerpt(text, (citation,), block, *place, needs_heading, index - first)


def _list(
    whole: Citation, block: Block, span: tuple[int, int], position: int, rest: Sequence[Passage]
) -> Excerpt | None:
    """A sentence that ends in a colon, joined with the short list or table that completes it."""
    opening = block.text[slice(*span)]
    if not opening.rstrip("0123456789").endswith(":") or leans_back(opening):
        return None
    items = _items(rest)
    if not 1 < len(items) <= _MOST_LIST_ITEMS:
        return None
    if introduction := _TABLE_INTRODUCTION.match(opening):
        opening = opening[introduction.end() :]
    listed = "; ".join(_entry(item.text) for item in items)
    if len(opening + listed) > _LONGEST_LIST or points_away(
        opening.replace("as follows", "") + listed
    ):
        return None
    citations = (replace(whole, quote=opening), *(item.citations[0] for item in items))
    return Excerpt(
        f"{opening[0].upper()}{opening[1:]} {listed}.", citations, block, *span, position
    )


def _items(following: Sequence[Passage]) -> list[Passage]:
    items = []
    for passage in following:
        block = passage.block
        assert block is not None
        # A row of bare numbers means nothing without its headers; one that gives its units does.
        is_plain_row = block.kind is BlockKind.TABLE_ROW and _gives_units(block)
        if block.kind is not BlockKind.LIST_ITEM and not is_plain_row:
            return [] if block.kind is BlockKind.TABLE_ROW else items
        items.append(passage)
    return items


def _gives_units(row: Block) -> bool:
    values = row.text.removeprefix(row.label)
    return len(row.cells) <= 2 and re.search(r"illion|\d to |%|~", values) is not None


def _entry(text: str) -> str:
    bullet = _BULLET.match(text)
    text = text[bullet.end() :] if bullet else text
    text = re.sub(r"(?: \d)? \| ", " ", text, count=1).replace(" | ", ", ")
    return re.sub(r"[;,.]?(?: and| or)?$", "", text, count=1)
