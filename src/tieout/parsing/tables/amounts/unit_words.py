"""The kinds of number that a label, a header or a caption speaks of."""

import re
from dataclasses import dataclass
from functools import lru_cache

_AWARDS = r"shares|(?<!\bin )units|options|rsus?|psus?|sars|awards|warrants|restricted stock"
_WORDS_FOR = {
    "percent": r"(?<![\d.])(?<!\d )%|(?<!\d )\bpercent(?:age)?\b(?![ -]point| of completion)",
    "points": r"(?<!\d )\bbasis points?\b|\bbps\b(?<!\d bps)|\(pts?\b",
    "rate": r"\b(?:rates?|margins?|yields?|ratios?|return on|volatility|growth)\b",
    "per_share": r"\bper[ -](?:[\w-]+ ){0,3}(?:share|unit|ads|option|award)|\beps\b|\bprice\b"
    r"|grant[- ]date fair value|average.{0,20} fair value",
    "price": r"^[^$\d]*\b(?:value|price|dividends?)\b[^$\d]*per (?:\w+ )?share\)?$"
    r"|^weighted.average (?:grant.date fair value|exercise price)",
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
_AWARD_CLUES = "share unit option rsu psu sars award warrant stock dilut"
_CLUES = {
    "percent": "% percent",
    "points": "point bps (pt",
    "rate": "rate margin yield ratio return volatility growth",
    "per_share": "per eps price value",
    "price": "share average",
    "shares": f"{_AWARD_CLUES} denominator",
    "awards": _AWARD_CLUES,
    "count": "number no. # count quantity",
    "time": "years months days term life lives",
    "money": "$ dollar amount value cost expense",
}
"""A pattern is slow to fail, so it is tried only on text that has one of these."""
_KINDS_OF_CLUE = {
    clue: {kind for kind, others in _CLUES.items() if clue in others.split()}
    for clues in _CLUES.values()
    for clue in clues.split()
}
_EXCEPTION = re.compile(r"\bexcept\b[^)]*")
_FOR_EACH = re.compile(r"\bper\b|\bprices?\b|realizations?\b|\$ ?/", re.I)
_OF_STOCK = re.compile(rf"share|stock|\b(?:{_AWARDS}|eps|ads|unit)\b|option|award|exercis", re.I)
NOTHING = Says()


def prices_goods(*texts: str) -> bool:
    """Whether they speak of a price, or of so much for each, and of no shares."""
    return any(map(_FOR_EACH.search, texts)) and not any(map(_OF_STOCK.search, texts))


@lru_cache(maxsize=4096)
def says(text: str) -> Says:
    text = text.lower()
    if "except" in text:
        text = _EXCEPTION.sub("", text)
    tried = {kind for clue, kinds in _KINDS_OF_CLUE.items() if clue in text for kind in kinds}
    found = {kind: True for kind in tried if _PATTERNS[kind].search(text)}
    return Says(**found) if found else NOTHING
