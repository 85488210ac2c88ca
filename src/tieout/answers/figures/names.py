"""When two names are those of one line: "advertising costs" and `AdvertisingExpense`."""

import re
from functools import lru_cache

from tieout.financials.figures.names import concept_in_words, words_of
from tieout.text.words import stem, word_set

NameKey = frozenset[str]

_A_CONCEPT = re.compile(r"\S+:\S+|(?:[A-Z][a-z]+){2,}")
_SLIGHT = word_set("the of and & for in on to from by at s total net amount number")
_SPELLINGS = {
    **dict.fromkeys(word_set("cost costs charge charges spending spend spent"), "expense"),
    **dict.fromkeys(word_set("ad ads"), "advertising"),
    **dict.fromkeys(word_set("payment payments paid"), "pay"),
    **dict.fromkeys(word_set("repayment repayments repaid"), "repay"),
    **dict.fromkeys(word_set("issuance issuances issuing"), "issue"),
    **dict.fromkeys(word_set("purchase purchases purchased bought"), "buy"),
    **dict.fromkeys(word_set("employees workforce"), "headcount"),
    **dict.fromkeys(word_set("user users"), "people"),
    "sold": "sell",
}
_ROUNDABOUT = {
    r"proceeds from (?:the )?(?=issu)": "",
    r"payments to acquire": "purchases of",
    r"\((?:% change|[%$]|\d)\)": "",
    r"non[- ]": "non",
}


@lru_cache(maxsize=20_000)
def key_of(name: str) -> NameKey:
    """Its words that bear on the meaning, in any order and form."""
    if _A_CONCEPT.fullmatch(name):
        name = concept_in_words(name)
    for roundabout, plain in _ROUNDABOUT.items():
        name = re.sub(roundabout, plain, name, flags=re.I)
    words = (_SPELLINGS.get(word, word) for word in words_of(name) if word not in _SLIGHT)
    return frozenset(map(stem, words))
