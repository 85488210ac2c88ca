"""Word documents, as they would read with every tracked change accepted."""

import re
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from itertools import count, groupby

import docx
from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml
from docx.oxml.text.run import CT_R
from lxml import etree

from tieout.checking.drafts.models import (
    DraftBlock,
    DraftGrid,
    DraftHeading,
    DraftParagraph,
    DraftText,
    aside,
)
from tieout.checking.drafts.numbers import is_value
from tieout.core.amounts.words import MARKED

CLOSING_STYLE = "Tieout"
"""Of the paragraph that a marked-up copy gains, which is left out when it is checked again."""

_Element = etree._Element

_P, _TABLE, _ROW, _CELL, _VALUE = map(qn, ("w:p", "w:tbl", "w:tr", "w:tc", "w:val"))
# A text box is saved twice, the second time as a fallback for old programs.
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_UNSEEN = (qn("w:del"), qn("w:moveFrom"), _FALLBACK)
_NOTES = {RELATIONSHIP_TYPE.FOOTNOTES: "footnote", RELATIONSHIP_TYPE.ENDNOTES: "endnote"}
_MARGINS = {RELATIONSHIP_TYPE.HEADER: "page header", RELATIONSHIP_TYPE.FOOTER: "page footer"}
_HEADING_STYLE = re.compile(r"(?i)title|heading (\d)")
_TABBED = re.compile(r"^(?=\t)|[^\t]+")
_WIDEST_SPAN = 63


def blocks_in(content: bytes) -> tuple[DraftBlock, ...]:
    document = docx.Document(BytesIO(content))
    return (*_tabulated(_Reader(document).blocks(document.element.body)), *_asides(document))


def paragraphs_of(document: Document) -> list[_Element]:
    """What a `DraftText.anchor` counts."""
    return list(document.element.body.iter(_P))


def runs_of(paragraph: _Element) -> Iterator[CT_R]:
    """Those that make its text: with links and insertions, and without raised footnote marks
    or what is struck through."""
    for run in _within(paragraph, qn("w:r")):
        assert isinstance(run, CT_R)
        is_raised = _setting(run, "rPr", "vertAlign") == "superscript"
        is_struck = _setting(run, "rPr", "strike") in ("", "1", "true", "on")
        if not (is_struck or (is_raised and re.fullmatch(r"[\d(), ]*", run.text))):
            yield run


def _text_of(paragraph: _Element) -> str:
    return "".join(run.text for run in runs_of(paragraph))


def _within(element: _Element, *tags: str) -> Iterator[_Element]:
    """The nearest of these below it, through content controls and the like."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNSEEN:
            yield from _within(child, *tags)


def _setting(element: _Element, *path: str) -> str | None:
    found = element.find("/".join(qn(f"w:{step}") for step in path))
    return None if found is None else found.get(_VALUE, "")


def _span(element: _Element, *path: str) -> int:
    return min(int(_setting(element, *path) or 0), _WIDEST_SPAN)


class _Reader:
    def __init__(self, document: Document) -> None:
        self._anchors = {p: at for at, p in enumerate(paragraphs_of(document))}
        self._styles = {style.style_id: style.name or "" for style in document.styles}
        self._paragraphs, self._tables = count(1), count(1)

    def blocks(self, parent: _Element) -> Iterator[DraftBlock]:
        for element in _within(parent, _P, _TABLE):
            if element.tag == _TABLE:
                yield from self._table(element)
            else:
                yield from self._paragraph(element)
                yield from self.blocks(element)  # Its text boxes.

    def _paragraph(self, paragraph: _Element) -> Iterator[DraftBlock]:
        text = _text_of(paragraph)
        style = self._styles.get(_setting(paragraph, "pPr", "pStyle") or "", "")
        if not text.strip() or style.lower().startswith("toc ") or style == CLOSING_STYLE:
            return
        number = next(self._paragraphs)
        words = DraftText(text, number, f"paragraph {number}", (self._anchors[paragraph],))
        if heading := _HEADING_STYLE.fullmatch(style):
            yield DraftHeading(words, int(heading[1] or 0))
        else:
            is_numbered = _setting(paragraph, "pPr", "numPr") is not None
            yield DraftParagraph(words, is_numbered or style.startswith("List"))

    def _table(self, table: _Element) -> Iterator[DraftBlock]:
        number = next(self._tables)
        rows: list[tuple[DraftText, ...]] = []
        nested: list[_Element] = []
        for at, row in enumerate(_within(table, _ROW), 1):
            cells = [DraftText("", at)] * _span(row, "trPr", "gridBefore")
            for cell in _within(row, _CELL):
                inside = list(_within(cell, _P, _TABLE))
                own = [each for each in inside if each.tag == _P]
                nested += inside
                words = DraftText(
                    text="\n".join(map(_text_of, own)),
                    line=at,
                    where=f"table {number}, row {at}, column {len(cells) + 1}",
                    anchor=tuple(self._anchors[paragraph] for paragraph in own),
                )
                is_continued = _setting(cell, "tcPr", "vMerge") in ("", "continue")
                if is_continued and rows and len(cells) < len(rows[-1]):
                    words = rows[-1][len(cells)]
                cells += [words] * max(_span(cell, "tcPr", "gridSpan"), 1)
            rows.append(tuple(cells))
        yield DraftGrid(tuple(rows))
        for element in nested:
            yield from self._table(element) if element.tag == _TABLE else self.blocks(element)


def _tabulated(blocks: Iterator[DraftBlock]) -> Iterator[DraftBlock]:
    """Paragraphs whose numbers are lined up with tabs are a table."""
    for is_tabbed, run in groupby(blocks, lambda block: len(_columns(block)) > 1):
        alike = list(run)
        rows = tuple(map(_columns, alike)) if is_tabbed else ()
        if len(rows) > 1 and any(is_value(cell.text) for row in rows for cell in row[1:]):
            yield DraftGrid(rows)
        else:
            yield from alike


def _columns(block: DraftBlock) -> tuple[DraftText, ...]:
    if not isinstance(block, DraftParagraph):
        return ()
    cells = _TABBED.finditer(block.words.text)
    return tuple(replace(block.words, text=cell[0], offset=cell.start()) for cell in cells)


def _asides(document: Document) -> Iterator[DraftBlock]:
    """Notes, and the lines of page headers and footers that have an amount."""
    margins: dict[str, str] = {}
    for relation in document.part.rels.values():
        if kind := _NOTES.get(relation.reltype):
            notes = (n for n in parse_xml(relation.target_part.blob) if not n.get(qn("w:type")))
            for number, note in enumerate(notes, 1):
                text = "\n".join(map(_text_of, note.iter(_P)))
                yield from aside(DraftText(text, number, f"{kind} {number}"))
        elif kind := _MARGINS.get(relation.reltype):
            lines = map(_text_of, parse_xml(relation.target_part.blob).iter(_P))
            margins |= {line: kind for line in lines if re.search(MARKED, line)}
    for line, kind in margins.items():
        yield from aside(DraftText(line, 1, kind))
