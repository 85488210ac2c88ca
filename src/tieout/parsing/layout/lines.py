"""The working form of a document: lines that the passes refine in place, and then freeze."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from tieout.parsing.models import BlockKind, Cell
from tieout.parsing.xbrl.inline import TaggedNumber

BULLETS = "•●◦○▪■□·∙‣⁃♦◆►▶➢➤✓✔§Ø\x95\uf0a7\uf0a8\uf0b7\uf0d8\uf0fc"
_UNSEEN = re.compile(r"[\x00-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")


Folio = tuple[str, int]
"""The number printed on a page, with its series: F-4 is `("F", 4)`."""


class Look(NamedTuple):
    """How text is set. Headings are known, and ranked, by it."""

    bold: bool = False
    italic: bool = False
    underlined: bool = False
    size: float = 10.0
    colour: str = ""
    centred: bool = False

    @property
    def emphasised(self) -> bool:
        return self.bold or self.italic or self.underlined


@dataclass(slots=True, eq=False)
class Line:
    """A block in the making."""

    text: str
    look: Look
    page: int
    """Counts the page breaks before it."""
    numbers: tuple[TaggedNumber, ...] = ()
    kind: BlockKind = BlockKind.PARAGRAPH
    lead: int = 0
    """The length of an opening that is set apart from the rest, and may be a run-in heading."""
    lead_look: Look | None = None
    table: int | None = None
    label: str = ""
    cells: tuple[Cell, ...] = ()
    folio: Folio | None = None
    exhibit: str = ""
    item: str | None = None
    level: int = 0
    path: tuple[str, ...] = ()
    indent: int = 0
    raised: str = ""

    def make_heading(self, level: int) -> None:
        self.kind, self.level = BlockKind.HEADING, level
        self.table, self.label, self.cells = None, "", ()

    def absorb(self, *following: "Line") -> None:
        pieces = [self.text]
        for line in following:
            is_hyphenated = pieces[-1][-1] == "-" and pieces[-1][-2:-1].isalpha()
            pieces.append(line.text if is_hyphenated else f" {line.text}")
        self.text = "".join(pieces)
        self.raised = following[-1].raised if following else self.raised
        self.numbers += tuple([number for line in following for number in line.numbers])


def clean(text: str) -> str:
    """Single spaces, and nothing that is invisible or that a terminal would obey."""
    text = text.replace("\xa0", " ")
    if "  " not in text and text.isprintable():
        return text.strip()
    text = " ".join(text.split())
    return text if text.isprintable() else " ".join(_UNSEEN.sub("", text).split())


def ends_sentence(text: str) -> bool:
    return text.rstrip("\"'”’)]").endswith((".", "!", "?"))
