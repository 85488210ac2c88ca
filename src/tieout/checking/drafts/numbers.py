"""A table's numbers as people and spreadsheets write them, put as a filing would print them."""

import re
from collections.abc import Sequence
from decimal import Decimal

from tieout.checking.drafts import units
from tieout.core.amounts.cells import read_cell
from tieout.core.periods.mentions import periods_in

YEAR = re.compile(r"(?:199|20[0-4])\d")

_NUMERIC = re.compile(
    r"""=.+ | \#[A-Z/0]+[!?]  # a formula, or its error
      | [^a-zA-Z\d]*\d[^a-zA-Z]*(?:[eE][-+]?\d+|[a-zA-Z/]{1,4}\)?)?""",
    re.VERBOSE,
)
_DIGITS = re.compile(r"\d(?:[\d.,]*\d)?")
_WITH_DECIMAL_COMMA = re.compile(r"(?:\d{1,3}(?:\.\d{3})+|\d+)(?:,\d+)?")
_WITH_DECIMAL_POINT = re.compile(r"(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?")
_SWAPPED = str.maketrans(".,", ",.")
_FOOTNOTE_MARK = re.compile(r"(?<=[\d)])(?: ?(?:\([\da-z]\)|[*†‡¹²³])){1,4}$")
_GROUPING = re.compile(r"(?<=\d)[ '’](?=\d{3}(?!\d))")
_EXPONENT = re.compile(r"-?\d(?:\.\d+)?[eE][-+]\d\d?")


def is_value(text: str) -> bool:
    """One number, or what is meant as one. A bare year may be; "3Q24" and a date are not."""
    if units.is_unit(text):  # "$000"
        return False
    if YEAR.fullmatch(text) or read_cell(text):
        return True
    return bool(_NUMERIC.fullmatch(text)) and (text[0] == "=" or not periods_in(text))


def have_decimal_commas(values: Sequence[str]) -> bool:
    """One such as "72,7" shows it, and so what "29.760" beside it means, if none is as "72.7"."""
    numbers = [match[0] for value in values if (match := _DIGITS.search(value))]
    readings = {
        (bool(_WITH_DECIMAL_COMMA.fullmatch(number)), bool(_WITH_DECIMAL_POINT.fullmatch(number)))
        for number in numbers
    }
    return (True, False) in readings and (False, True) not in readings


def plain(value: str, has_decimal_comma: bool) -> str:
    """From such as "8 420", "8'420", "8.420,5", "8.42E+03", "48-" or "640 (1)"."""
    if has_decimal_comma:
        value = value.translate(_SWAPPED)
    if _EXPONENT.fullmatch(value):
        return format(Decimal(value), "f")
    value = _GROUPING.sub(",", _FOOTNOTE_MARK.sub("", value))
    return f"-{value[:-1]}" if value.endswith("-") else value
