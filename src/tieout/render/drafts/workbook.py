"""A workbook or a CSV draft as a workbook, with a note on each cell that has a figure."""

import warnings
from io import BytesIO
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill

from tieout.checking.drafts.models import CheckedDraft, DraftDocument, DraftFormat, DraftText
from tieout.render.drafts.evidence import AUTHOR, note

_FAULT = PatternFill("solid", start_color="FFE699")
_NOTE_WIDTH, _NOTE_HEIGHT = 460, 220
_BOXES = "Text boxes"
_HEADING = f"{AUTHOR}:\n"


def with_notes(checked: CheckedDraft) -> bytes:
    """What does not tie is also shaded. The writer's own notes stay, above ours."""
    book = _opened(checked.document)
    _remove_earlier(book)
    for words, marks in checked.marks.items():
        cell = _cell_of(words, book)
        own = cell.comment
        ours = _HEADING + "\n\n".join("\n".join(note(placed.mark)) for placed in marks)
        text, author = (f"{own.text}\n\n{ours}", own.author) if own else (ours, AUTHOR)
        cell.comment = Comment(text, author, width=_NOTE_WIDTH, height=_NOTE_HEIGHT)
        if any(placed.mark.verdict.is_fault for placed in marks):
            cell.fill = _FAULT
    saved = BytesIO()
    book.save(saved)
    return saved.getvalue()


def _remove_earlier(book: Workbook) -> None:
    """A copy may be mended and checked again, and its old verdicts would mislead."""
    # `iter_rows` would make every cell between the first and the last.
    for cell in (cell for sheet in book.worksheets for cell in sheet._cells.values()):
        if cell.comment and _HEADING in cell.comment.text:
            own = cell.comment.text.partition(_HEADING)[0].rstrip()
            cell.comment = Comment(own, cell.comment.author) if own else None
            if cell.fill == _FAULT:
                cell.fill = PatternFill()


def _cell_of(words: DraftText, book: Workbook) -> Any:
    """The library drops text boxes, so their words go on a sheet of their own."""
    if words.anchor:
        sheet, row, column = words.anchor
        return book.worksheets[sheet].cell(row + 1, column + 1)
    boxes = book[_BOXES] if _BOXES in book else book.create_sheet(_BOXES)
    return _written(boxes.cell(words.line, 1), words.text)


def _written(cell: Any, text: str) -> Any:
    cell.value = ILLEGAL_CHARACTERS_RE.sub("", text)
    cell.data_type = "s"  # Text that starts with "=" is no formula.
    return cell


def _opened(document: DraftDocument) -> Workbook:
    if document.format is DraftFormat.WORKBOOK:
        with warnings.catch_warnings(action="ignore"):
            return load_workbook(BytesIO(document.content), rich_text=True)
    book = Workbook()
    for words in document.texts():
        if words.text:
            _written(_cell_of(words, book), words.text)
    book.active.column_dimensions["A"].width = 36
    return book
