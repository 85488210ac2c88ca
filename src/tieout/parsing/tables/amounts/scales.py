"""Reads a note of scale, such as "in millions, except shares in thousands"."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from tieout.core.amounts.currencies import NAMED, currency_named

_POWERS = {"t": 3, "0": 3, "k": 3, "m": 6, "b": 9}
_MAY_STATE = re.compile("illion|thousand|000|mm|bn|[$€£¥]")
_SCALE = re.compile(
    r"\b(thousands|millions|billions|000['’]?s)\b(?: of ((?:u\.?s\.? |common )?\w+))?"
    r"|(?:\bin |[$€£¥] ?|\()(thousand|million|billion|000|mm|bn)\b|[$€£¥] ?([kmb])\b"
)
_IN_A_SENTENCE = re.compile(
    r"\([^()]*\b(?:thousands|millions|billions|000['’]?s)\b[^()]*\)"
    r"|(?:\w+ ){0,6}in (?:thousands|millions|billions)\b(?! of (?!dollars|u\.?s))[^.:;]*"
)
_PER_SHARE = re.compile(r"\bper[ -](?:\w+ )?(?:share|unit)s?\b")
_SHARES = re.compile(r"\b(?:shares?|units|options|rsus|awards)\b(?! price|-based)")
_MONEY = re.compile(r"[$€£¥]|dollar|euro|income|earnings|value|\busd\b")
_SAYS_IN_FULL = re.compile(r"\((?:in )?(?:whole )?dollars\)")
_OF_A_CURRENCY = re.compile(rf"\bof (?:[a-z]+ )?{NAMED}s?")
_EXCEPT = re.compile(r"\bexcept\b|\bexcluding\b|\bother than\b")


@dataclass(frozen=True, slots=True)
class Scales:
    """Powers of ten. None where the note does not say."""

    money: int | None = None
    shares: int | None = None
    counts: int | None = None
    """Of anything else: members, barrels, square feet."""

    def __bool__(self) -> bool:
        return (self.money, self.shares, self.counts) != (None, None, None)

    def __or__(self, other: "Scales") -> "Scales":
        return Scales(
            money=other.money if self.money is None else self.money,
            shares=other.shares if self.shares is None else self.shares,
            counts=other.counts if self.counts is None else self.counts,
        )


UNSTATED = Scales()
IN_FULL = Scales(money=0)


def currency_in(notes: Iterable[str], dollar: str | None = "USD") -> str | None:
    """The one that a note of scale names, as in "millions of euros"."""
    return next(filter(None, (currency_named(note, dollar) for note in notes)), None)


@lru_cache(maxsize=4096)
def scales_in(text: str) -> Scales:
    text = text.lower()
    if not (_MAY_STATE.search(text) and _SCALE.search(text)):
        return IN_FULL if _SAYS_IN_FULL.search(text) else UNSTATED
    text = _OF_A_CURRENCY.sub("of dollars", text)
    if text.count(" ") > 6 and text[0] != "(":  # prose may speak of "millions of people"
        text = " ".join(_IN_A_SENTENCE.findall(text)) or (text if _SCALE.match(text) else "")
    text = _PER_SHARE.sub("", text)
    named = general = UNSTATED
    position = 0
    for found in _SCALE.finditer(text):
        power = _POWERS[(found[1] or found[3] or found[4])[0]]
        subject = text[position : found.end()].rpartition("(")[2]
        position = found.end()
        is_money, is_shares = _MONEY.search(subject), _SHARES.search(subject)
        if is_money or is_shares:
            named |= Scales(money=power if is_money else None, shares=power if is_shares else None)
        elif found[2] or general or named.money is not None:
            named |= Scales(counts=power)
        else:
            general = Scales(power, power, power)
    exception = _EXCEPT.search(text, position)
    if exception and _SHARES.search(text, exception.end()):
        named |= Scales(shares=0)
    return named | general
