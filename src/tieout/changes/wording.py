"""Words as they count in a comparison: what carries meaning, and what is only style."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


MONTH = (
    r"(?:January|February|March|April|May|June|July|August|September|October|November|December"
    r"|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b\.?)"
)
YEAR = re.compile(r"(?<![\d$.,])(?:19|20)\d\d(?!\d|[.,]\d)")

_PLAIN_WORD = re.compile(r"[^\W\d_]{2,}\d*|[^\W\d_]\d+")
_TOKEN = re.compile(
    rf"""(?P<DATE>{MONTH}\s+(?:\d\d?\b(?:,?\s+\d{{4}})?|(?:of\s+)?\d{{4}})
           | (?i:(?:fiscal|calendar)\s+(?:years?\s+)?|FY\s?)?{YEAR.pattern}
           | (?i:(?:first|second|third|fourth)[\s-](?:fiscal\s)?(?:quarters?|half)
               | (?:first\s)?(?:three|six|nine)(?:-?\sand\s(?:six|nine))?[\s-]months?
                 (?:\speriods?)?(?=\s(?:ended|of))
               | Q[1-4])\b)
      | (?P<REFERENCE>(?i:notes?|items?|pages?|part)\s+(?:\d{{1,3}}[A-C]?|[IV]+|F-\d+)\b(?![.,]\d)
           | \((?:\d|[a-z]|[ivx]+)\)(?!%))
      | (?P<FIGURE>(?:[$€£¥]\s?)?\(\d[\d,.]*%?\)%? | (?:(?<!\S)[-−])?(?:[$€£¥]\s?)?\d+(?:[,.]\d+)*%?)
      | (?P<ASIDE>(?i:in\saddition(?!\sto)|for\s(?:example|instance)|as\swell\sas
           | but\s(?:are\s|is\s)?not\slimited\sto|without\slimitation|among\sother\sthings)\b)
      | (?P<WORD>\w+(?:['’.]\w+)*)
      | (?P<MARK>\S)""",
    re.VERBOSE,
)
_FILLER = word_set(
    "a an the and or also that which such this these those of in on at for as during its it our we"
    " us their company additionally further furthermore moreover similarly primarily"
    " mainly"
)
_FUNCTION_WORDS = _FILLER | word_set(
    "to by from with is are was were be been being has have had may might can could will would"
    " should not no if than other any all into they them there do does did but so including"
)
_SAME_MEANING = {
    **dict.fromkeys(("might", "could", "can"), "may"),
    "are": "is",
    "were": "was",
    "have": "has",
    "does": "do",
    "upon": "on",
    "percent": "%",
}
_ENDING = re.compile(r"(?<=\w{3})(?:ies|ied|ing|ed|es|ly|(?<!s)s|e|y)$")
_PLURAL = re.compile(r"(?<=\w{3})(?:ies|y|es|e|(?<!s)s)$")


class TokenKind(Enum):
    DATE = auto()
    REFERENCE = auto()
    FIGURE = auto()
    ASIDE = auto()
    WORD = auto()
    MARK = auto()


class Token(NamedTuple):
    kind: TokenKind
    text: str
    start: int
    end: int


def tokens(text: str) -> list[Token]:
    return [Token(TokenKind[str(m.lastgroup)], m[0], *m.span()) for m in _TOKEN.finditer(text)]


def meaning(token: Token) -> str:
    """Equal for tokens that say the same, and empty for one that says nothing, or only when."""
    if token.kind is TokenKind.FIGURE:
        return re.sub(r"[\s,%]", "", token.text)
    return _word_meaning(token.text) if token.kind is TokenKind.WORD else ""


def plain_words(text: str) -> list[str]:
    """In lower case, without figures or punctuation."""
    return _PLAIN_WORD.findall(text.lower())


def terms(text: str) -> tuple[str, ...]:
    """The stems of the words that say what a text is about."""
    return tuple(filter(None, map(_term, plain_words(text))))


@lru_cache(maxsize=50_000)
def _word_meaning(text: str) -> str:
    word = re.sub(r"['’]s$|['’.]", "", text.lower())
    word = _SAME_MEANING.get(word, word)
    return "" if word in _FILLER or word == "%" else _PLURAL.sub("", word)


@lru_cache(maxsize=50_000)
def _term(word: str) -> str:
    return "" if word in _FUNCTION_WORDS else _ENDING.sub("", word)
