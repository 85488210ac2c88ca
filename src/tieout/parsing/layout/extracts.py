"""Reads the text that EDGAR extracts from a PDF letter. Its spacing and line ends mean little."""

import re
from collections.abc import Iterator

from tieout.parsing import limits
from tieout.parsing.layout.lines import Line, Look, clean, ends_sentence
from tieout.parsing.limits import Budget

_LOGO = "United States securities and exchange commission logo"
_RUNNING_HEAD = re.compile(r"^(?:.{1,60}\n){0,2} ?[A-Z][a-z]+ \d\d?, \d{4} *\nPage \d+ *$", re.M)
# The blanks of the staff's template, which the PDF hides and the extract does not.
_PLACEHOLDER = re.compile(r"^.{0,60}(?:FirstName|LastName|Comapany).{0,60}$", re.M)
_CUT_AT_THE_MARGIN = re.compile(r"(?<=[^\n]{50})\n(?=\S)")
_OPENS = re.compile(r"\d\d?\. |Re: |Dear |cc: |Form \d|File No")
_SHORTEST_FULL_ROW = 65


def read(text: str, budget: Budget) -> list[Line]:
    budget.spend(limits.RUNS, text.count("\n"))
    text = _PLACEHOLDER.sub("", _RUNNING_HEAD.sub("", text.replace("\r", "").replace(_LOGO, "")))
    rows = [clean(row) for row in _CUT_AT_THE_MARGIN.sub(" ", text).split("\n")]
    return [Line(" ".join(paragraph), Look(), 0) for paragraph in _paragraphs(rows)]


def _paragraphs(rows: list[str]) -> Iterator[list[str]]:
    paragraph: list[str] = []
    follows_a_blank = False
    for row in rows:
        if row and paragraph and _starts_paragraph(paragraph[-1], row, follows_a_blank):
            yield paragraph
            paragraph = []
        paragraph += [row] if row else []
        follows_a_blank = not row
    if paragraph:
        yield paragraph


def _starts_paragraph(before: str, row: str, follows_a_blank: bool) -> bool:
    if row[0].islower() and not _OPENS.match(row):
        return False
    is_short = len(before) < _SHORTEST_FULL_ROW
    return bool(_OPENS.match(row)) or is_short or (follows_a_blank and ends_sentence(before))
