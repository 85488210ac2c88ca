"""When two names are those of one line: "advertising costs" and `AdvertisingExpense`."""

from functools import lru_cache

from tieout.financials.figures.names import concept_in_words, words_of
from tieout.text.words import stem, word_set

NameKey = frozenset[str]

_SLIGHT = word_set("the of and & for in on to from s total net amount number")
_SPELLINGS = {
    **dict.fromkeys(word_set("cost costs charge charges spending spend"), "expense"),
    **dict.fromkeys(word_set("ad ads"), "advertising"),
    **dict.fromkeys(word_set("payment payments"), "paid"),
    **dict.fromkeys(word_set("employees workforce"), "headcount"),
}


@lru_cache(maxsize=20_000)
def key_of(name: str) -> NameKey:
    """Its words that bear on the meaning, in any order and form."""
    if ":" in name and " " not in name:
        name = concept_in_words(name)
    words = (_SPELLINGS.get(word, word) for word in words_of(name) if word not in _SLIGHT)
    return frozenset(map(stem, words))
