"""The kinds of number that a label, a header or a caption speaks of."""

import re
from dataclasses import dataclass
from functools import lru_cache

_AWARDS = r"shares|units|options|rsus?|psus?|sars|awards|warrants|restricted stock"
_WORDS_FOR = {
    "percent": r"(?<![\d.])(?<!\d )%|(?<!\d )\bpercent(?:age)?\b(?![ -]point| of completion)",
    "points": r"(?<!\d )\bbasis points?\b|\bbps\b(?<!\d bps)|\(pts?\b",
    "rate": r"\b(?:rates?|margins?|yields?|ratios?|return on|volatility|growth)\b",
    "per_share": r"\bper[ -](?:[\w-]+ ){0,3}(?:share|unit|ads|option|award)|\beps\b|\bprice\b"
    r"|grant[- ]date fair value|average.{0,20} fair value",
    "price": r"^[^$\d]*\b(?:value|price|dividends?)\b[^$\d]*per (?:\w+ )?share\)?$",
    "shares": rf"\b(?:number of|average|anti-?dilutive) (?:[\w-]+ ){{0,4}}(?:{_AWARDS})\b"
    r"(?!.{0,15}\b(?:price|value|term|life))|\bshares\)|\bshare count|\bdenominator"
    r"|^(?:[\w-]+ ){0,3}(?:shares|share equivalents)\b(?!.*\b(?:value|cost|price|amount))"
    r"|\bdilutive (?:effect|impact|securities|potential)|\b(?:effect|impact) of (?:\w+ )?dilut"
    r"|\b(?:in|of) shares\b(?!.*\$)|\bshares (?:outstanding|used)\b(?<!\d shares outstanding)",
    "awards": rf"\b(?:{_AWARDS}|anti-?dilutive)\b",
    "count": r"\bnumber\b|\bno\. of|# of|\(#\)|\bheadcount\b|\bcount\b|\bquantity\b",
    "time": r"\((?:in )?(?:years|months|days)\)|\bin (?:years|months|days)\b"
    r"|\b(?:useful|contract\w*|remaining|average|expected|lease) (?:term|life|lives)$",
    "money": r"\$(?! ?[\d.])|\bdollars?\b|\bamount\b|\bvalue\b|\bcost\b|\bexpense\b|par value",
}


@dataclass(frozen=True, slots=True)
class Says:
    percent: bool = False
    points: bool = False
    rate: bool = False
    """It may be a percentage, or only named for one, as interest rate swaps are."""
    per_share: bool = False
    price: bool = False
    """It is per share even if printed in whole dollars."""
    shares: bool = False
    awards: bool = False
    """It names shares or awards, which may be counted or valued."""
    count: bool = False
    time: bool = False
    money: bool = False


_PATTERNS = {kind: re.compile(words) for kind, words in _WORDS_FOR.items()}
_ANY = re.compile(
    r"[%$#]|percent|point|bps|\(pt|rate|margin|yield|ratio|return on|volatil|growth|per[ -]|eps"
    r"|price|value|share|unit|option|[rp]su|sars|award|warrant|stock|dilut|denomin|quantity|number|no\."
    r"|count|years|months|days|term|li[fv]e|dollar|amount|cost|expense"
)
_EXCEPTION = re.compile(r"\bexcept\b[^)]*")
NOTHING = Says()


@lru_cache(maxsize=4096)
def says(text: str) -> Says:
    text = text.lower()
    if not _ANY.search(text):
        return NOTHING
    text = _EXCEPTION.sub("", text)
    return Says(**{kind: bool(pattern.search(text)) for kind, pattern in _PATTERNS.items()})
