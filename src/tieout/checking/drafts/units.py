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
        (?:(?P<before>{_SCALE})s?[ ]?(?:of[ ])?)?(?P<currency>{_CURRENCY})
        (?:,?[ ]?\(?(?:in[ ])?(?P<after>{_SCALE}|['’]?000)['’]?s?)?
        |(?:(?<=[(\[])|(?<=in[ ])|^(?=\w{{7,}}$))(?P<alone>{_SCALE}|['’]?000)['’]?s?
    )(?!\w|[ ]?\d)(?:,?[ ]except[^)]*)?[)\]]?""",
    re.IGNORECASE | re.VERBOSE,
)
_PERCENT = re.compile(r"(?i)(?<![\d ]) ?[(\[]?(?:in )?%[)\]]?|^%")
_DOLLARS = re.compile(r"(?i)(?:^\W?|\b(?:of|in|u\.?s\.?) )dollars\b")
_PER_SHARE = re.compile(r"(?i)\b(?:eps|dps|per)\b|/ ?sh")
_SHARES = re.compile(r"(?i)\bshares\b|\bshare count\b")
_FRACTION = re.compile(r"0?\.\d{2,}")
_LIKE_A_RATE = re.compile(r"\(?\d{0,2}\.\d+\)?")
_BARE_NUMBER = re.compile(r"(?P<sign>[-−–+]?)(?P<currency>\$ ?)?(?P<digits>\(?[\d,.]+\)?)")


def is_unit(text: str) -> bool:
    return bool(_UNIT.fullmatch(text) or text == "%")


def states_scale(text: str) -> bool:
    return bool(_scale([text]))


def without_unit(text: str) -> str:
    return re.sub(r"[(\[]%[)\]]|^%$", "", _UNIT.sub("", text)).strip(" ,")


def with_unit(value: str, own: Sequence[str], captions: Sequence[str]) -> str:
    """`own` name this cell's row and column, and outrank `captions`. The nearest comes first."""
    bare = _BARE_NUMBER.fullmatch(value)
    if bare is None:
        return value
    sign, digits = bare["sign"], bare["digits"]
    if not bare["currency"] and any(map(_PERCENT.search, own)):
        return f"{sign}{digits}%"
    ratio = next(filter(None, (_ratio_named(label, digits) for label in own)), None)
    if ratio and not bare["currency"]:
        is_fraction = ratio.measure is metrics.Measure.RATIO and _FRACTION.fullmatch(digits)
        return f"{sign}{Decimal(digits).scaleb(2):f}%" if is_fraction else value
    units = [unit for text in (*own, *captions) for unit in _UNIT.finditer(text)]
    currency = next((unit["currency"].upper() for unit in units if unit["currency"]), "")
    is_in_dollars = bare["currency"] or (not currency and any(map(_DOLLARS.search, captions)))
    currency = "$" if is_in_dollars else currency
    name = " ".join(map(without_unit, own))
    is_of_shares = _SHARES.search(name)  # also "Shares used in per share computation"
    scale = "" if _PER_SHARE.search(name) and not is_of_shares else _scale((*own, *captions))
    return f"{sign}{'' if is_of_shares else currency}{digits} {scale}".rstrip()


def _ratio_named(label: str, digits: str) -> metrics.Metric | None:
    """A table's "$m" is not for its current ratio. A "Gross margin" of 3,368 is money."""
    if metrics.of_label(label, measures=[metrics.Measure.FLOW]) and not _LIKE_A_RATE.fullmatch(
        digits
    ):
        return None
    return metrics.of_label(label, measures=[each for each in metrics.Measure if each.is_pure])


def _scale(texts: Sequence[str]) -> str:
    for text in texts:
        written = (
            unit["before"] or unit["after"] or unit["alone"] for unit in _UNIT.finditer(text)
        )
        if said := next(filter(None, written), None):
            return (
                "thousand" if said.endswith("000") else _NAMES.get(words.SCALES[said.lower()], "")
            )
        if scale := stated_scale(text):
            return _NAMES[scale]
    return ""
