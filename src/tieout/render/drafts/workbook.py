"""A workbook or a CSV draft as a workbook, with a note on each cell that has a figure."""

import warnings
from io import BytesIO

from openpyxl import Workbook, load_workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill

from tieout.checking.drafts.models import CheckedDraft, DraftDocument, DraftFormat
from tieout.render.drafts.evidence import AUTHOR, note

_FAULT = PatternFill("solid", start_color="FFE699")
_NOTE_WIDTH, _NOTE_HEIGHT = 460, 220
_HEADING = f"{AUTHOR}:\n"


def with_notes(checked: CheckedDraft) -> bytes:
    """What does not tie is also shaded. The writer's own notes stay, above ours."""
    book = _opened(checked.document)
    for words, marks in checked.marks.items():
        sheet, row, column = words.anchor
        cell = book.worksheets[sheet].cell(row + 1, column + 1)
        own = cell.comment.text.partition(_HEADING)[0].rstrip() if cell.comment else ""
        ours = _HEADING + "\n\n".join("\n".join(note(placed.mark)) for placed in marks)
        author = cell.comment.author if own else AUTHOR
        text = "\n\n".join(filter(None, (own, ours)))
        cell.comment = Comment(text, author, width=_NOTE_WIDTH, height=_NOTE_HEIGHT)
        if any(placed.mark.verdict.is_fault for placed in marks):
            cell.fill = _FAULT
    saved = BytesIO()
    book.save(saved)
    return saved.getvalue()


def _opened(document: DraftDocument) -> Workbook:
    if document.format is DraftFormat.WORKBOOK:
        with warnings.catch_warnings(action="ignore"):
            return load_workbook(BytesIO(document.content), rich_text=True)
    book = Workbook()
    for words in document.texts():
        if words.text:
            _, row, column = words.anchor
            cell = book.active.cell(row + 1, column + 1, ILLEGAL_CHARACTERS_RE.sub("", words.text))
            cell.data_type = "s"  # Text that starts with "=" is no formula.
    book.active.column_dimensions["A"].width = 36
    return book
