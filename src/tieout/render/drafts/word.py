"""A Word draft as it was written, with a comment on each figure."""

from copy import deepcopy
from io import BytesIO
from itertools import accumulate

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_COLOR_INDEX
from docx.oxml.ns import qn
from docx.oxml.text.run import CT_R
from docx.text.paragraph import Paragraph
from docx.text.run import Run
from lxml import etree

from tieout.checking.drafts.formats.word import CLOSING_STYLE, paragraphs_of, runs_of
from tieout.checking.drafts.models import CheckedDraft
from tieout.render.drafts.evidence import AUTHOR, note

_START, _END = qn("w:commentRangeStart"), qn("w:commentRangeEnd")
_ONLY_TEXT = frozenset(map(qn, ("w:rPr", "w:t", "w:tab", "w:lastRenderedPageBreak")))


def with_comments(checked: CheckedDraft) -> bytes:
    """What does not tie is also highlighted."""
    document = docx.Document(BytesIO(checked.document.content))
    paragraphs = paragraphs_of(document)
    _remove_earlier(document)
    closing: Paragraph | None = None
    for words, marks in checked.marks.items():
        for placed in marks:
            lines = note(placed.mark)
            start, end = words.offset + placed.start, words.offset + placed.end
            found = _runs_between([paragraphs[at] for at in words.anchor], start, end)
            if not found:  # Word's library cannot comment on a footnote.
                closing = closing or document.add_paragraph(style=_closing_style(document))
                found = [closing.add_run(f"[{words.where}: {placed.mark.text}] ")._r]
            runs = [Run(run, document._body) for run in found]
            document.add_comment(runs, "\n".join(lines), AUTHOR, initials="T")
            for run in runs if placed.mark.verdict.is_fault else ():
                run.font.highlight_color = WD_COLOR_INDEX.YELLOW
    saved = BytesIO()
    document.save(saved)
    return saved.getvalue()


def _remove_earlier(document: Document) -> None:
    """A copy may be mended and checked again, and its old verdicts would mislead."""
    body = document.element.body
    earlier = [comment for comment in document.comments if comment.author == AUTHOR]
    ids = {str(comment.comment_id) for comment in earlier}
    for comment in earlier:
        _remove(comment._comment_elm)
    open_ranges = 0
    for element in list(body.iter(_START, _END, qn("w:commentReference"), qn("w:highlight"))):
        is_ours = element.get(qn("w:id")) in ids
        open_ranges += is_ours * ((element.tag == _START) - (element.tag == _END))
        if is_ours or (open_ranges and element.tag == qn("w:highlight")):
            _remove(element)
    for style in body.xpath(f"w:p/w:pPr/w:pStyle[@w:val='{CLOSING_STYLE}']"):
        _remove(style.getparent().getparent())


def _remove(element: etree._Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)


def _closing_style(document: Document) -> str:
    if CLOSING_STYLE not in document.styles:
        document.styles.add_style(CLOSING_STYLE, WD_STYLE_TYPE.PARAGRAPH)
    return CLOSING_STYLE


def _runs_between(paragraphs: list[etree._Element], start: int, end: int) -> list[CT_R]:
    """Counted in the paragraphs' text, with one character between each and the next."""
    found: list[CT_R] = []
    offset = 0
    for paragraph in paragraphs:
        runs = list(runs_of(paragraph))
        ends = list(accumulate((len(run.text) for run in runs), initial=offset))
        for run, opens, closes in zip(runs, ends, ends[1:], strict=False):
            if opens < end and start < closes and run.text:
                found.append(_cut(run, max(start - opens, 0), end - opens))
        offset = ends[-1] + 1
    return found


def _cut(run: CT_R, start: int, end: int) -> CT_R:
    """Leaves it only this part of its text, unless it also holds a picture or a field."""
    text = run.text
    if all(child.tag in _ONLY_TEXT for child in run):
        for part, put in ((text[:start], run.addprevious), (text[end:], run.addnext)):
            if part:
                twin = deepcopy(run)
                twin.text = part
                put(twin)
        run.text = text[start:end]
    return run
