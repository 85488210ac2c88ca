"""Words as they count in a comparison: what carries meaning, and what is only style."""

import re
from collections.abc import Iterable
from datetime import date
from functools import lru_cache

from tieout.core.amounts.words import SCALE_NAMES, SCALES
from tieout.core.periods.mentions import MONTH
from tieout.text.words import STOP_WORDS, stems, word_set

YEAR = re.compile(r"(?<![\d$.,])(?:19|20)\d\d(?!\d|[.,]\d)")

Token = re.Match[str]

# The first branch only saves time: most words cannot begin any of the phrases that follow.
_TOKEN = re.compile(
    rf"""(?=\S)(?:
        (?P<plain>(?!in\sa|for\s|as\sw|but\s|without|among|fi|calendar|second|thi?r|fourth|six
                     |nine|not|item|page|part)[a-z]+(?![\w'’.]))
      | (?P<date>{MONTH}\s+(?:\d\d?\b(?:,?\s+\d{{4}})?|(?:of\s+)?\d{{4}})
           | (?i:(?:fiscal|calendar)\s+(?:years?\s+)?|FY\s?)?{YEAR.pattern}
           | (?i:(?:first|second|third|fourth)[\s-](?:fiscal\s)?(?:quarters?|half)
               | (?:first\s)?(?:three|six|nine)(?:-?\sand\s(?:six|nine))?[\s-]months?
                 (?:\speriods?)?(?=\s(?:ended|of))
               | Q[1-4])\b)
      | (?P<reference>(?i:notes?|items?|pages?|part)\s+(?:\d{{1,3}}[A-C]?|[IV]+|F-\d+)\b(?![.,]\d)
           | (?<!\|\s)\((?:\d|[a-z]|[ivx]+)\)(?!%))
      | (?P<figure>(?:[$€£¥]\s?)?\(\d[\d,.]*%?\)%?
           | (?:(?<!\S)[-−])?(?:[$€£¥]\s?)?\d+(?:[,.]\d+)*%?)
      | (?P<aside>(?i:in\saddition(?!\sto)|for\s(?:example|instance)|as\swell\sas
           | but\s(?:are\s|is\s)?not\slimited\sto|without\slimitation|among\sother\sthings)\b)
      | (?P<word>not\s(?:material|significant)\b|\w+(?:['’.]\w+)*)
      | (?P<mark>\S))""",
    re.VERBOSE,
)
_FILLER = word_set(
    "a an the and or also that which such this these those of in on at for as during its it our we"
    " us their company additionally further furthermore moreover similarly primarily"
    " mainly percent"
)
_NOT_A_SUBJECT = _FILLER | STOP_WORDS
_SAME_MEANING = {
    **dict.fromkeys(("might", "could", "can"), "may"),
    "are": "is",
    "were": "was",
    "have": "has",
    "does": "do",
    "upon": "on",
    **{word: SCALE_NAMES[scale.adjusted()] for word, scale in SCALES.items() if len(word) > 1},
    **dict.fromkeys(("not material", "not significant", "insignificant"), "immaterial"),
}
# Number alone is style. A stem would also hide the tense, and "harm" is not "harmed".
_PLURAL = re.compile(r"(?<=\w{3})(?:ies|y|es|e|(?<!s)s)$")


def tokens(text: str) -> list[Token]:
    return list(_TOKEN.finditer(text))


def is_figure(token: Token) -> bool:
    return token.lastgroup == "figure"


def is_date(token: Token) -> bool:
    return token.lastgroup == "date"


def meanings(found: Iterable[Token]) -> list[str]:
    """Equal for tokens that say the same, and empty for one that says nothing, or only when."""
    return [_meaning(token[0], token.lastgroup) for token in found]


def years(text: str) -> set[int]:
    return set(map(int, YEAR.findall(text)))


def is_history(text: str, period_end: date | None) -> bool:
    """Whether it speaks only of years before that of the report it is in."""
    return period_end is not None and max(years(text), default=period_end.year) < period_end.year


def terms(text: str) -> tuple[str, ...]:
    """The stems of the words that say what a text is about."""
    return stems(text, _NOT_A_SUBJECT)


@lru_cache(maxsize=50_000)
def _meaning(text: str, kind: str) -> str:
    if kind == "figure":
        return re.sub(r"[\s,%]", "", text)
    if kind not in ("plain", "word"):
        return ""
    if text in ("US", "U.S"):
        return "u.s"
    word = re.sub(r"['’]s$|['’.]", "", text.lower())
    word = _SAME_MEANING.get(word, word)
    return "" if word in _FILLER else _PLURAL.sub("", word)
