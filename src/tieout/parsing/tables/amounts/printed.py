"""What a cell says by itself: an amount, a range or a dash, and any footnote marks."""

import re
from dataclasses import replace
from decimal import Decimal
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


class Printed(NamedTuple):
    amount: Amount | None = None
    high: Amount | None = None
    marks: tuple[str, ...] = ()
    places: int = 0
    """After its decimal point."""
    number: float | None = None
    """For footing. None for a rate or a range, which do not add up."""


_WORDS = Printed()


@lru_cache(maxsize=8192)
def printed_in(text: str) -> Printed:
    if len(text) > _LONGEST_RANGE or _YEAR.fullmatch(text):
        return _WORDS
    marks: tuple[str, ...] = ()
    if " " in text or text[-1] in ")*†‡":
        text, marks = _unmarked(text)
    amount = read_cell(text)
    if amount is None:
        return _nil(text, marks) if is_nil(text) else _range(text, marks)
    places = (amount.scale / (amount.step or amount.scale)).adjusted() if "." in text else 0
    return Printed(amount, None, marks, places, None if amount.is_rate else float(amount.value))


def _unmarked(text: str) -> tuple[str, tuple[str, ...]]:
    raised = _RAISED_DIGIT.search(text)
    bare, marks = without_marks(text, raised[0].strip() if raised else "")
    return (text, ()) if bare.rstrip().endswith(tuple("$€£¥")) else (bare, marks)


def _nil(text: str, marks: tuple[str, ...]) -> Printed:
    zero = read_cell(re.sub("[-–—−]+", "0", text)) or Amount(Decimal(0))
    return Printed(replace(zero, step=None), marks=marks, number=None if zero.is_rate else 0.0)


def _range(text: str, marks: tuple[str, ...]) -> Printed:
    if not any(map(str.isdigit, text)) or _YEAR.search(text):
        return _WORDS
    found = ranges_in(text, amounts_in(text))
    if len(found) != 1 or len(text) - (found[0].end - found[0].start) > _MOST_LEFT_OVER:
        return _WORDS
    low, high = (
        replace(end, unit=None) if end.unit is Unit.NUMBER else end
        for end in (found[0].low, found[0].high)
    )
    return Printed(low, high, marks, (low.scale / (low.step or low.scale)).adjusted())
