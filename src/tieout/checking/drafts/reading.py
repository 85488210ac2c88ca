"""From a file's bytes to a draft, within limits. Nothing is written anywhere."""

import re
from pathlib import PurePath

from tieout.checking.drafts import unread
from tieout.checking.drafts.formats import html, markdown
from tieout.checking.drafts.models import DraftDocument, DraftFormat
from tieout.errors import PermanentError
from tieout.parsing.spreadsheets import parts_of, text_in, unpacking

LARGEST_FILE = 10 * 2**20
LONGEST_TEXT = 1_000_000

_FORMATS = ".docx, .xlsx, CSV, HTML, Markdown or plain text"
_ZIP = b"PK\x03\x04"
_BY_FOLDER = {"word": DraftFormat.WORD, "xl": DraftFormat.WORKBOOK}
_BY_SUFFIX = {
    ".csv": DraftFormat.CSV,
    ".tsv": DraftFormat.CSV,
    ".htm": DraftFormat.HTML,
    ".html": DraftFormat.HTML,
    ".xhtml": DraftFormat.HTML,
    ".mht": DraftFormat.HTML,
    ".mhtml": DraftFormat.HTML,
}
_PAGE = re.compile(r"(?i)\s*<(?:!doctype html|html)\b")


def read_draft(content: bytes, name: str) -> DraftDocument:
    """An Office file is known by what it holds, and text by its name's suffix."""
    if len(content) > LARGEST_FILE:
        raise PermanentError(f"{name} is over {LARGEST_FILE >> 20} MB. Check it in parts.")
    read = _office if content.startswith(_ZIP) else _text
    document = read(content, name)
    length = sum(len(words.text.strip()) for words in document.texts())
    _refuse_long(length, name)
    if not length:
        raise PermanentError(f"{name} is empty, so there is nothing to check.")
    return document


def _office(content: bytes, name: str) -> DraftDocument:
    # Their libraries are slow to load, and most drafts need neither.
    with unpacking(name, "a Word document or a workbook", _FORMATS):
        folders = {part.partition("/")[0] for part in parts_of(content, name)}
        kind = next((kind for folder, kind in _BY_FOLDER.items() if folder in folders), None)
        if kind is DraftFormat.WORD:
            from tieout.checking.drafts.formats import word

            blocks = word.blocks_in(content)
        elif kind is DraftFormat.WORKBOOK:
            from tieout.checking.drafts.formats import sheets

            blocks = tuple(sheets.workbook_blocks(content, name))
        else:
            raise PermanentError(f"{name} is not text, Word or a workbook. Save it as {_FORMATS}.")
        return DraftDocument(name, kind, blocks, content, unread.in_office_file(content))


def _text(content: bytes, name: str) -> DraftDocument:
    text = text_in(content, name, _FORMATS)
    kind = _BY_SUFFIX.get(PurePath(name).suffix.lower(), DraftFormat.MARKDOWN)
    if kind is DraftFormat.HTML or _PAGE.match(text):
        return DraftDocument(
            name, DraftFormat.HTML, html.blocks_in(text), content, unread.in_text(text)
        )
    _refuse_long(len(text), name)
    if kind is DraftFormat.CSV:
        from tieout.checking.drafts.formats import sheets

        return DraftDocument(name, kind, sheets.csv_blocks(text), content)
    return DraftDocument(name, kind, markdown.blocks_in(text), content, unread.in_text(text))


def _refuse_long(length: int, name: str) -> None:
    if length > LONGEST_TEXT:
        raise PermanentError(f"{name} is over {LONGEST_TEXT:,} characters. Check it in parts.")
