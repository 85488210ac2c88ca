"""Undoes pagination: drops running headers, footers and page numbers, and joins what they split."""

import re
from collections import Counter, defaultdict
from itertools import groupby, pairwise
from operator import attrgetter

from tieout.parsing.lines import BULLETS, Line, ends_sentence
from tieout.parsing.models import BlockKind

_FOLIO = r"(?:[A-Z]{1,3} ?[-–] ?)?\d{1,3}"
_PAGE_NUMBER = re.compile(
    rf"(?:(?i:page) )?[-–—(\[ ]*({_FOLIO}|[ivx]{{1,5}})[-–—)\]. ]*(?:of \d+)?"
)
_EDGE_NUMBER = re.compile(rf"^({_FOLIO})(?![\d,.])\b|(?<![\d,.$])\b({_FOLIO})$")
_BACK_LINK = re.compile(
    r"(?:(?:back|return) to |link to )?(?:the )?(?:table of contents|index(?: to financial statements)?|contents)",
    re.I,
)
_CONTINUED = re.compile(
    r"[-–—(\[, ]+(?:continued|cont(?:['’]?d)?\.?)[)\].:]?(?: \(unaudited\))?$", re.I
)
_ITEM_MARGIN = re.compile(r"Item \d+[A-C]?(?:, \d+[A-C]?)*")
_NUMBERED_HEADING = re.compile(r"(?:item|note|exhibit|part) \d", re.I)
_LIST_MARKER = re.compile(rf"[{BULLETS}]|[-–—*o] |\(?(?:\d{{1,2}}|[a-z]|[ivx]{{1,4}})\) |\d\d?\. ")
_UNFINISHED = re.compile(r"(?:,|\b(?:the|of|and|or|to|in|a|an|for|by|with|our|its|U\.S\.))$")
_MARGIN_LINES = 5
_LONGEST_FURNITURE = 160
_FULL_LINE = 70


def unpaginate(lines: list[Line]) -> list[Line]:
    pages = [list(page) for _, page in groupby(lines, attrgetter("page"))]
    folios = [""] * len(pages)
    table_sizes = Counter(line.table for line in lines)
    for edge in (-1, 0):
        _trim(pages, folios, edge, table_sizes)
    for page, folio in zip(pages, folios, strict=True):
        for line in page:
            line.folio = folio
    return _joined([line for page in pages for line in page])


def _trim(
    pages: list[list[Line]], folios: list[str], edge: int, sizes: Counter[int | None]
) -> None:
    """Peels furniture from the top (0) or the bottom (-1) of every page."""
    margins = [_margin(page if edge == 0 else page[::-1], sizes) for page in pages]
    seen_on = defaultdict(list)
    for index, margin in enumerate(margins):
        for pattern in {_pattern(line.text) for line in margin}:
            seen_on[pattern].append(index)
    for index, (page, margin) in enumerate(zip(pages, margins, strict=True)):
        for line in margin:
            text, repeats = line.text, seen_on[_pattern(line.text)]
            if number := _PAGE_NUMBER.fullmatch(text):
                folios[index] = folios[index] or number[1].replace(" ", "")
            elif _is_running(text, repeats):
                if (number := _EDGE_NUMBER.search(text)) and not _NUMBERED_HEADING.match(text):
                    folios[index] = folios[index] or (number[1] or number[2]).replace(" ", "")
                elif edge == 0 and index == repeats[0] and not _BACK_LINK.fullmatch(text):
                    continue  # where a running title first appears, it is the heading
            elif not (edge == 0 and (_CONTINUED.search(text) or _BACK_LINK.fullmatch(text))):
                break
            page.remove(line)


def _margin(lines: list[Line], table_sizes: Counter[int | None]) -> list[Line]:
    margin = []
    for line in lines[:_MARGIN_LINES]:
        in_table = line.table is not None and table_sizes[line.table] > 3
        if in_table or line.numbers or len(line.text) > _LONGEST_FURNITURE:
            break
        margin.append(line)
    return margin


def _pattern(text: str) -> str:
    if _ITEM_MARGIN.fullmatch(text):
        return "item"
    text = _CONTINUED.sub("", text)
    return (
        (text if _NUMBERED_HEADING.match(text) else _EDGE_NUMBER.sub("", text)).lower().strip(" |")
    )


def _is_running(text: str, pages: list[int]) -> bool:
    close = sum(after - before <= 2 for before, after in pairwise(pages))
    is_answer = text.lower().startswith(("none", "not applicable"))
    return close >= 2 and close * 2 >= len(pages) and not is_answer


def _joined(lines: list[Line]) -> list[Line]:
    joined: list[Line] = []
    page = 0
    for line in lines:
        if line.table is None:
            if joined and _continues(joined[-1], line, line.page != page):
                joined[-1].absorb(line)
                if joined[-1].text[0] in BULLETS:
                    joined[-1].kind = BlockKind.LIST_ITEM
                page = line.page
                continue
            if line.text[0] in BULLETS:
                line.kind = BlockKind.LIST_ITEM
        joined.append(line)
        page = line.page
    return joined


def _continues(before: Line, line: Line, on_new_page: bool) -> bool:
    text = before.text
    if len(text) == 1 and text in BULLETS:
        before.look = line.look
        return True
    starts_lower = line.text[0].islower()
    if not (on_new_page or starts_lower) or before.table is not None:
        return False
    if line.kind is BlockKind.LIST_ITEM or _LIST_MARKER.match(line.text):
        return False
    if before.look[:3] != line.look[:3] or line.lead or text.endswith((":", ";", "; and", "; or")):
        return False
    if on_new_page and _UNFINISHED.search(text[-8:]) and (starts_lower or text[-1] != "."):
        return True
    if ends_sentence(text):
        return False
    if starts_lower:
        return len(text) >= _FULL_LINE or (on_new_page and line.text.split()[0].islower())
    return (
        len(text) >= 2 * _FULL_LINE
        and not text.isupper()
        and (len(line.text) >= _FULL_LINE or ends_sentence(line.text))
    )
