"""HTML, as its reader would see it. Nothing that it links to is fetched."""

import re
from collections.abc import Iterator
from itertools import count

from lxml import etree

from tieout.checking.drafts.models import (
    DraftBlock,
    DraftGrid,
    DraftHeading,
    DraftParagraph,
    DraftText,
)
from tieout.errors import PermanentError
from tieout.text.words import word_set

_Element = etree._Element

_UNSEEN = word_set("head script style template noscript del s strike")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = word_set(
    "address article aside blockquote body caption center dd details div dl dt figcaption figure "
    "footer header hr li main nav ol p pre section summary table tbody td tfoot th thead tr ul "
    "button label option text textarea"
).union(_HEADINGS)
_FOOTNOTE_MARK = re.compile(r"[\[(]?[\d*†, ]{1,5}[\])]?")
_WIDEST_SPAN = 50
_MOST_CELLS = 200_000


def blocks_in(markup: str, first_line: int | None = None) -> tuple[DraftBlock, ...]:
    """`first_line` is where it stands in Markdown, whose places are lines."""
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    # Text after "</html>" is shown by browsers, and dropped by the parser.
    opened = re.sub(r"(?i)</(?:body|html)\s*>", "", markup)
    root = etree.fromstring(opened.encode(errors="replace"), parser)
    if fatal := parser.error_log.filter_from_fatals():
        raise PermanentError(f"The draft's HTML cannot be read whole: {fatal[0].message.strip()}.")
    return () if root is None else tuple(_Reader(first_line).blocks(root, is_item=False))


class _Reader:
    def __init__(self, first_line: int | None) -> None:
        self._first_line = first_line
        self._paragraphs, self._tables = count(1), count(1)
        self._room = _MOST_CELLS

    def blocks(self, element: _Element, is_item: bool) -> Iterator[DraftBlock]:
        if element.tag in _HEADINGS:
            yield DraftHeading(self._words(_text_of(element), element), int(str(element.tag)[1]))
            return
        # A table that holds tables or headings only lays the page out.
        if (
            element.tag == "table"
            and next(element.iterdescendants("table", *_HEADINGS), None) is None
        ):
            yield from self._paragraph(_outside_cells(element), element, is_item=False)
            yield self._grid(element)
            return
        is_item |= element.tag == "li"
        text = _spaced(element.text, element)
        for child in element:
            has_blocks = child.tag not in _UNSEEN and next(child.iter(*_BLOCKS), None) is not None
            if has_blocks:
                yield from self._paragraph(text, element, is_item)
                yield from self.blocks(child, is_item)
            text = ("" if has_blocks else text + _text_of(child)) + _spaced(child.tail, element)
        yield from self._paragraph(text, element, is_item)

    def _paragraph(self, text: str, element: _Element, is_item: bool) -> Iterator[DraftParagraph]:
        if text.strip():
            yield DraftParagraph(self._words(text, element), is_item)

    def _grid(self, table: _Element) -> DraftGrid:
        number = next(self._tables)
        rows: list[dict[int, DraftText]] = [{} for _ in table.iter("tr")]
        for at, row in enumerate(table.iter("tr")):
            column = 0
            for cell in row.iter("td", "th"):
                column = next(free for free in count(column) if free not in rows[at])
                where = f"table {number}, row {at + 1}, column {column + 1}"
                words = self._words(_text_of(cell), cell, (at + 1, where))
                for covered in rows[at : at + _span(cell, "rowspan")]:
                    covered |= dict.fromkeys(range(column, column + _span(cell, "colspan")), words)
                    self._room -= _span(cell, "colspan")
                if self._room < 0:
                    raise PermanentError(f"The draft has over {_MOST_CELLS:,} cells. Split it.")
        return DraftGrid(tuple(tuple(row[column] for column in sorted(row)) for row in rows))

    def _words(
        self, text: str, element: _Element, cell: tuple[int, str] | None = None
    ) -> DraftText:
        text = "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))
        if self._first_line is not None:
            return DraftText(
                text.replace("\n", " "), self._first_line + (element.sourceline or 1) - 1
            )
        if cell:
            return DraftText(text, *cell)
        number = next(self._paragraphs)
        return DraftText(text, number, f"paragraph {number}")


def _text_of(element: _Element) -> str:
    if element.tag in _UNSEEN:
        return ""
    inside = (_text_of(child) + _spaced(child.tail, element) for child in element)
    text = _spaced(element.text, element) + "".join(inside)
    if element.tag == "sup" and _FOOTNOTE_MARK.fullmatch(text):
        return ""
    return f"\n{text}\n" if element.tag in _BLOCKS or element.tag == "br" else text


def _outside_cells(element: _Element) -> str:
    """A table's caption, and any text that strays between its cells."""
    if element.tag == "caption" or element.tag in _UNSEEN:
        return _text_of(element)
    if element.tag in ("td", "th") and next(element.iterancestors("tr"), None) is not None:
        return ""
    inside = (_outside_cells(child) + _spaced(child.tail, element) for child in element)
    return _spaced(element.text, element) + " ".join(inside)


def _spaced(text: str | None, parent: _Element) -> str:
    visible = re.sub(r"[\u200b\ufeff\xad]", "", text or "")
    return visible if parent.tag == "pre" else re.sub(r"\s+", " ", visible)


def _span(cell: _Element, attribute: str) -> int:
    stated = re.match(r"[1-9]\d?", cell.get(attribute, ""))
    return min(int(stated[0]), _WIDEST_SPAN) if stated else 1
