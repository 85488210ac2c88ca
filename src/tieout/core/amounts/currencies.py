"""Which currency a sign, a code or a name means."""

import re

from tieout.core.amounts.words import CURRENCY_CODES, CURRENCY_NAMES, CURRENCY_SIGNS

_MEANINGS = {
    **{sign.lower(): code for sign, code in CURRENCY_SIGNS.items()},
    **{code.lower(): code for code in CURRENCY_CODES},
    **CURRENCY_NAMES,
}
_BARE = ("$", "dollar")
_WRITTEN_WITH_A_DOLLAR = {code for sign, code in CURRENCY_SIGNS.items() if sign.endswith("$")}
_LONGEST_FIRST = sorted((*_MEANINGS, *_BARE), key=len, reverse=True)

NAMED = rf"(?<![a-z])(?:{'|'.join(map(re.escape, _LONGEST_FIRST))})(?=s?(?![a-z]))"
"""A pattern for any of them, in lower case."""
_NAMED = re.compile(NAMED)
_BARE_DOLLAR = re.compile(r"(?<![A-Za-z.])\$")


def currency_named(text: str, dollar: str | None = "USD") -> str | None:
    """The first that it names. `dollar` is what a bare "$" or "dollars" means."""
    found = _NAMED.search(text.lower())
    return _MEANINGS.get(found[0], dollar) if found else None


def dollar_of(reporting_currency: str | None) -> str:
    """What a bare "$" means to a company that reports in a currency."""
    is_dollar = reporting_currency in _WRITTEN_WITH_A_DOLLAR
    return reporting_currency if reporting_currency and is_dollar else "USD"


def has_bare_dollar(text: str) -> bool:
    """Whether it has a "$" with no letters to say whose, as "US$" and "NT$" have."""
    return _BARE_DOLLAR.search(text) is not None


def is_currency(unit: str) -> bool:
    """Whether a tag's unit is money, and not shares or money per share."""
    return len(unit) == 3 and unit.isupper()
