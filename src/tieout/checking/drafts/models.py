"""A draft in any format as headings, paragraphs and tables, and what a check says about it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from tieout.checking.models import Check, Mark, Verdict


class DraftFormat(StrEnum):
    MARKDOWN = "Markdown"
    """Also plain text."""
    WORD = "Word"
    HTML = "HTML"
    CSV = "CSV"
    WORKBOOK = "XLSX"


@dataclass(frozen=True, slots=True, eq=False)
class DraftText:
    """The words of one heading, paragraph or cell, with their line breaks and no markup."""

    text: str
    line: int
    """From 1: its first line or, in a format without lines, its paragraph or its sheet's row."""
    where: str = ""
    """Its place in words, in a format without lines."""
    anchor: tuple[int, ...] = ()
    """How to find it again: Word's paragraphs, or a sheet, row and column. All count from 0."""
    offset: int = 0
    """Where it starts in the text of its anchor, if it is only a part of that."""


@dataclass(frozen=True, slots=True)
class DraftHeading:
    words: DraftText
    depth: int


@dataclass(frozen=True, slots=True)
class DraftParagraph:
    words: DraftText
    is_item: bool = False
    """Of a list."""


@dataclass(frozen=True, slots=True)
class DraftGrid:
    rows: tuple[tuple[DraftText, ...], ...]
    """A merged cell stands in each place that it covers."""
    title: str = ""


DraftBlock = DraftHeading | DraftParagraph | DraftGrid


def aside(words: DraftText) -> tuple[DraftBlock, ...]:
    """A note or the like, which has no anchor and is not under the body's last heading."""
    return DraftHeading(DraftText("", words.line), depth=0), DraftParagraph(words, is_item=True)


@dataclass(frozen=True, slots=True)
class DraftDocument:
    name: str
    format: DraftFormat
    blocks: tuple[DraftBlock, ...]
    content: bytes = b""
    """The file, for writing it back."""
    unread: tuple[str, ...] = ()
    """What it also holds that may show numbers, such as "2 charts"."""

    def texts(self) -> Iterator[DraftText]:
        """Each once, in reading order."""
        for block in self.blocks:
            if isinstance(block, DraftGrid):
                yield from dict.fromkeys(cell for row in block.rows for cell in row)
            else:
                yield block.words


@dataclass(frozen=True, slots=True)
class DraftAssertion:
    """`words.text[start:end]`, as the sentence that is checked."""

    words: DraftText
    start: int
    end: int
    sentence: str
    context: tuple[str, ...] = ()
    value_at: int | None = None
    """For a cell of one number, where that starts in the sentence, after its row and column."""
    is_number: bool = False
    """The cell is meant as a number, so it fails unless it is checked."""


@dataclass(frozen=True, slots=True)
class DraftClaim:
    line: int
    """From 1: the line that it starts on or, in a format without lines, its paragraph or row."""
    check: Check
    where: str
    """Its place in words, such as "line 3", "paragraph 4" or "Model!B7"."""


@dataclass(frozen=True, slots=True)
class PlacedMark:
    """A verdict on `text[start:end]` of a `DraftText`."""

    start: int
    end: int
    mark: Mark


@dataclass(frozen=True, slots=True)
class CheckedDraft:
    document: DraftDocument
    claims: list[DraftClaim]
    marks: dict[DraftText, list[PlacedMark]]
    """In reading order, by where each ends."""

    @property
    def passed(self) -> bool:
        return all(claim.check.passed for claim in self.claims)

    @property
    def tally(self) -> Counter[Verdict]:
        return Counter(claim.check.verdict for claim in self.claims)
