"""Reads a table's cell, and the caption that says what its digits are worth."""

import re
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

from tieout.core.amounts import words
from tieout.core.amounts.models import HUNDREDTH, ONE, Amount, Unit
from tieout.core.amounts.prose import AMOUNT, is_a_name, read_match

# Nearly every cell is of this shape, and is spared the reader of prose.
_PLAIN = re.compile(rf"(\$ ?)?(\( ?)?({words.DIGITS})(?(2) ?\))( ?%)?")
_NIL = re.compile(r"[$€£¥]? ?(?:[-–—−]{1,3}|-0-) ?%?")
_TRIMMINGS = re.compile(
    r"^[~≈] ?|(?<=[\w%)])(?: ?(?:\((?:\d|[a-z])\)|[*†‡]),?){1,6}$|(?<=[a-z])\.$"
)
_MOVED = re.compile(r"(?i)^(?:up|(?P<down>down)) (?=[$\d])")
_BRACKETED = re.compile(r"([^\d(]{0,4})\( ?([^()]+?) ?\)([^\d()]*)")
_SCALE_NAMES = "|".join(words.SCALE_NAMES.values())
_CAPTION = re.compile(
    rf"(?i)(?:\bin (?:[$€£¥] ?)?|[($€£¥] ?|dollars, |^(?=\w+(?:$|,| of dollars)))"
    rf"(?P<name>{_SCALE_NAMES})s\b"
    r"|(?:\(|\bin |\(in )[$€£¥] ?(?P<short>mm?|mn|bn?|k)\b|[($]'?(?P<zeros>000)(?:'?s\b|\))"
)


@lru_cache(maxsize=8192)
def read_cell(text: str, dollar: str = "USD") -> Amount | None:
    """What the cell alone says, so bare digits have no unit. None unless it is one amount.

    Brackets and "Down" are a minus sign. Whether "2024" is a year, or "(1)" a footnote, is for
    the table to say.
    """
    plain = _PLAIN.fullmatch(text)
    if plain is None:
        return _read_worded(" ".join(text.split()), dollar)
    sign, bracket, digits, percent = plain.groups()
    number = Decimal(digits.replace(",", ""))
    value = -number if bracket else number
    step = ONE.scaleb(-len(digits.partition(".")[2]))
    if percent:
        return Amount(value, Unit.PERCENT, step=step).scaled(HUNDREDTH)
    return Amount(value, Unit.MONEY, dollar, step) if sign else Amount(value, step=step)


def is_nil(text: str) -> bool:
    """A dash, which a statement prints for nothing at all."""
    return _NIL.fullmatch(text) is not None


def stated_scale(caption: str) -> Decimal | None:
    """The first scale that it names: a million for "(In millions, except per share data)"."""
    stated = _CAPTION.search(caption)
    if stated is None:
        return None
    return words.SCALES[(stated["name"] or stated["short"] or "thousand").lower()]


def _read_worded(text: str, dollar: str) -> Amount | None:
    text = _MOVED.sub(lambda moved: "-" if moved["down"] else "", _TRIMMINGS.sub("", text))
    bracketed = _BRACKETED.fullmatch(text)
    match = AMOUNT.fullmatch("".join(bracketed.groups()) if bracketed else text)
    if match is None:
        return None
    written = read_match(match, dollar)
    if is_a_name(match, written):
        return None
    amount = written.amount
    value = -abs(amount.value) if bracketed else amount.value
    return replace(amount, value=value, unit=None if amount.unit is Unit.NUMBER else amount.unit)
