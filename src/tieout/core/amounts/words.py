"""The signs and words that amounts are written with."""

from decimal import Decimal

from tieout.core.amounts.models import Hedge

SCALE_NAMES = {3: "thousand", 6: "million", 9: "billion", 12: "trillion"}
"""By power of ten."""
_SCALE_ABBREVIATIONS = {3: "k", 6: "mil mln mm mn m", 9: "bil bln bn b", 12: "trn tn t"}
SCALES = {
    word: Decimal(10) ** power
    for power, name in SCALE_NAMES.items()
    for word in (name, *_SCALE_ABBREVIATIONS[power].split())
}

CURRENCY_SIGNS = {
    "US$": "USD", "U.S.$": "USD", "€": "EUR", "£": "GBP", "¥": "JPY", "₹": "INR", "₩": "KRW",
    "₪": "ILS", "C$": "CAD", "CA$": "CAD", "CDN$": "CAD", "A$": "AUD", "AU$": "AUD", "HK$": "HKD",
    "NT$": "TWD", "NZ$": "NZD", "R$": "BRL", "S$": "SGD", "MX$": "MXN", "RMB": "CNY",
}  # fmt: skip
"""A bare "$" is the dollar that the reader is told of."""
CURRENCY_CODES = (*dict.fromkeys(CURRENCY_SIGNS.values()), "CHF", "DKK", "NOK", "SEK", "ZAR")
CURRENCY_NAMES = {
    "us dollar": "USD", "u.s. dollar": "USD", "canadian dollar": "CAD", "australian dollar": "AUD",
    "euro": "EUR", "pounds sterling": "GBP", "yen": "JPY", "yuan": "CNY", "renminbi": "CNY",
    "swiss franc": "CHF", "rupee": "INR", "united states dollar": "USD", "new taiwan dollar": "TWD",
    "nt dollar": "TWD", "hong kong dollar": "HKD", "singapore dollar": "SGD", "korean won": "KRW",
    "new zealand dollar": "NZD", "reais": "BRL", "mexican peso": "MXN", "danish kroner": "DKK",
    "swedish kronor": "SEK", "norwegian kroner": "NOK", "shekel": "ILS",
}  # fmt: skip

_COUNTING = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen
"""
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
NUMBER_WORDS = {word: number for number, word in enumerate(_COUNTING.split())} | {
    word: 10 * number for number, word in enumerate(TENS, 2)
}
FRACTIONS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
MULTIPLYING = {"doubled": 1, "tripled": 2, "quadrupled": 3, "halved": -0.5}
"""The change that each word means, as a fraction."""

HEDGES = {
    Hedge.ABOUT: r"about|around|approximately|approx\.|roughly|some|nearly|almost|close to|circa"
    r"|ca?\.|~|≈",
    Hedge.OVER: r"over|(?:more|greater) than|(?:no|not) less than|above|at least|in excess of"
    r"|upwards of|north of|exceed(?:ed|ing|s)|>|≥",
    Hedge.UNDER: r"under|(?:less|fewer) than|(?:no|not) more than|at most|below|shy of|<|≤",
}

DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,18})(?:\.\d{1,9})?|\.\d{1,9}"
MARKED = (
    r"[$€£¥₹] ?\(?\d|[\d½¼¾]\)? ?(?:[%％]|(?:bn|bps|basis points?|(?:[mb]|tr)illion|per ?cent)\b)"
)
"""A pattern for what only an amount has: a currency sign, a per cent sign or a word of scale."""
