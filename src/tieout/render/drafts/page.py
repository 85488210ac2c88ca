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
class MarginNote:
    number: int
    mark: Mark
    headline: str
    details: list[str]


@dataclass(frozen=True)
class NotedText:
    runs: list[tuple[str, MarginNote | None]]
    span: int = 1
    """The columns that a cell covers."""


@dataclass(frozen=True)
class NotedBlock:
    kind: str
    """One of heading, item, paragraph and table."""
    rows: list[list[NotedText]]
    """All but a table have one text."""
    title: str = ""

    @property
    def notes(self) -> list[MarginNote]:
        return [note for row in self.rows for text in row for _, note in text.runs if note]


def draft_html(checked: CheckedDraft) -> str:
    """One file that needs nothing else. A draft's own markup and scripts are not in it."""
    template = html.environment().get_template("draft_file.html")
    return template.render(checked=checked, blocks=noted_blocks(checked))


def noted_blocks(checked: CheckedDraft) -> list[NotedBlock]:
    numbers = count(1)
    unshown = dict(checked.marks)

    def noted(words: DraftText, span: int = 1) -> NotedText:
        return NotedText(list(_runs(words.text, unshown.pop(words, []), numbers)), span)

    blocks = []
    for block in checked.document.blocks:
        if isinstance(block, DraftGrid):
            filled = (row for row in block.rows if any(cell.text for cell in row))
            rows = [[noted(cell, len(list(same))) for cell, same in groupby(row)] for row in filled]
            blocks.append(NotedBlock("table", rows, block.title))
        elif isinstance(block, DraftHeading):
            blocks.append(NotedBlock("heading", [[noted(block.words)]]))
        else:
            blocks.append(
                NotedBlock("item" if block.is_item else "paragraph", [[noted(block.words)]])
            )
    return [block for block in blocks if any(text.runs for row in block.rows for text in row)]


def _runs(
    text: str, marks: list[PlacedMark], numbers: Iterator[int]
) -> Iterator[tuple[str, MarginNote | None]]:
    """A quotation that holds a figure is marked from the figure's end."""
    done = 0
    for placed in marks:
        start, mark = max(placed.start, done), placed.mark
        yield text[done:start], None
        yield (
            text[start : placed.end],
            MarginNote(next(numbers), mark, headline(mark), details(mark)),
        )
        done = placed.end
    if text[done:]:
        yield text[done:], None
