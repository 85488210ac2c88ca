"""What a cell says by itself: an amount, a range or a dash, and any footnote marks."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from tieout.core.amounts.cells import is_nil, read_cell
from tieout.core.amounts.models import Amount, Unit
from tieout.core.amounts.prose import amounts_in
from tieout.core.amounts.ranges import ranges_in
from tieout.parsing.tables.structure.labels import without_marks

_YEAR = re.compile(r"(?:19[6-9]|20\d)\d")
_RAISED_DIGIT = re.compile(r"(?<=[\d%)]) \d$")
_LONGEST_RANGE = 70
_MOST_LEFT_OVER = 15


class PrintedCell(NamedTuple):
    amount: Amount | None = None
    high: Amount | None = None
    marks: tuple[str, ...] = ()
    unit: Unit | None = None
    """That of its own sign."""
    places: int = 0
    """After its decimal point."""
    number: float | None = None
    """For footing. None for a rate or a range, which do not add up."""
    size: float = 0.0
    has_scale: bool = False
    """It says "million" or "%" itself."""


WORDS = PrintedCell()


@lru_cache(maxsize=8192)
def printed_in(text: str) -> PrintedCell:
    if len(text) > _LONGEST_RANGE or (len(text) == 4 and _YEAR.fullmatch(text)):
        return WORDS
    marks: tuple[str, ...] = ()
    if " " in text or text[-1] in "*†‡" or text.rfind("(") > 1:
        text, marks = _unmarked(text)
    if amount := read_cell(text) or _nil(text):
        return _printed(amount, None, marks)
    return _among_words(text, marks)


def _printed(amount: Amount, high: Amount | None, marks: tuple[str, ...]) -> PrintedCell:
    places = amount.scale.adjusted() - amount.step.adjusted() if amount.step else 0
    number = None if high or amount.is_rate else float(amount.value)
    size = abs(number or 0)
    return PrintedCell(amount, high, marks, amount.unit, places, number, size, amount.scale != 1)


def _unmarked(text: str) -> tuple[str, tuple[str, ...]]:
    raised = _RAISED_DIGIT.search(text)
    bare, marks = without_marks(text, raised[0].strip() if raised else "")
    return (text, ()) if bare.rstrip().endswith(tuple("$€£¥")) else (bare, marks)


def _nil(text: str) -> Amount | None:
    zero = read_cell(re.sub("[-–—−]+", "0", text)) if is_nil(text) else None
    return zero and replace(zero, step=None)


def _among_words(text: str, marks: tuple[str, ...]) -> PrintedCell:
    """A range, or an amount with a word or two after it: "11% year over year"."""
    if not any(map(str.isdigit, text)) or _YEAR.search(text):
        return WORDS
    amounts = amounts_in(text)
    ranges = ranges_in(text, amounts)
    if len(ranges) == 1 and len(text) - (ranges[0].end - ranges[0].start) <= _MOST_LEFT_OVER:
        return _printed(_bare(ranges[0].low), _bare(ranges[0].high), marks)
    if len(amounts) == 1 and amounts[0].start == 0 and amounts[0].unit is not Unit.NUMBER:
        rest = text[amounts[0].end :]
        if len(rest) <= _MOST_LEFT_OVER and not any(map(str.isdigit, rest)):
            return _printed(amounts[0].amount, None, marks)
    return WORDS


def _bare(amount: Amount) -> Amount:
    return replace(amount, unit=None) if amount.unit is Unit.NUMBER else amount
