"""The formats in which inline XBRL shows a number, turned back into its value."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache

_MOST_DIGITS = 60
_SCALE = re.compile(r"[-+]?[0-9]{1,2}")
_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {
    **dict.fromkeys(("no", "none", "nil", "and"), 0),
    **{word: value for value, word in enumerate(_SMALL.split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), start=2)},
}
_GROUPS = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}


def _dot_decimal(text: str) -> str:
    return text.replace(",", "").replace(" ", "")


def _comma_decimal(text: str) -> str:
    return text.replace(".", "").replace(" ", "").replace(",", ".")


def _unit_decimal(text: str) -> str:
    """`5 dollars 7 cents` is 5.07."""
    match = re.fullmatch(r"([\d,.]+)[^\d,.]+(\d\d?)\D*", text)
    return f"{re.sub('[,.]', '', match[1])}.{match[2]:0>2}" if match else ""


def _words(text: str) -> str:
    total = group = 0
    for word in re.split(r"[\s,‐‑–-]+", text.lower()[:300]):
        if word in _WORDS:
            group += _WORDS[word]
        elif word == "hundred":
            group *= 100
        elif word in _GROUPS:
            total, group = total + group * _GROUPS[word], 0
        else:
            return ""
    return str(total + group)


# By local name without hyphens, which is all that differs between most versions of the registry.
_FORMATS: dict[str, Callable[[str], str]] = {
    "": str,
    **dict.fromkeys(("numdotdecimal", "numcommadot", "numspacedot"), _dot_decimal),
    **dict.fromkeys(
        ("numcommadecimal", "numdotcomma", "numspacecomma", "numcomma"), _comma_decimal
    ),
    **dict.fromkeys(("fixedzero", "zerodash", "numdash"), lambda _: "0"),
    "numunitdecimal": _unit_decimal,
    "numwordsen": _words,
}


def to_number(text: str, format_name: str, scale: str) -> Decimal:
    """Raises ValueError, worded for a warning, rather than guess."""
    transform, exponent = _reading(format_name, scale)
    digits = transform(text)
    if not digits.replace(".", "", 1).isdecimal() or len(digits) > _MOST_DIGITS:
        raise ValueError(f"their text is not a number in the format {format_name!r}")
    if exponent <= 0:
        return Decimal(f"{digits}E{exponent}")
    whole, _, fraction = digits.partition(".")
    fraction = fraction.ljust(exponent, "0")
    return Decimal(f"{whole}{fraction[:exponent]}.{fraction[exponent:].rstrip('0')}")


@lru_cache(maxsize=256)
def _reading(format_name: str, scale: str) -> tuple[Callable[[str], str], int]:
    transform = _FORMATS.get(format_name.rpartition(":")[2].replace("-", ""))
    if transform is None:
        raise ValueError(f"the format {format_name[:60]!r} is not known")
    if not _SCALE.fullmatch(scale):
        raise ValueError(f"{scale[:20]!r} is not a scale")
    return transform, int(scale)
