"""What stands above a table's row: its titles, its section, and the heads of its columns."""

import re
from calendar import month_abbr, monthrange
from collections.abc import Sequence
from dataclasses import dataclass, field

from tieout.checking.drafts import units
from tieout.checking.drafts.models import DraftText
from tieout.checking.drafts.numbers import YEAR, is_value
from tieout.core import metrics
from tieout.core.amounts.prose import amounts_in
from tieout.core.periods.mentions import periods_in, years_in

Row = dict[int, DraftText]
"""Its cells that are not empty, by column."""

_HEADS_LABELS = re.compile(
    r"(?i)\b(?:years?|fy|fiscal|periods?|ended|metrics?|measures?|items?|line|kpis?|name|label"
    r"|description|category|segment|statements?|sheet|summary|results|financials|figures|actuals)\b"
)
_MONTHS = month_abbr[1:]
_ENDING = re.compile(
    rf"(?i)(?:(?P<day>\d\d?)-)?(?P<month>{'|'.join(_MONTHS)})"
    r"(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
    r"(?:-|[- ]20| ?['’])(?P<year>\d\d)(?:a|(?P<estimate>e))?"
)
_CAPTIONS_RECALLED = 4
_WIDEST_SPAN = 60


@dataclass
class Frame:
    """What stands above a row."""

    titles: list[str]
    has_decimal_commas: bool
    section: str = ""
    is_section_under_heads: bool = False
    corner: str = ""
    scale: str = ""
    """The latest corner, or caption of only a unit, that states one. It outlasts its table."""
    line: str = ""
    """The label of the latest row that is not a rate of another."""
    heads: dict[int, str] = field(default_factory=dict)
    has_values: bool = False
    """Whether any have come since the heads."""

    @property
    def context(self) -> tuple[str, ...]:
        return tuple(filter(None, (*self.titles, self.section)))

    @property
    def captions(self) -> tuple[str, ...]:
        """What may give a number its unit, the nearest first."""
        nearest = self.section if self.is_section_under_heads else ""
        return (nearest, self.corner, self.section, self.scale, *reversed(self.titles))


def words_of(cell: DraftText) -> str:
    """A month alone, as "Dec-24" or "31-Dec-24", is the end of the period that it stands for."""
    text = " ".join(cell.text.split())
    if ending := _ENDING.fullmatch(text):
        year, month = 2000 + int(ending["year"]), _MONTHS.index(ending["month"].title()) + 1
        day = ending["day"] or monthrange(year, month)[1]
        return f"{ending['month']} {day}, {year}" + " estimate" * bool(ending["estimate"])
    return text


def is_caption(row: Row, margin: int) -> bool:
    is_alone = min(row) <= margin and len(set(row.values())) == 1
    return is_alone and not is_value(words_of(row[min(row)]))


def add_caption(frame: Frame, caption: str) -> None:
    if frame.heads or frame.has_values:
        frame.section, frame.is_section_under_heads, frame.line = caption, True, ""
        if units.is_unit(caption):
            frame.corner = frame.scale = caption
    else:
        frame.titles = [*frame.titles[-_CAPTIONS_RECALLED:], caption]


def is_header(row: Row, margin: int, frame: Frame) -> bool:
    corner = words_of(row[margin]) if margin in row else ""
    heads = [words_of(cell) for at, cell in row.items() if at != margin]
    numbers = [text for text in heads if is_value(text)]
    if not all(map(YEAR.fullmatch, numbers)) or (is_value(corner) and not heads):
        return False
    if numbers:  # "Capex, 2010, 1995" is no row of years.
        is_first = not frame.heads and not frame.has_values
        label = units.without_unit(corner)
        is_counted = label.endswith("s") or label != corner  # "Stores", "Backlog ($m)"
        may_head = is_first and (not is_counted or not may_be_amounts(row, margin))
        return (_is_run(numbers) or may_head or not label) and not metrics.mentions(corner)
    if not frame.has_values:
        return not any(map(amounts_in, heads)) or not frame.heads
    return any(periods_in(text) and not amounts_in(text) for text in heads)


def _is_run(numbers: Sequence[str]) -> bool:
    years = sorted(set(map(int, numbers)))
    return len(years) > 1 and years[-1] - years[0] == len(years) - 1


def may_be_amounts(row: Row, margin: int) -> bool:
    """ "Acme, 2010" heads a table and "Fleet, 2010" does not, so such a number is also reported."""
    label = units.without_unit(words_of(row[margin])) if margin in row else ""
    heads = [words_of(cell) for at, cell in row.items() if at != margin]
    are_years = all(map(YEAR.fullmatch, heads))
    return bool(label) and are_years and not _is_run(heads) and not _HEADS_LABELS.search(label)


def add_heads(frame: Frame, row: Row, margin: int) -> None:
    """Heads in two rows are read together. After values, they begin another table."""
    corner = words_of(row[margin]) if margin in row else ""
    is_stacked = not frame.has_values and (not corner or frame.corner in ("", corner))
    above = frame.heads if is_stacked else {}
    heads = {at: words_of(cell).replace("_", " ") for at, cell in row.items() if at != margin}
    frame.heads = above | {at: _stacked(above, heads, at) for at in heads}
    frame.corner = corner or (frame.corner if is_stacked else "")
    frame.scale = corner if units.states_scale(corner) else frame.scale
    frame.has_values, frame.is_section_under_heads, frame.line = False, False, ""


def _stacked(above: dict[int, str], heads: dict[int, str], at: int) -> str:
    """A sheet has a head that spans columns, as a year does its quarters, only in the first."""
    head = heads[at]
    upper = next((above[left] for left in range(at, at - _WIDEST_SPAN, -1) if left in above), "")
    is_apart = at - 1 not in heads and not periods_in(head)
    if at not in above and (is_apart or (years_in(head) and years_in(upper))):
        return head
    return " ".join(filter(None, dict.fromkeys((upper, head))))
