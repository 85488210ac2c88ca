"""The unit that a table gives its bare numbers, in a row's label, a column's head or a caption."""

import re
from collections.abc import Sequence
from decimal import Decimal

from tieout.core import metrics
from tieout.core.amounts import words
from tieout.core.amounts.cells import stated_scale

_CURRENCY = "|".join(map(re.escape, (*words.CURRENCY_CODES, *words.CURRENCY_SIGNS, "$")))
_SCALE = "|".join(map(re.escape, sorted(words.SCALES, key=len, reverse=True)))
_NAMES = {words.SCALES[name]: name for name in words.SCALE_NAMES.values()}
_UNIT = re.compile(
    rf"""(?<!\w)[(\[]?(?:in[ ])?(?:
        (?P<currency>{_CURRENCY})(?:,?[ ]?(?:in[ ])?(?P<scale>{_SCALE}|'?000)s?)?
        |(?:(?<=[(\[])|(?<=in[ ])|^(?=\w{{7,}}$))(?P<alone>{_SCALE}|'?000)s?
    )(?!\w|[ ]?\d)(?:,?[ ]except[^)]*)?[)\]]?""",
    re.IGNORECASE | re.VERBOSE,
)
_PERCENT = re.compile(r"(?i)(?<![\d ]) ?[(\[]?(?:in )?%[)\]]?|^%")
_PER_SHARE = re.compile(r"(?i)\b(?:eps|dps|per)\b|/ ?sh")
_SHARES = re.compile(r"(?i)\bshares\b|\bshare count\b")
_EXPONENT = re.compile(r"-?\d(?:\.\d+)?[eE][-+]\d\d?")
_SPACED = re.compile(r"[-(]?\d{1,3}(?: \d{3})+(?:\.\d+)?\)?")
_BARE_NUMBER = re.compile(r"(?P<sign>[-−–+]?)(?P<currency>\$ ?)?(?P<digits>\(?[\d,.]+\)?)")


def is_unit(text: str) -> bool:
    return bool(_UNIT.fullmatch(text) or text == "%")


def without_unit(text: str) -> str:
    return re.sub(r"[(\[]%[)\]]|^%$", "", _UNIT.sub("", text)).strip(" ,")


def with_unit(value: str, own: Sequence[str], captions: Sequence[str]) -> str:
    """`own` name this cell's row and column, and outrank `captions`. The nearest comes first."""
    bare = _BARE_NUMBER.fullmatch(_plain(value))
    if bare is None:
        return value
    sign, digits = bare["sign"], bare["digits"]
    if not bare["currency"] and any(map(_PERCENT.search, own)):
        return f"{sign}{digits}%"
    if not bare["currency"] and any(map(_names_a_ratio, own)):
        return value
    units = [unit for text in (*own, *captions) for unit in _UNIT.finditer(text)]
    currency = next((unit["currency"].upper() for unit in units if unit["currency"]), "")
    currency = "$" if bare["currency"] else currency
    name = " ".join(map(without_unit, own))
    if _PER_SHARE.search(name):
        return f"{sign}{currency}{digits}"
    scale = _scale((*own, *captions))
    return f"{sign}{'' if _SHARES.search(name) else currency}{digits} {scale}".rstrip()


def _names_a_ratio(label: str) -> bool:
    """A table's "$m" is not for its current ratio, but "Gross margin" may be money."""
    metric = metrics.of_label(label)
    is_money = metrics.of_label(label, measures=[metrics.Measure.FLOW]) is not None
    return metric is not None and metric.measure.is_pure and not is_money


def _plain(number: str) -> str:
    """As a spreadsheet may export it: "8 420", "8.42E+03" or "48-"."""
    if _EXPONENT.fullmatch(number):
        return format(Decimal(number), "f")
    if _SPACED.fullmatch(number):
        number = number.replace(" ", ",")
    return f"-{number[:-1]}" if number.endswith("-") else number


def _scale(texts: Sequence[str]) -> str:
    for text in texts:
        written = (unit["scale"] or unit["alone"] for unit in _UNIT.finditer(text))
        if said := next(filter(None, written), None):
            return (
                "thousand" if said.endswith("000") else _NAMES.get(words.SCALES[said.lower()], "")
            )
        if scale := stated_scale(text):
            return _NAMES[scale]
    return ""
