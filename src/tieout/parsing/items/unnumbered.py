"""Finds the news in a form that has no Items: a 6-K's results, and why a report is late."""

import re
from itertools import groupby

from tieout.parsing.layout.lines import Line

_COVER_LINES = 60
_COVER = re.compile(
    r"by check mark|^form (?:20|40).f\b|^yes\b.{0,12}\bno\b|^if .yes. is marked"
    r"|regulation s.t rule",
    re.I,
)
_EXHIBIT = re.compile(r"^99\.\d{1,2}\*? (?:\| )?[a-z]|\bexhibits? (?:no\. )?99", re.I)
_OPENING_LINES = 60
_REPORTS_A_PERIOD = re.compile(
    r"\b(?:quarter(?:ly)?|Q[1-4]|[1-4]Q\d*|H[12]|half.year(?:ly)?|first half|interim|full.year"
    r"|annual results|(?:fiscal|financial) year|(?:three|six|nine|twelve).months?|year ended)\b",
    re.I,
)
# A month's sales, a dividend or an offering has figures too, but none of them has both of these.
_TOP_LINE = re.compile(r"\b(?:revenues?|sales|turnover|(?:interest|total) income)\b", re.I)
_PROFIT = re.compile(r"\b(?:profit|loss|earnings|ebita?|ebitda|eps|net (?:income|result))\b", re.I)
_LONGEST_LABEL = 80
_NARRATIVE = re.compile(r"state below in reasonable detail|^(?:part iii\W*)?narrative\W*$", re.I)
_AFTER_NARRATIVE = re.compile(r"part iv\b|other information$", re.I)
_INSTRUCTION = re.compile(r"\(?attach extra sheets|^(?:the )?prescribed (?:time )?period", re.I)


def refers_to_exhibits(lines: list[Line]) -> bool:
    return any(_EXHIBIT.search(line.text) for line in lines)


def results(lines: list[Line]) -> list[int]:
    """The lines of those documents of a filing that report a period's results, less its cover."""
    page = [i for i, line in enumerate(lines[:_COVER_LINES]) if not line.exhibit]
    cover_end = max((i + 1 for i in page if _COVER.search(lines[i].text)), default=0)
    by_document = groupby(range(cover_end, len(lines)), lambda index: lines[index].exhibit)
    documents = (list(ids) for _, ids in by_document)
    return [i for ids in documents if _reports_results([lines[i] for i in ids]) for i in ids]


def _reports_results(document: list[Line]) -> bool:
    if not any(_REPORTS_A_PERIOD.search(line.text) for line in document[:_OPENING_LINES]):
        return False
    labels = [line.label for line in document if line.cells and len(line.label) < _LONGEST_LABEL]
    return any(map(_TOP_LINE.search, labels)) and any(map(_PROFIT.search, labels))


def reason_for_delay(lines: list[Line]) -> list[int]:
    """What the company wrote under the form's own question or, failing that, the whole notice."""
    asked = [index for index, line in enumerate(lines) if _NARRATIVE.search(line.text)]
    start = asked[-1] + 1 if asked else 0
    ends = (i for i in range(start, len(lines)) if _AFTER_NARRATIVE.match(lines[i].text))
    answer = range(start, next(ends, len(lines)))
    return [i for i in answer if not _INSTRUCTION.match(lines[i].text)] or [*range(len(lines))]
