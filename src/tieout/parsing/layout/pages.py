"""Undoes pagination: drops running headers, footers and page numbers, and joins what they split."""

import re
from collections import Counter, defaultdict
from itertools import groupby, pairwise
from operator import attrgetter

from tieout.parsing.layout import paragraphs
from tieout.parsing.layout.lines import Folio, Line, Look

_FOLIO = r"(?:(?P<series>[A-Z]{1,3})(?: ?[-–] ?)?)?(?P<number>\d{1,3})"
_PAGE_NUMBER = re.compile(
    rf"(?:(?i:page) )?[-–—(\[| ]*(?:{_FOLIO}|[ivx]{{1,5}}|F-)[-–—)\]|. ]*(?:of \d+)?"
)
_NUMBER_AT_START = re.compile(rf"(?:(?i:page) )?[-–\[ ]*{_FOLIO}[-–\] ]*(?= |$)")
_NUMBER_AT_END = re.compile(rf"(?:(?i:page) |[-–\[(|/] ?| ){_FOLIO}(?: of \d+)?[-–\]) ]*$")
_BACK_LINK = re.compile(
    r"(?:(?:(?:back|return|link) to )?(?:the |financial )?"
    r"(?:table of contents?|contents|index(?: to (?:consolidated )?financial statements)?)[ |]*)+",
    re.I,
)
_CONTINUED = re.compile(
    r"(?:^|[-–—(\[, ]+)(?:continued|cont(?:['’]?d)?\.?)[)\].:]?(?: \(unaudited\))?$", re.I
)
_BARE_ITEMS = re.compile(r"Item \d+[A-C]?(?:, \d+[A-C]?)*")
_ITEM = re.compile(r"(?i:item) (\d+(?:\.\d\d)?[A-Ca-c]?)\b(?!,| [a-z])")
_NUMBERED_HEADING = re.compile(r"(?:item|note|exhibit|part|table|schedule) \d", re.I)
_COMMON = re.compile(r"^item$|^none|^not |^•|^\(\w\) |:$|^report of indep")
_TOP, _BOTTOM = 0, -1
_MARGIN_LINES = 6
_LONGEST_FURNITURE = 160
_SHORTEST_PAGE = 400


def unpaginate(lines: list[Line]) -> list[Line]:
    _break_at_page_numbers(lines)
    pages = [list(page) for _, page in groupby(lines, attrgetter("page"))]
    folios: list[Folio | None] = [None] * len(pages)
    table_sizes = Counter(map(attrgetter("table"), lines))
    for edge in (_BOTTOM, _TOP):
        _trim(pages, folios, edge, table_sizes)
    for page, folio in zip(pages, _filled(folios), strict=True):
        for line in page:
            line.folio = folio
    return paragraphs.rejoin([line for page in pages for line in page])


def _break_at_page_numbers(lines: list[Line]) -> None:
    """Some filings print page numbers and mark no breaks. Such numbers count up, a page apart."""
    numbered = [
        (index, int(match["number"]))
        for index, line in enumerate(lines)
        if len(line.text) < 12 and line.table is None and not line.numbers
        if (match := _PAGE_NUMBER.fullmatch(line.text)) and match["number"]
    ]
    breaks = set()
    for (before, low), (after, high) in pairwise(numbered):
        is_next = high == low + 1 and lines[before].page == lines[after].page
        if is_next and sum(len(line.text) for line in lines[before:after]) > _SHORTEST_PAGE:
            breaks |= {before, after}
    added = 0
    for index, line in enumerate(lines if breaks else ()):
        line.page += added
        added += index in breaks


def _trim(
    pages: list[list[Line]], folios: list[Folio | None], edge: int, sizes: Counter[int | None]
) -> None:
    """Peels furniture from one edge of every page, and notes the page numbers in it."""
    margins = [_margin(page if edge == _TOP else page[::-1], sizes) for page in pages]
    seen_on = defaultdict(list)
    for index, margin in enumerate(margins):
        for pattern in {pattern for _, pattern, _ in margin}:
            seen_on[pattern].append(index)
    running = {pattern for pattern, found in seen_on.items() if _is_running(pattern, found)}
    names_items = edge == _TOP and any(pattern.startswith("item ") for pattern in running)
    last = {pattern: line for margin in margins for line, pattern, _ in margin[::-1]}
    looks = {last[pattern].look for pattern in running if pattern.startswith("item ")}
    headings = _item_headings(pages) if names_items else {}
    for index, margin in enumerate(margins):
        peeled = set()
        for line, pattern, folio in margin:
            if names_items and _is_heading(line, pattern in peeled, last[pattern]):
                break
            is_furniture = not pattern or (edge == _TOP and _is_signpost(line.text))
            is_furniture |= names_items and _is_echo(line, pages[index], headings, looks)
            if not (is_furniture or pattern in running):
                break
            # A running title starts as a real heading, unless that stands on the page before.
            is_first = edge == _TOP and index == seen_on[pattern][0]
            is_real = is_first and not (index and _is_among(pattern, pages[index - 1]))
            if is_furniture or folio or not is_real:
                folios[index] = folios[index] or folio
                pages[index].remove(line)
                peeled.add(pattern)


