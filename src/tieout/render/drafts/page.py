"""A checked draft of any format as HTML, for a file and for the site."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, groupby

from tieout.checking import Mark
from tieout.checking.drafts.models import (
    CheckedDraft,
    DraftGrid,
    DraftHeading,
    DraftText,
    PlacedMark,
)
from tieout.render import html
from tieout.render.drafts.evidence import details, headline


@dataclass(frozen=True)
class MarginEvidence:
    number: int
    mark: Mark
    headline: str
    details: list[str]


@dataclass(frozen=True)
class MarkedText:
    runs: list[tuple[str, MarginEvidence | None]]
    span: int = 1
    """The columns that a cell covers."""


@dataclass(frozen=True)
class MarkedBlock:
    kind: str
    """One of heading, item, paragraph and table."""
    rows: list[list[MarkedText]]
    """All but a table have one text."""
    title: str = ""

    @property
    def evidence(self) -> list[MarginEvidence]:
        return [it for row in self.rows for text in row for _, it in text.runs if it]


def draft_html(checked: CheckedDraft) -> str:
    """One file that needs nothing else. A draft's own markup and scripts are not in it."""
    template = html.environment().get_template("draft_file.html")
    return template.render(checked=checked, blocks=marked_blocks(checked))


def marked_blocks(checked: CheckedDraft) -> list[MarkedBlock]:
    numbers = count(1)
    unshown = dict(checked.marks)

    def marked(words: DraftText, span: int = 1) -> MarkedText:
        return MarkedText(list(_runs(words.text, unshown.pop(words, []), numbers)), span)

    blocks = []
    for block in checked.document.blocks:
        if isinstance(block, DraftGrid):
            filled = (row for row in block.rows if any(cell.text for cell in row))
            rows = [
                [marked(cell, len(list(same))) for cell, same in groupby(row)] for row in filled
            ]
            blocks.append(MarkedBlock("table", rows, block.title))
        elif isinstance(block, DraftHeading):
            blocks.append(MarkedBlock("heading", [[marked(block.words)]]))
        else:
            blocks.append(
                MarkedBlock("item" if block.is_item else "paragraph", [[marked(block.words)]])
            )
    return [block for block in blocks if any(text.runs for row in block.rows for text in row)]


def _runs(
    text: str, marks: list[PlacedMark], numbers: Iterator[int]
) -> Iterator[tuple[str, MarginEvidence | None]]:
    """A quotation that holds a figure is marked from the figure's end."""
    done = 0
    for placed in marks:
        start, mark = max(placed.start, done), placed.mark
        yield text[done:start], None
        yield (
            text[start : placed.end],
            MarginEvidence(next(numbers), mark, headline(mark), details(mark)),
        )
        done = placed.end
    if text[done:]:
        yield text[done:], None
