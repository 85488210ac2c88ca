"""Finds the lines that a reference means: by printed page numbers, by a heading, or by both."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple

from tieout.parsing.items.catalog import squashed
from tieout.parsing.layout.headings import prominence
from tieout.parsing.layout.lines import Line
from tieout.parsing.models import BlockKind

_FOLIO = r"(?:([A-Z]{1,3}) ?[-–]? ?)?(\d{1,3})(?!\d)"
_PAGES = re.compile(rf"\b{_FOLIO}(?: ?(?:[-–—]+|through|thru|to) ?(?:pages? )?{_FOLIO})?")
STATEMENT = (
    r"(?:condensed|unaudited|consolidated|combined)*"
    r"(?:balancesheets?|incomestatements?|statements?of[a-z]{4,70})(?:unaudited)?$"
)
AUDIT = (
    r"reports?of(?:[a-z]{0,40}llp)?independent|independent(?:auditor|registered)[a-z]{0,30}report"
    r"|managements?(?:annual)?(?:report|responsibilit|assessment)|report(?:of|by)management"
)
# The titles that start another division of an annual report, however they are set.
_DIVISIONS = re.compile(
    rf"{AUDIT}|(?:indexto|notesto)[a-z]{{0,30}}financialstatements|(?=[a-z]*consolidated){STATEMENT}"
    r"|controlsandprocedures|signatures|exhibitindex|indextoexhibits|glossary"
    r"|(?:shareholder|stockholder|shareowner|corporate|investor)information|boardofdirectors$"
)
_SEQUELS = re.compile(r"(?:summaryof|selected)*(?:quarterly|selected)financialdata")


class Pages(NamedTuple):
    """Printed pages, such as F-3 to F-25."""

    series: str
    first: int
    last: int


def pages_in(text: str) -> list[Pages]:
    """The pages in a list such as "4-6, 9 and 10". Those that adjoin are one range."""
    found: list[Pages] = []
    for match in _PAGES.finditer(text):
        pages = Pages(match[1] or "", int(match[2]), max(int(match[2]), int(match[4] or 0)))
        if (
            found
            and pages.first == pages.last
            and pages[:2] == (found[-1].series, found[-1].last + 1)
        ):
            pages = found.pop()._replace(last=pages.last)
        found.append(pages)
    return found


@dataclass(frozen=True, slots=True)
class Region:
    """The lines of one document, or the part of it in which to look."""

    lines: list[Line]
    span: range

    def on(self, pages: Pages) -> range:
        """Empty unless the first page is there. Where numbering restarts, the first run counts."""
        found: list[int] = []
        highest = pages.first
        for index in self.span:
            folio = self.lines[index].folio
            if folio and folio[0] == pages.series and highest <= folio[1] <= pages.last:
                if found or folio[1] <= pages.first + (pages.last > pages.first):
                    highest = folio[1]
                    found.append(index)
            elif found and folio:
                break
        return range(found[0], found[-1] + 1) if found else range(0)

    def headings(self, within: range | None = None) -> list[int]:
        span = self.span if within is None else within
        return [index for index in span if self.lines[index].kind is BlockKind.HEADING]

    def best_heading(self, test: Callable[[str], bool], within: range | None = None) -> int | None:
        """The most prominent heading that passes the test and is not an Item's own."""
        lines = self.lines
        passing = [i for i in self.headings(within) if lines[i].level != 1 and test(lines[i].text)]
        return max(passing, key=lambda index: prominence(lines[index]), default=None)

    def under(self, heading: int, *, is_broad: bool = False, stops: Collection[int] = ()) -> range:
        """From a heading to the next that is as prominent.

        A broad one, such as MD&A, is often set like its own subheadings. It then runs to the next
        that is more prominent, is among `stops`, or is the title of another division.
        """
        start = self.lines[heading]
        rank = prominence(start)
        later = [
            index
            for index in self.headings(range(heading + 1, self.span.stop))
            if squashed(self.lines[index].text) != squashed(start.text)
        ]
        is_set_larger = bool(later) and prominence(self.lines[later[0]]).size < rank.size
        for index in later:
            line = self.lines[index]
            other = prominence(line)
            if is_broad:
                ends = other > rank or (
                    is_set_larger and other.is_title and other.size >= rank.size
                )
                ends = (ends and not self._is_caption(index)) or index in stops
                ends = ends or self._is_division(index, other >= rank)
            else:
                ends = other == rank or (other > rank and not self._is_caption(index))
            if line.level == 1 or (ends and index > heading + 1):
                return range(heading, index)
        return range(heading, self.span.stop)

    def before(self, start: int, stops: Collection[int]) -> range:
        """From a line to the next of `stops`, or to the next Item's heading."""
        later = range(start + 1, self.span.stop)
        ends = (index for index in later if index in stops or self.lines[index].level == 1)
        return range(start, next(ends, self.span.stop))

    def is_flat(self, span: range) -> bool:
        """Whether a heading's first subheading is set like it, so that `under` stops too soon."""
        first, *rest = self.lines[span.start : span.start + 2]
        return any(r.kind is BlockKind.HEADING and prominence(r) >= prominence(first) for r in rest)

    def _is_caption(self, index: int) -> bool:
        """A table's title is set to suit the table, and says nothing of the outline."""
        is_mid_page = self.lines[index - 1].page == self.lines[index].page
        return is_mid_page and any(line.table for line in self.lines[index + 1 : index + 3])

    def _is_division(self, index: int, is_prominent: bool) -> bool:
        title = squashed(self.lines[index].text)
        starts_page = self.lines[index - 1].page != self.lines[index].page
        return bool(_DIVISIONS.match(title)) and (is_prominent or starts_page)

    def until(self, heading: int, pages: Pages, stops: Collection[int] = ()) -> range:
        """From a line to the end of these pages, or to where the last turns to something else."""
        end = self.on(pages).stop
        last_page = self.on(pages._replace(first=pages.last))
        start = self.lines[heading]
        for index in self.headings(range(max(last_page.start, heading + 2), last_page.stop)):
            line = self.lines[index]
            # The last page holds some of it, so a heading at its very top is a subheading.
            is_greater = start.kind is BlockKind.HEADING and prominence(line) > prominence(start)
            is_outside = index > last_page.start and (
                index in stops or (is_greater and not self._is_caption(index))
            )
            is_outside |= pages.last > pages.first and bool(_SEQUELS.match(squashed(line.text)))
            if is_outside or line.level == 1:
                return range(heading, index)
        return range(heading, end)