def _margin(lines: list[Line], sizes: Counter[int | None]) -> list[tuple[Line, str, Folio | None]]:
    """The lines at an edge that could be furniture, each with its words and its page number."""
    margin = []
    for line in lines[:_MARGIN_LINES]:
        is_data = line.table is not None and (sizes[line.table] > 3 or len(line.cells) > 3)
        if is_data or line.numbers or len(line.text) > _LONGEST_FURNITURE:
            break
        margin.append((line, *_without_page_number(line.text)))
    return margin


def _without_page_number(text: str) -> tuple[str, Folio | None]:
    if _BARE_ITEMS.fullmatch(text):
        return "item", None
    match = _PAGE_NUMBER.fullmatch(text)
    if not match and not _NUMBERED_HEADING.match(text):
        match = _NUMBER_AT_END.search(text, max(0, len(text) - 20)) or _NUMBER_AT_START.match(text)
    if not match:
        words = text.lower()
        return (_CONTINUED.sub("", words) or words) if "cont" in words else words, None
    words = (text[: match.start()] + text[match.end() :]).strip(" |").lower()
    return words, (match["series"] or "", int(match["number"])) if match["number"] else None


def _is_among(title: str, page: list[Line]) -> bool:
    return any(
        line.table is None and line.look.emphasised and line.text.lower().startswith(title)
        for line in page
    )


def _weight(line: Line) -> tuple[float, bool]:
    return line.look.size, line.look.emphasised


def _is_heading(line: Line, is_repeat: bool, last_like_it: Line) -> bool:
    """An Item's heading has the words of its running title, but stands under it or out from it."""
    stands_out = _weight(line) > _weight(last_like_it)
    return bool(_item_number(line)) and (is_repeat or stands_out)


def _item_number(line: Line) -> str | None:
    match = _ITEM.match(line.text) if line.table is None else None
    return match[1].upper() if match else None


def _item_headings(pages: list[list[Line]]) -> dict[str, Line]:
    """For each number, the most prominent line that has it and is not in a list of Items."""
    found: dict[str, Line] = {}
    for page in pages:
        numbers = list(map(_item_number, page))
        for position, (line, number) in enumerate(zip(page, numbers, strict=True)):
            is_listed = sum(map(bool, numbers[max(position - 2, 0) : position + 3])) > 2
            if number and not is_listed:
                found[number] = max(found.get(number, line), line, key=_weight)
    return found


def _is_echo(line: Line, page: list[Line], headings: dict[str, Line], looks: set[Look]) -> bool:
    """A running title names an Item whose heading, on this page or before, stands out more."""
    title, number = line.text.lower(), _item_number(line)
    if not title.startswith("item "):
        return False
    below = page[page.index(line) + 1 :]
    if _is_among(title, below):
        return True
    if number is None or line.look not in looks:
        return False
    rivals = [headings.get(number, line), *(o for o in below if _item_number(o) == number)]
    return any(rival.page <= line.page and _weight(rival) > _weight(line) for rival in rivals)


def _is_signpost(text: str) -> bool:
    return bool(
        _BACK_LINK.fullmatch(text) or (_CONTINUED.search(text[-30:]) and ". " not in text[10:])
    )


def _is_running(pattern: str, pages: list[int]) -> bool:
    close = sum(after - before <= 2 for before, after in pairwise(pages))
    # Short answers, footnotes and some headings repeat by chance, so they need more pages to count.
    return close >= (10 if _COMMON.search(pattern) else 2) and close * 2 >= len(pages)


def _filled(folios: list[Folio | None]) -> list[Folio | None]:
    """A page with no number of its own, just before a numbered one, has the number before."""
    for index in range(len(folios) - 2, -1, -1):
        following = folios[index + 1]
        if folios[index] is None and following and following[1] > 1:
            folios[index] = (following[0], following[1] - 1)
    return folios
